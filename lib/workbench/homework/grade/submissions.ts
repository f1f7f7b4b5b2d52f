/** Reads the notebooks that a class handed in. Notes are for the instructor's table, and so in Chinese. */
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { Lesson } from "../../lesson/lesson";
import { IDENTITY, type Identity, MARKS_VERSION, parseIdentity, textIn } from "../../lesson/marks";
import type { Notebook } from "../../lesson/notebook";
import { parseNotebook } from "../../lesson/json";
import { listFiles } from "../../system/files.mjs";
import { type Answers, noAnswers, readAnswers } from "./answers";

const LARGEST_MB = 50;

export interface Submission extends Identity, Answers {
  /** Its path in the folder. */
  file: string;
}

/** The notebooks under a folder, and its other files. */
export function listSubmissions(folder: string): { notebooks: string[]; others: string[] } {
  const { compare } = new Intl.Collator("zh", { numeric: true });
  const files = listFiles(folder)
    .filter((file) => !/(^|\/)(__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(file))
    .sort(compare);
  // A chat app may add ".1" or ".txt" to a name.
  const isNotebook = (file: string) => /\.ipynb(\.(\d+|txt|json))*$/i.test(file);
  return { notebooks: files.filter(isNotebook), others: files.filter((file) => !isNotebook(file)) };
}

/** The notebook, or why there is none. */
function open(file: string): Notebook | string {
  try {
    const found = statSync(file);
    if (!found.isFile()) return "不是普通文件";
    if (found.size > LARGEST_MB * 1e6) return `文件超过 ${LARGEST_MB} MB`;
    const notebook = parseNotebook(
      new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)),
      file,
    );
    if (notebook.cells.some(({ source }) => typeof source !== "string")) return "文件损坏，或者不是笔记本";
    const isNewer = notebook.cells.some(({ metadata }) => Object(metadata.evalbook).version > MARKS_VERSION);
    return isNewer ? "它来自更新版本的 evalbook" : notebook;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall) return `文件打不开（${code}）`;
    return code === "ERR_ENCODING_INVALID_ENCODED_DATA"
      ? "文件损坏，或者不是以 UTF-8 编码保存的"
      : "文件损坏，或者不是笔记本";
  }
}

export function readSubmission(folder: string, file: string, lesson: Lesson): Submission {
  const notebook = open(path.join(folder, file));
  if (typeof notebook === "string")
    return { file, name: "", number: "", ...noAnswers(`没有批改：${notebook}`) };
  const submission = {
    file,
    ...parseIdentity(textIn(notebook, IDENTITY).slice(0, 200)),
    ...readAnswers(notebook, lesson),
  };

  const [title, own] = [new Lesson(notebook, file).title.slice(0, 60), lesson.title.slice(0, 60)];
  const isOther = title !== "" && !title.includes(own) && !own.includes(title);
  if (!submission.isMarkable) {
    const why = isOther ? `不是这一课的作业（标题是“${title}”）` : "找不到任何答题格，可能不是这一课的作业";
    return { ...submission, notes: [`没有批改：${why}`] };
  }
  if (isOther) submission.notes.unshift(`标题是“${title}”，可能不是这一课的作业，请复核`);
  return submission;
}

/** Notes on each of the files that share a 学号. */
export function noteDuplicates(submissions: Submission[]): void {
  const key = ({ number }: Submission) => number.replace(/\s/g, "").toUpperCase();
  for (const submission of submissions.filter(key)) {
    const others = submissions.filter((other) => other !== submission && key(other) === key(submission));
    const some = others.slice(0, 3).map(({ file }) => file);
    if (others.length > 0)
      submission.notes.unshift(`学号重复，另见 ${some.join("、")}${others.length > 3 ? " 等" : ""}`);
  }
}
