/** An edition's folder holds one course: the export of one course file, or lessons that were exported without any. */
import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Lesson } from "../../lesson/lesson";
import { asJson, readJson } from "../../system/files.mjs";
import { digestOf, savedIn } from "../../system/saving";
import { INDEX } from "../names";

/** The lessons of a course file. */
export interface Unit {
  file: string;
  /** The file's, without the extension. */
  name: string;
  /** A digest of that and the title. */
  id: string;
  title: string;
  teacher: string;
  lessons: Lesson[];
  /** What the instructor should know of what they picked. */
  remarks: string[];
}

export type Changes = [file: string, content: string | undefined][];

const UNIT_RECORD = ".evalbook-course.json";

interface UnitRecord {
  version: number;
  id: string;
  /** A digest of the course file's path, by which it is known under a new title. */
  place: string;
  title: string;
  /** Its handouts. */
  names: string[];
}

const recordIn = (folder: string) => readJson<UnitRecord>(path.join(folder, UNIT_RECORD));
const placeOf = ({ file }: Unit) => digestOf(realpathSync.native(file)).slice(0, 16);

/** A library's output links to a lesson by its name in the full course. A unit has it under another, or not at all. */
export function relinked<T>(outputs: T, { lessons }: Unit): T {
  const relink = (link: string, text: string, name: string) => {
    if (lessons.some(({ fileName }) => fileName === name)) return link;
    const lesson = lessons.find(({ file }) => path.basename(file) === name);
    return lesson ? `[${text}](${lesson.fileName})` : text;
  };
  return JSON.parse(JSON.stringify(outputs).replace(/\[([^[\]"]*)\]\(([\w-]+\.ipynb)\)/g, relink));
}

export function checkOneCourse(folder: string, unit: Unit | undefined): void {
  const record = recordIn(folder);
  const isUsed =
    Object.keys(savedIn(folder)).some((name) => existsSync(path.join(folder, name))) ||
    existsSync(path.join(folder, `${INDEX}.html`));
  if (!isUsed) return;
  if (
    record ? unit && record.version === 1 && (record.id === unit.id || record.place === placeOf(unit)) : !unit
  )
    return;
  const held = record ? `课程“${record.title}”的讲义` : "不是按课程文件导出的讲义";
  throw new Error(
    `${folder} 里已经有${held}，两套讲义不能混在一起。请用 --out 另选一个文件夹。没有写入任何文件。`,
  );
}

/** The folder's new record, and as undefined the files of lessons that the course no longer has under those names. */
export function unitChanges(folder: string, unit: Unit, nameOf: (lesson: Lesson) => string): Changes {
  const names = unit.lessons.map(nameOf);
  const gone = [recordIn(folder)?.names ?? []].flat().filter((name) => !names.includes(name));
  const stale = (existsSync(folder) ? readdirSync(folder) : []).filter((file) =>
    gone.some((name) => file !== name && file.replace(/(\.new)?\.(html|pdf|pptx|ipynb)$/, "") === name),
  );
  const record: UnitRecord = { version: 1, id: unit.id, place: placeOf(unit), title: unit.title, names };
  return [
    ...stale.map((file): [string, undefined] => [path.join(folder, file), undefined]),
    [path.join(folder, UNIT_RECORD), asJson(record)],
  ];
}
