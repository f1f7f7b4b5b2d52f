import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { remove } from "../setup/files.mjs";
import type { Notebook } from "./format";
import { formatNotebook, parseNotebook } from "./json";

/** Reads a notebook, with each source and text output as one string. */
export function readNotebook(file: string): Notebook {
  if (!existsSync(file)) throw new Error(`${file} does not exist.`);
  if (statSync(file).isDirectory()) throw new Error(`${file} is a folder. Name the .ipynb files in it.`);
  return parseNotebook(readFileSync(file, "utf8"), file);
}

/** Writes a notebook. The file is either the old one or the new one, never half written. */
export function writeNotebook(file: string, notebook: Notebook): void {
  const exists = existsSync(file);
  const target = exists ? realpathSync(file) : file;
  const temporary = path.join(path.dirname(target), `.${path.basename(target)}.${process.pid}.tmp`);
  mkdirSync(path.dirname(target), { recursive: true });
  try {
    const mode = exists ? statSync(target).mode : undefined;
    writeFileSync(temporary, formatNotebook(notebook), { mode, flush: true });
    renameSync(temporary, target);
  } finally {
    remove(temporary);
  }
}
