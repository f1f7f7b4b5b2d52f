import { existsSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { findCourse, listNotebooks, workingCopyAround } from "../system/course";
import { listEdited, restore } from "../setup/originals";
import { packageRoot } from "../system/paths.mjs";

const IF_OPEN =
  "Edits that are open in JupyterLab and not saved are in no copy, and reloading would lose them. " +
  "Keep them first with File > Save As, then open the file again.";

const HOW = { edited: "edited", deleted: "deleted", run: "the same text, with other outputs or settings" };

const shown = (file: string) => path.relative(".", file) || ".";

function courseAround(name: string): string {
  const course = workingCopyAround(name) ?? findCourse();
  if (!course) throw new Error("There is no course here. Run this in the folder of your working copy.");
  return course;
}

function tellOfEdited(): void {
  const edited = listEdited(courseAround("."));
  if (edited.length === 0) return console.log("Every file of the course is the original.");
  for (const { file, how } of edited) console.log(`${shown(file)} (${HOW[how]})`);
  console.log(
    `Nothing was changed. To get an original back, name it: evalbook restore "${shown(edited[0].file)}"`,
  );
}

/** A file is named by its path, and a lesson also by its number or its name. */
function locate(name: string): { course: string; file: string } {
  const course = courseAround(name);
  const start = /^\d+$/.test(name) ? `${name.padStart(2, "0")}-` : `${name.replace(/\.ipynb$/, "")}.ipynb`;
  const lesson = listNotebooks(packageRoot).find((file) => path.basename(file).startsWith(start));
  const file =
    lesson && !existsSync(name) ? path.join(course, path.relative(packageRoot, lesson)) : path.resolve(name);
  return { course, file };
}

export function register(program: Command): void {
  program
    .command("restore")
    .description("get the original of a lesson or a lib/ file back; the edited one is kept in edited/")
    .argument("[files...]", "files, folders, or lesson numbers such as 06 (with none, lists what was edited)")
    .action((names: string[]) => {
      if (names.length === 0) return tellOfEdited();
      for (const { course, file: place } of names.map(locate)) {
        const restored = restore(course, place);
        if (restored.length === 0) console.log(`${shown(place)} is the original already.`);
        for (const { file, keptAs } of restored) {
          console.log(`Restored ${shown(file)}.${keptAs ? ` Yours is now ${shown(keptAs)}.` : ""}`);
        }
      }
      console.log(IF_OPEN);
    });
}
