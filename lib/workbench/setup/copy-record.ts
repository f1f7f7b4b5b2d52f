/** What a working copy remembers: whose it is, and what was put in it. */
import path from "node:path";
import type { Edition } from "../lesson/lesson";
import { COPY_RECORD } from "../system/course";
import { readJson, writeJson } from "../system/files.mjs";
import { handedOutIn } from "../system/student-folders";

const VERSION = 2;

export interface CopyRecord {
  edition: Edition;
  /** The digest of each file as it was last shipped. A file that differs from it has been edited. */
  files: Record<string, string>;
}

export function readRecord(copy: string): CopyRecord {
  const stored = readJson<Partial<CopyRecord> & { version?: number }>(path.join(copy, COPY_RECORD));
  // The first format is the digests alone, and its copies have the solutions.
  if (stored && stored.version === undefined)
    return { edition: "teacher", files: stored as CopyRecord["files"] };
  if (stored?.version && stored.version > VERSION) {
    throw new Error(`${copy} was made by a later evalbook, so nothing in it was changed. Upgrade evalbook.`);
  }
  // A damaged record vouches for no file, and the lessons tell whose copy it is.
  const edition =
    stored?.edition ?? (handedOutIn(path.join(copy, "notebooks")).length > 0 ? "student" : "teacher");
  return { edition, files: stored?.files ?? {} };
}

export function writeRecord(copy: string, record: CopyRecord): void {
  writeJson(path.join(copy, COPY_RECORD), { version: VERSION, ...record });
}
