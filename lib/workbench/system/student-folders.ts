/** Tells the folders that go to students by what they hold, so it works on any release's output, moved or renamed. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { readJson } from "./files.mjs";

/** The key in a notebook's metadata that marks it as a copy made by an export. Its value is the edition. */
export const COPY_MARK = "evalbook_edition";

/** By this an export knows the pages that it wrote earlier. */
export const GENERATOR = '<meta name="generator" content="evalbook">';

/** Opens the badge on a page of the teacher's edition. */
export const TEACHER_BADGE = '<span class="edition">';

const STUDENT_NAME = /^(students?|学生)$/i;

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const namesIn = (folder: string) => ifReadable(() => readdirSync(folder)) ?? [];

/** The notebooks in a folder that were handed out to students. */
export function handedOutIn(folder: string): string[] {
  const isHandedOut = (name: string) =>
    readJson<{ metadata?: Record<string, unknown> }>(path.join(folder, name))?.metadata?.[COPY_MARK] ===
    "student";
  return namesIn(folder)
    .filter((name) => /\.ipynb$/i.test(name) && isHandedOut(name))
    .sort();
}

export function hasStudentPages(folder: string): boolean {
  return ["index.html", "course.html"].some((name) => {
    const page = ifReadable(() => readFileSync(path.join(folder, name), "utf8"));
    return page?.includes(GENERATOR) && !page.includes(TEACHER_BADGE);
  });
}

/** Whether a folder holds what an export wrote for students. One with other notebooks too is somebody's desk. */
function holdsHandouts(folder: string): boolean {
  if (hasStudentPages(folder)) return true;
  const handedOut = handedOutIn(folder).length;
  const all = namesIn(folder).filter((name) => /\.ipynb$/i.test(name)).length;
  return handedOut > 0 && (handedOut === all || STUDENT_NAME.test(path.basename(folder)));
}

function realPathOf(place: string): string {
  const parent = path.dirname(place);
  if (existsSync(place)) return realpathSync(place);
  return parent === place ? place : path.join(realPathOf(parent), path.basename(place));
}

/**
 * The students' folder that a folder is or lies in. The folder need not exist yet. From further up than the
 * nearest one that does, a few notebooks are not enough to tell: a desktop may hold some.
 */
export function studentFolderAround(folder: string): string | undefined {
  let found: string | undefined;
  let isNearest = true;
  for (let dir = realPathOf(path.resolve(folder)); dir !== path.dirname(dir); dir = path.dirname(dir)) {
    if (!existsSync(dir)) continue;
    // A course has the solutions anyway.
    if (existsSync(path.join(dir, "lib", "core", "host.ts"))) break;
    const mayBe = isNearest || STUDENT_NAME.test(path.basename(dir));
    if (mayBe ? holdsHandouts(dir) : hasStudentPages(dir)) found = dir;
    isNearest = false;
  }
  return found;
}

/** Whether a place is no home for a working copy, which has the solutions: handed-out notebooks lie in or around it. */
export function isAmongHandouts(folder: string): boolean {
  const near = [folder, ...namesIn(folder).map((name) => path.join(folder, name))];
  return near.some((dir) => handedOutIn(dir).length > 0) || studentFolderAround(folder) !== undefined;
}

/** Refuses to put what is hidden from students into a folder of theirs. */
export function checkNotForStudents(folder: string, what: string, advice: string): void {
  const place = path.resolve(folder);
  const isNamedSo = STUDENT_NAME.test(path.basename(place)) && place !== os.homedir();
  const shared = studentFolderAround(folder) ?? (isNamedSo ? folder : undefined);
  if (shared) throw new Error(`${shared} is a folder for students, so ${what} must not go there. ${advice}`);
}
