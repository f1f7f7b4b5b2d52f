import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { isCheckout, packageRoot } from "./paths.mjs";

/** The file that marks a working copy, and records what was put in it. */
export const COPY_RECORD = ".evalbook-copy.json";

/** Where an installed package makes the working copy unless it is told otherwise. */
export const DEFAULT_COPY = "evalbook-course";

/** The working copy that a file or folder lies in. */
export function workingCopyAround(place: string): string | undefined {
  for (let dir = path.resolve(place); ; dir = path.dirname(dir)) {
    if (existsSync(path.join(dir, COPY_RECORD))) return dir;
    if (dir === path.dirname(dir)) return undefined;
  }
}

const isCourse = (folder: string) =>
  ["dist/core/host.js", "lib/core/host.ts"].some((file) => existsSync(path.join(folder, file)));

/** The course whose library is `../lib` from a folder. */
export function courseAbove(folder: string): string | undefined {
  const lib = path.resolve(folder, "../lib");
  const course = existsSync(lib) ? path.dirname(realpathSync(lib)) : undefined;
  return course && isCourse(course) ? course : undefined;
}

/** The folder with the lib/ and dist/ that a folder's notebooks use: the course around them, or else our own. */
export function courseOf(folder: string): string {
  return [courseAbove(folder), workingCopyAround(folder)].find((dir) => dir && isCourse(dir)) ?? packageRoot;
}

/** The course that a command means: the working copy we are in, else the checkout or ./evalbook-course. */
export function findCourse(): string | undefined {
  return workingCopyAround(".") ?? (isCheckout ? packageRoot : workingCopyAround(DEFAULT_COPY));
}

function notebooksIn(course: string | undefined, folder: string): string[] {
  if (!course) {
    throw new Error("There is no course here. Name a notebook, or make a working copy: evalbook lab DIR");
  }
  const dir = path.join(course, folder);
  return (existsSync(dir) ? readdirSync(dir) : [])
    .filter((name) => /^[^.].*\.ipynb$/.test(name))
    .sort()
    .map((name) => path.join(dir, name));
}

/** The absolute paths of a course's lessons, in order. */
export function listLessons(course = findCourse()): string[] {
  return notebooksIn(course, "notebooks");
}

export function listTools(course = findCourse()): string[] {
  return notebooksIn(course, "notebooks/tools");
}

/** The lessons, then the tools: what `run` and `export` take when given none. */
export function listNotebooks(course = findCourse()): string[] {
  return [...listLessons(course), ...listTools(course)];
}
