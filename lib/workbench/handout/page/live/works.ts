/** The work that a browser holds for a lesson: a record for each person, under `MANIFEST_KEY/…`. */
import { IDENTITY } from "../../../lesson/marks";
import { isSameLesson, isSigns, type Signs } from "../../likeness";
import type { Manifest } from "../../manifest";
import { type Edits, isEdits, isEmpty } from "./edits";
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
  /** What it was copied from, which stays for the page that wrote it: the first format's text, or a `stampOf`. */
  copyOf?: string;
}

/** Work of the first format, or of another course, has no key until it is opened, and so is opened as a copy. */
export interface KeptWork extends Work {
  key?: string;
  isOtherCourses?: boolean;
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

const stampOf = ({ key, savedAt }: KeptWork) => `${key} ${savedAt}`;

/** This lesson's work in every course, the latest first. A page cannot tell a renamed course from another. */
function inAnyCourse({ key, signs }: Manifest): (Work & { key: string })[] {
  return keysStarting(`${key}/`.replace(/@[\da-f]{8}\/$/, "@"))
    .flatMap((key) => {
      const work = readWork(key);
      return work && isSameLesson(work.signs, signs) ? { ...work, key } : [];
    })
    .sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

/** The page's own, and then what it can copy and nobody has copied yet. */
export function listWorks(manifest: Manifest): KeptWork[] {
  const works = inAnyCourse(manifest);
  const own = works.filter(({ key }) => key.startsWith(`${manifest.key}/`));
  const others: KeptWork[] = works
    .filter((work) => !own.includes(work) && !isEmpty(work.edits))
    .map((work) => ({ ...work, key: undefined, copyOf: stampOf(work), isOtherCourses: true }));
  const first = readFirstFormat(manifest);
  if (first) others.push({ version: WORK_VERSION, signs: manifest.signs, ...first });
  return [...own, ...others.filter((other) => !works.some(({ copyOf }) => copyOf === other.copyOf))];
}

/** The key of the other course's work that was copied, unless that has changed since. */
export function originalOf(manifest: Manifest, copyOf: string | undefined): string | undefined {
  return inAnyCourse(manifest).find((work) => stampOf(work) === copyOf)?.key;
}

/** Whether something of this name is stored in a form that this page does not know. */
export function hasUnreadable({ key }: Manifest): boolean {
  return keysStarting(`${key}/`).some((one) => !readWork(one));
}
