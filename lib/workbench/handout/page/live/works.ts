/** The work that a browser holds for a lesson: a record for each person, under `MANIFEST_KEY/…`. */
import { IDENTITY } from "../../../lesson/marks";
import { isSameLesson, isSigns, type Signs } from "../../likeness";
import type { Manifest } from "../../manifest";
import { type Edits, isEdits } from "./edits";
import { readFirstFormat } from "./first-format";
import { keysStarting, read, readJson } from "./storage";

export const WORK_VERSION = 2;

export interface Work {
  version: typeof WORK_VERSION;
  /** The lesson as it was at the last save. */
  signs: Signs;
  savedAt?: number;
  edits: Edits;
  /** The label of each slider's step. */
  sliders: Record<string, string>;
  /** The text of the edits of the first format that it was copied from. Those stay, for the page that wrote them. */
  copyOf?: string;
}

/** Work of the first format has no key until it is opened. */
export interface KeptWork extends Work {
  key?: string;
}

export function readWork(key: string): Work | undefined {
  const work = Object(readJson(key));
  const isWork = work.version === WORK_VERSION && isSigns(work.signs) && isEdits(work.edits);
  return isWork ? { ...work, sliders: Object(work.sliders) } : undefined;
}

/** 姓名 and 学号 as one text, which is empty if neither was given. */
export function signatureOf(edits: Edits | undefined): string {
  return edits?.texts?.[IDENTITY] ?? "";
}

/** Two tabs of one page that start blank get the same key, and so hear of each other. */
export function freeKey({ key, signs }: Manifest): string {
  for (let n = 1; ; n++) {
    const free = `${key}/${signs.title}${signs.texts.slice(-2).join("")}-${n}`;
    if (read(free) === null) return free;
  }
}

/** The latest first. */
export function listWorks(manifest: Manifest): KeptWork[] {
  const works = keysStarting(`${manifest.key}/`)
    .flatMap((key) => {
      const work = readWork(key);
      return work && isSameLesson(work.signs, manifest.signs) ? { ...work, key } : [];
    })
    .sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
  const first = readFirstFormat(manifest);
  if (!first || works.some(({ copyOf }) => copyOf === first.copyOf)) return works;
  return [...works, { version: WORK_VERSION, signs: manifest.signs, ...first }];
}

/** Whether something of this name is stored in a form that this page does not know. */
export function hasUnreadable({ key }: Manifest): boolean {
  return keysStarting(`${key}/`).some((one) => !readWork(one));
}
