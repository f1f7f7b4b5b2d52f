import path from "node:path";
import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("install")
    .description(
      "add the kernel, the chart renderer and the handout export to an existing Jupyter or JupyterHub",
    )
    .requiredOption(
      "--prefix <dir>",
      "that Jupyter's environment: the folder with its bin/ and share/jupyter/",
    )
    .option("--undo", "remove all that was added")
    .action(async ({ prefix, undo }: { prefix: string; undo?: boolean }) => {
      const { install, uninstall } = require("../lab/install") as typeof import("../lab/install");
      const dir = path.resolve(prefix);
      if (undo) {
        console.log(uninstall(dir) ? `Removed evalbook from ${dir}` : `evalbook is not installed in ${dir}`);
      } else {
        await install(dir);
        console.log(`Added evalbook to ${dir}. Restart the Jupyter servers that are running.`);
      }
    });
}
