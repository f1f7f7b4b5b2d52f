import { existsSync, readFileSync, statSync } from "node:fs";
import { replaceFiles } from "../system/saving";
import { Lesson } from "./lesson";
import type { Notebook } from "./notebook";
import { formatNotebook, parseNotebook } from "./json";

/** Reads a notebook, with each source and text output as one string. */
export function readNotebook(file: string): Notebook {
  if (!existsSync(file)) throw new Error(`${file} does not exist.`);
  if (statSync(file).isDirectory()) throw new Error(`${file} is a folder. Name the .ipynb files in it.`);
  return parseNotebook(readFileSync(file, "utf8"), file);
}

export function readLesson(file: string): Lesson {
  return new Lesson(readNotebook(file), file);
}

/** Stores a notebook in place, whole or not at all. It keeps no copy: an output of a command goes by `saveFiles`. */
export function writeNotebook(file: string, notebook: Notebook): void {
  replaceFiles(new Map([[file, formatNotebook(notebook)]]), () => undefined);
}
