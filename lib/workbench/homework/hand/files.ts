/** Reads the files that markers download, and the record in which `grade` keeps their marks from run to run. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Exercise } from "../../lesson/exercises";
import { FILE_KIND, FILE_VERSION, type HandMark, isScore, type MarksFile } from "./marks";

export const RECORD_ENDING = "-人工批改记录.json";

/** It goes by the lesson, not the class, whose next zip may have any name. */
export function recordIn(folder: string, title: string): string {
  return path.join(folder, [...title.replace(/[\\/:*?"<>|\s]+/g, "_")].slice(0, 60).join("") + RECORD_ENDING);
}

function isMark(mark: HandMark | null): boolean {
  if (!mark) return false;
  const { id, question, number, name, answer, file, comment, by, at, outOf, points, replaces } = mark;
  return (
    Array.isArray(replaces) &&
    [id, question, number, name, answer, file, comment, by, ...replaces].every(
      (one) => typeof one === "string",
    ) &&
    [at, outOf].every(Number.isFinite) &&
    (points === null || isScore(points, outOf))
  );
}

/** A file's marks, or why they cannot be used. */
function open(file: string, title: string): HandMark[] | string {
  let found: Partial<MarksFile> | null;
  try {
    found = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall) return code === "ENOENT" ? "找不到这个文件。" : `打不开（${code}）。`;
    return "文件损坏，或者不是从人工批改页下载的。";
  }
  if (found?.kind !== FILE_KIND) return "不是从人工批改页下载的批改文件。";
  const { version, lesson, marks } = found;
  if (Number(version) > FILE_VERSION) return "它来自更新版本的 evalbook，请先升级。";
  if (version !== FILE_VERSION || typeof lesson !== "string" || !Array.isArray(marks)) return "文件损坏。";
  if (lesson !== title)
    return `它是“${lesson}”的批改，这一课却是“${title}”。如果只是改过标题，请把文件里的 lesson 改成新标题。`;
  const bad = marks.findIndex((mark) => !isMark(mark));
  return bad < 0 ? marks : `文件损坏：第 ${bad + 1} 条批改不完整，或者分数超出了范围。`;
}

/** The marks in each of `files`, and in all of them and the record together. Throws unless every file can be used. */
export function readHandMarks(
  record: string,
  files: string[],
  title: string,
  homework: Exercise[],
): { all: HandMark[]; byFile: Map<string, HandMark[]> } {
  const isOurs = ({ question }: HandMark) => homework.some(({ id }) => id === question);
  const faults: string[] = [];
  const byFile = new Map<string, HandMark[]>();
  for (const file of files) {
    const found = open(file, title);
    if (typeof found === "string") faults.push(`${file}：${found}`);
    else if (found.length > 0 && !found.some(isOurs))
      faults.push(`${file}：它批改的是另一份同名作业的题目。`);
    else byFile.set(file, found);
  }
  const recorded = existsSync(record) ? open(record, title) : [];
  if (typeof recorded === "string")
    faults.push(`${record}：${recorded}请把它移走，再用 --marks 给出各人下载的批改文件。`);
  if (faults.length > 0) throw new Error([...faults, "没有写入任何文件。"].join("\n"));

  // In one order, so that the order of the files changes nothing.
  const marks = [recorded as HandMark[], ...byFile.values()].flat();
  const distinct = new Map(marks.map((mark) => [JSON.stringify(mark, Object.keys(mark).sort()), mark]));
  return { all: [...distinct.values()].sort((a, b) => a.at - b.at || a.id.localeCompare(b.id)), byFile };
}

export function recordText(lesson: string, marks: HandMark[]): string {
  const file: MarksFile = { kind: FILE_KIND, version: FILE_VERSION, lesson, marker: "evalbook grade", marks };
  return `${JSON.stringify(file, null, 1)}\n`;
}
