import { existsSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { findCourse, listLessons, workingCopyAround } from "../setup/course";
import { restoreFile } from "../setup/originals";
import { packageRoot } from "../setup/paths.mjs";

/** A file is named by its path, and a lesson also by its number or its name. */
function locate(name: string): { course: string; file: string } {
  const course = workingCopyAround(name) ?? findCourse();
  if (!course) throw new Error("There is no course here. Run this in the folder of your working copy.");
  const start = /^\d+$/.test(name) ? `${name.padStart(2, "0")}-` : `${name.replace(/\.ipynb$/, "")}.ipynb`;
  const lesson = listLessons(packageRoot)
    .map((file) => path.basename(file))
    .find((file) => file.startsWith(start));
  const file = lesson && !existsSync(name) ? path.join(course, "notebooks", lesson) : path.resolve(name);
  return { course, file };
}

export function register(program: Command): void {
  program
    .command("restore")
    .description("get the original of a lesson or a lib/ file back; the edited one is kept in edited/")
    .argument("<files...>", "paths, or lesson numbers such as 06")
    .action((names: string[]) => {
      for (const { course, file } of names.map(locate)) {
        const { restored, keptAs } = restoreFile(course, file);
        const shown = path.relative(".", file);
        if (!restored) console.log(`${shown} is the original already.`);
        else console.log(`Restored ${shown}.${keptAs ? ` Yours is now ${path.relative(".", keptAs)}.` : ""}`);
        if (restored && file.endsWith(".ipynb")) {
          console.log("If it is open in JupyterLab, choose File > Reload Notebook from Disk.");
        }
      }
    });
}
