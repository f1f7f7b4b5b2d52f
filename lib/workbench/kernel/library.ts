/** Which library a notebook's imports mean. */
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { workingCopyAround } from "../setup/course";
import { packageRoot } from "../setup/paths.mjs";

/** The notebook's folder, whatever a cell does with `process.chdir`. */
export const FOLDER = process.cwd();

const isBuiltCourse = (folder: string) => existsSync(path.join(folder, "dist/core/host.js"));

function courseAbove(): string | undefined {
  const folder = existsSync("../lib") ? path.dirname(realpathSync("../lib")) : undefined;
  return folder && isBuiltCourse(folder) ? folder : undefined;
}

function hasOtherLib(): boolean {
  try {
    return Boolean(createRequire(path.resolve("cell.js")).resolve("../lib"));
  } catch {
    return existsSync("../lib.ts") || existsSync("../lib/index.ts");
  }
}

/** The folder with lib/ and dist/: the course that the notebook lies in, or else the kernel's own. */
export const COURSE =
  [courseAbove(), workingCopyAround(".")].find((dir) => dir && isBuiltCourse(dir)) ?? packageRoot;

export const DIST = realpathSync(path.join(COURSE, "dist"));

/** A lesson's `../lib` also works in a copy kept anywhere else, unless a module of that name is there. */
export const LIBRARY_NAMES = courseAbove() || !hasOtherLib() ? ["evalbook", "../lib"] : ["evalbook"];
