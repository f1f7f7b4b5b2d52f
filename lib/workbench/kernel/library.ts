/** Which library a notebook's imports mean. */
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { workingCopyAround } from "../setup/course";
import { packageRoot } from "../setup/paths.mjs";

/** The notebook's folder, whatever a cell does with `process.chdir`. */
export const FOLDER = process.cwd();

const isCourse = (folder: string) =>
  ["dist/core/host.js", "lib/core/host.ts"].some((file) => existsSync(path.join(folder, file)));

function courseAbove(): string | undefined {
  const folder = existsSync("../lib") ? path.dirname(realpathSync("../lib")) : undefined;
  return folder && isCourse(folder) ? folder : undefined;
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
  [courseAbove(), workingCopyAround(".")].find((dir) => dir && isCourse(dir)) ?? packageRoot;

export const DIST = path.join(realpathSync(COURSE), "dist");

/** A lesson's `../lib` also works in a copy kept anywhere else, unless a module of that name is there. */
export const LIBRARY_NAMES = courseAbove() || !hasOtherLib() ? ["evalbook", "../lib"] : ["evalbook"];
