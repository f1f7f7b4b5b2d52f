/** What can be refused before any notebook runs. */
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { readLesson } from "../../lesson/files";
import type { Lesson } from "../../lesson/lesson";
import type { Notebook } from "../../lesson/notebook";
import { readJson } from "../../system/files.mjs";
import { SaveError } from "../../system/saving";
import { COPY_MARK } from "../../system/student-folders";
import { handoutName } from "../names";

export function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync.native(a) === realpathSync.native(b);
}

/** Reads the notebooks, each once. */
export function readLessons(files: (string | Lesson)[], willRun: boolean): Lesson[] {
  if (files.length === 0) throw new Error("There are no lessons. Name a notebook to export.");
  // Windows and macOS take names that differ only in case for the same.
  const lessons = new Map<string, Lesson>();
  for (const given of files) {
    const lesson = typeof given === "string" ? readLesson(given) : given;
    const { file } = lesson;
    const name = handoutName(lesson.fileName).toLowerCase();
    const rival = lessons.get(name)?.file;
    if (rival && !isSameFile(rival, file)) {
      throw new Error(
        `${rival} and ${file} would become the same handout. Rename one, or export them to different --out folders.`,
      );
    }
    if (willRun && !lesson.isRunnable) {
      throw new Error(
        `${file} is a ${lesson.language} notebook, which evalbook cannot run. Export it with --no-run.`,
      );
    }
    lessons.set(name, lesson);
  }
  return [...lessons.values()];
}

/** Refuses to write where that cannot be done, or where somebody's notebook would be lost. */
export function checkTargets(targets: string[], lessons: Lesson[]): void {
  for (const target of targets) {
    const refuse = (problem: string): never => {
      throw new Error(`${target} cannot be written: ${problem}. Choose another folder with --out.`);
    };
    let nearest = path.resolve(target);
    while (!existsSync(nearest) && nearest !== path.dirname(nearest)) nearest = path.dirname(nearest);
    const isNew = nearest !== path.resolve(target);
    if (isNew && existsSync(nearest) && !statSync(nearest).isDirectory())
      refuse(`${nearest} is a file, not a folder`);
    try {
      accessSync(isNew ? nearest : path.dirname(nearest), constants.W_OK);
    } catch (cause) {
      throw new SaveError(target, cause);
    }
    if (isNew) continue;
    if (statSync(target).isDirectory()) refuse("it is a folder");
    if (lessons.some(({ file }) => isSameFile(file, target))) refuse("it is the notebook being exported");
    if (/\.ipynb$/i.test(target) && !readJson<Notebook>(target)?.metadata?.[COPY_MARK]) {
      refuse("it is a notebook that no export made");
    }
  }
}
