/** Which library a notebook's imports mean. */
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { courseAbove, courseOf } from "../system/course";

/** The notebook's folder, whatever a cell does with `process.chdir`. */
export const FOLDER = process.cwd();

function hasOtherLib(): boolean {
  try {
    return Boolean(createRequire(path.resolve("cell.js")).resolve("../lib"));
  } catch {
    return existsSync("../lib.ts") || existsSync("../lib/index.ts");
  }
}

export const COURSE = courseOf(FOLDER);

export const DIST = path.join(realpathSync(COURSE), "dist");

/** A lesson's `../lib` also works in a copy kept anywhere else, unless a module of that name is there. */
export const LIBRARY_NAMES = courseAbove(FOLDER) || !hasOtherLib() ? ["evalbook", "../lib"] : ["evalbook"];
