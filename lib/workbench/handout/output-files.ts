import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { remove } from "../setup/files.mjs";

/** The content of each file to write, by its path. */
export type Files = Map<string, string | Buffer>;

/** Writes all files under other names first, so that a full disk leaves the earlier ones intact. */
export function writeFiles(files: Files): void {
  const temporary = (file: string): string =>
    path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
  const begun: string[] = [];
  try {
    for (const [file, content] of files) {
      mkdirSync(path.dirname(file), { recursive: true });
      begun.push(temporary(file));
      writeFileSync(temporary(file), content);
    }
    for (const file of files.keys()) renameSync(temporary(file), file);
  } finally {
    for (const file of begun) remove(file);
  }
}
