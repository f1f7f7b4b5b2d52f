import { type Command, InvalidArgumentError } from "commander";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number up to 65535; 0 takes any free one.");
}

export function register(program: Command): void {
  program
    .command("lab")
    .description("open the course in JupyterLab")
    .argument("[dir]", "where the working copy of the course is, or is to be made")
    .option("--port <number>", "the port on this computer; if it is busy, the next free one", parsePort, 8888)
    .option("--no-browser", "print the address and open no browser")
    .action(async (dir: string | undefined, options: { port: number; browser: boolean }) => {
      const { openLab } = require("../lab/open") as typeof import("../lab/open");
      await openLab(dir, options);
    });
}
