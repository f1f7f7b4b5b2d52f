/**
 * How every command writes the user's files. A file that someone has changed, or that we never wrote, is
 * replaced only after a copy has been kept and the user told. An untouched earlier output is replaced silently.
 */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { renameSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { asJson, readJson, remove } from "./files.mjs";
import { messageOf } from "./report.mjs";
import { studentFolderAround } from "./student-folders";

/** The content of each file to write, by its path. */
export type Files = Map<string, string | Buffer>;

/** The folder for kept copies. */
export const KEPT = "edited";

/** In each folder that `saveFiles` writes to. It knows of that folder's files alone, so it may be handed out. */
export const SAVED_RECORD = ".evalbook-saved.json";
const RECORD_VERSION = 1;

const IN_USE = "Close the program that has it open";
const ADVICE: Record<string, string> = {
  EACCES: "You may not write there. Change the permissions, or choose another place.",
  EPERM: `It is in use or read-only. ${IN_USE}, or choose another place.`,
  EBUSY: `It is in use. ${IN_USE}, and try again.`,
  EROFS: "The disk is read-only. Choose another place.",
  ENOSPC: "The disk is full. Free some space, or choose another disk.",
  EDQUOT: "Your disk quota is used up. Free some space, or choose another disk.",
  EFBIG: "It is larger than this disk or account allows. Choose another disk.",
  EISDIR: "It is a folder. Name a file.",
  ENOTDIR: "A part of its path is a file, not a folder. Choose another place.",
  EEXIST: "A part of its path is a file, not a folder. Choose another place.",
  ENAMETOOLONG: "Its path is too long. Choose a shorter one.",
};

/** Names the file that the user asked for, never its draft. */
export class SaveError extends Error {
  readonly code: string;

  constructor(
    readonly file: string,
    cause: unknown,
  ) {
    const { code = "" } = cause as NodeJS.ErrnoException;
    const problem = code in ADVICE ? ` (${code}). ${ADVICE[code]}` : `: ${messageOf(cause)}.`;
    super(`${file} cannot be written${problem} No file was replaced.`, { cause });
    this.code = code;
  }
}

function attempt<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new SaveError(file, cause);
  }
}

export function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

export const contentOf = (file: string): Buffer | undefined =>
  existsSync(file) ? readFileSync(file) : undefined;

/** Stores an old version under a new, dated name in `folder`, or outside the students' folder that this lies in. */
function keepCopy(file: string, content: Buffer, folder: string): string {
  const shared = studentFolderAround(folder);
  const place = shared ? path.join(path.dirname(shared), KEPT) : folder;
  const { name, ext } = path.parse(file);
  const day = new Date().toLocaleDateString("sv");
  for (let n = 1; ; n++) {
    const copy = path.join(place, `${name}.${day}${n > 1 ? `.${n}` : ""}${ext}`);
    if (existsSync(copy)) continue;
    attempt(copy, () => {
      mkdirSync(place, { recursive: true });
      writeFileSync(copy, content, { flag: "wx", mode: statSync(file).mode, flush: true });
    });
    return copy;
  }
}

/**
 * Writes files, and removes those whose content is undefined: all of them, or none. A link stays a link.
 * @param keepIn The folder for a copy of a file's old content, unless nothing is lost with it.
 * @returns The kept copy of each file that has one.
 */
export function replaceFiles(
  files: ReadonlyMap<string, string | Uint8Array | undefined>,
  keepIn: (file: string, old: Buffer) => string | undefined,
): Map<string, string> {
  const changes = [...files].flatMap(([file, content], index) => {
    const old = attempt(file, () => contentOf(file));
    if (content === undefined ? !old : old?.equals(Buffer.from(content))) return [];
    const target = old && content !== undefined ? realpathSync(file) : file;
    const draft = path.join(path.dirname(target), `.evalbook-${process.pid}-${index}.tmp`);
    return [{ file, content, old, target, draft, mode: old && statSync(file).mode }];
  });
  const kept = new Map<string, string>();
  const done: typeof changes = [];
  try {
    for (const { file, content, draft, mode } of changes) {
      if (content === undefined) continue;
      attempt(file, () => {
        mkdirSync(path.dirname(draft), { recursive: true });
        writeFileSync(draft, content, { mode, flush: true });
      });
    }
    for (const { file, old } of changes) {
      const folder = old && keepIn(file, old);
      if (folder) kept.set(file, keepCopy(file, old, folder));
    }
    for (const change of changes) {
      const { file, content, draft, target } = change;
      attempt(file, () => (content === undefined ? unlinkSync(target) : renameSync(draft, target)));
      done.push(change);
    }
    return kept;
  } catch (error) {
    for (const { target, old, mode } of done) {
      if (old) writeFileSync(target, old, { mode });
      else remove(target);
    }
    // Only now that the old files are back.
    for (const copy of kept.values()) remove(copy);
    throw error;
  } finally {
    for (const { draft } of changes) remove(draft);
  }
}

export function tellOfKept(kept: Map<string, string>, tell: (message: string) => void): void {
  for (const [file, copy] of kept) {
    tell(`${file} was changed, or is not known to be evalbook's, so the old one is kept as ${copy}`);
  }
}

/** The digests of what was saved in a folder, by name. A damaged record, or a later version's, vouches for nothing. */
export function savedIn(folder: string): Record<string, string> {
  const record = readJson<{ version: number; files: object }>(path.join(folder, SAVED_RECORD));
  return record?.version === RECORD_VERSION ? { ...record.files } : {};
}

function isAsSaved(file: string, content: Buffer): boolean {
  return savedIn(path.dirname(file))[path.basename(file)] === digestOf(content);
}

/** Whether a file exists, and is not byte for byte what `saveFiles` last wrote there. */
export function isChanged(file: string): boolean {
  const content = attempt(file, () => contentOf(file));
  return content !== undefined && !isAsSaved(file, content);
}

/**
 * Writes a command's outputs, and removes those whose content is undefined: all of them, or none.
 * @param tell Hears of each kept copy.
 * @param keepIn Where `edited/` is. By default beside each file.
 */
export function saveFiles(
  files: ReadonlyMap<string, string | Buffer | undefined>,
  tell: (message: string) => void,
  keepIn?: string,
): void {
  const records: Files = new Map();
  for (const folder of new Set([...files.keys()].map((file) => path.resolve(file, "..")))) {
    const earlier = Object.entries(savedIn(folder)).filter(([name]) => existsSync(path.join(folder, name)));
    const now = [...files]
      .filter(([file]) => path.resolve(file, "..") === folder)
      .map(
        ([file, content]) =>
          [path.basename(file), content === undefined ? undefined : digestOf(content)] as const,
      );
    const record = { version: RECORD_VERSION, files: Object.fromEntries([...earlier, ...now].sort(byName)) };
    records.set(path.join(folder, SAVED_RECORD), asJson(record));
  }
  const kept = replaceFiles(new Map([...files, ...records]), (file, old) =>
    records.has(file) || isAsSaved(file, old) ? undefined : path.join(keepIn ?? path.dirname(file), KEPT),
  );
  tellOfKept(kept, tell);
}

const byName = ([a]: readonly [string, unknown], [b]: readonly [string, unknown]) =>
  Number(a > b) - Number(a < b);
