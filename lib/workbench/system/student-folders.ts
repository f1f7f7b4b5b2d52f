/** Tells the folders that go to students by what they hold, so it works on any release's output, moved or renamed. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { readJson } from "./files.mjs";

/** The key in a notebook's metadata that marks it as a copy made by an export. Its value is the edition. */
export const COPY_MARK = "evalbook_edition";

/** By this an export knows the pages that it wrote earlier. */
export const GENERATOR = '<meta name="generator" content="evalbook">';

/** Opens the badge on a page of the teacher's edition. */
export const TEACHER_BADGE = '<span class="edition">';

/** A .pptx names its edition among its keywords, which PowerPoint keeps when it saves. */
export const DECK_PROPERTIES = "docProps/core.xml";
export const deckMark = (edition: string): string => `evalbook-${edition}`;

const STUDENT_NAME = /^(students?|学生)$/i;

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const namesIn = (folder: string) => ifReadable(() => readdirSync(folder)) ?? [];

export function isDeckOf(edition: string, file: string): boolean {
  const parts = ifReadable(() =>
    unzipSync(readFileSync(file), { filter: ({ name }) => name === DECK_PROPERTIES }),
  );
  return Object.values(parts ?? {}).some((part) => strFromU8(part).includes(deckMark(edition)));
}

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
  const decks = namesIn(folder).filter((name) => /\.pptx$/i.test(name));
  const handedOut =
    handedOutIn(folder).length + decks.filter((name) => isDeckOf("student", path.join(folder, name))).length;
  const all = namesIn(folder).filter((name) => /\.ipynb$/i.test(name)).length + decks.length;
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
