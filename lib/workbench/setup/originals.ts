import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseNotebook } from "../lesson/json";
import { isInside, listFiles, writeWhole } from "../system/files.mjs";
import { homeOf, packageRoot } from "../system/paths.mjs";
import { contentOf, KEPT, replaceFiles } from "../system/saving";
import { readRecord } from "./copy-record";
import { shippedFiles } from "./shipped";

const isInGit = () => existsSync(path.join(packageRoot, ".git"));
/** Each release has its own, since a home may be shared with an earlier one or taken over from it. */
const keptCopyOf = (file: string) =>
  path.join(homeOf(packageRoot), `originals-${require("../../../package.json").version}`, file);

/** A checkout that came as a zip has no git to ask, so its files are kept as they were at the first start. */
export function keepOriginals(): void {
  if (isInGit()) return;
  for (const [file, content] of shippedFiles("teacher")) {
    if (!existsSync(keptCopyOf(file))) writeWhole(keptCopyOf(file), content);
  }
}

function git(...args: string[]): Buffer {
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd: packageRoot, maxBuffer: Infinity });
  if (status === 0) return stdout;
  const problem = error ? "git cannot be started. Install it, or put it on PATH." : `git says: ${stderr}`;
  throw new Error(`The originals of a clone come from its last commit, but ${problem.trim()}`);
}

/** A course's files as they were shipped, or in a clone as they were last committed. */
function originalsOf(course: string): { names: string[]; read: (name: string) => Buffer } {
  if (course !== packageRoot) {
    const shipped = shippedFiles(readRecord(course).edition);
    return { names: [...shipped.keys()], read: (name) => shipped.get(name)! };
  }
  if (!isInGit())
    return { names: listFiles(keptCopyOf(".")), read: (name) => readFileSync(keptCopyOf(name)) };
  return {
    names: String(git("ls-tree", "-r", "-z", "--name-only", "HEAD"))
      .split("\0")
      .filter(Boolean),
    read: (name) => git("cat-file", "--filters", `HEAD:${name}`),
  };
}

export interface Edited {
  file: string;
  /** `run` is of a notebook whose cells have the same text, with other outputs or settings. */
  how: "edited" | "deleted" | "run";
}

function hasSameCells(file: string, ...contents: Buffer[]): boolean {
  try {
    const [a, b] = contents.map((content) =>
      parseNotebook(String(content), file).cells.map(({ source }) => source),
    );
    return isDeepStrictEqual(a, b);
  } catch {
    return false;
  }
}

/** The course's files that differ from their originals. */
export function listEdited(course: string): Edited[] {
  const { names, read } = originalsOf(course);
  // Git tells at once which differ, where reading each original would start it hundreds of times.
  const isClone = course === packageRoot && isInGit();
  const suspects = isClone
    ? String(git("diff", "-z", "--name-only", "--no-renames", "HEAD")).split("\0")
    : names;
  return names
    .filter((name) => suspects.includes(name))
    .flatMap((name): Edited[] => {
      const file = path.join(course, name);
      const [now, original] = [contentOf(file), read(name)];
      if (!now) return [{ file, how: "deleted" }];
      if (now.equals(original)) return [];
      return [{ file, how: name.endsWith(".ipynb") && hasSameCells(file, now, original) ? "run" : "edited" }];
    });
}

/**
 * Brings back the original of a course's file, or of each in a folder. The edited ones go to the course's
 * edited/, from where a notebook's "../lib" still works.
 * @returns The files that changed, and where the edited ones went.
 */
export function restore(course: string, place: string): { file: string; keptAs?: string }[] {
  const { names, read } = originalsOf(course);
  const wanted = names.filter((name) => isInside(path.join(course, name), place) && isInside(place, course));
  if (wanted.length === 0)
    throw new Error(`${place} is not one of the course's files, so it has no original.`);
  const changed = wanted
    .map((name) => [path.join(course, name), read(name)] as const)
    .filter(([file, original]) => !contentOf(file)?.equals(original));
  const kept = replaceFiles(new Map(changed), () => path.join(course, KEPT));
  return changed.map(([file]) => ({ file, keptAs: kept.get(file) }));
}
