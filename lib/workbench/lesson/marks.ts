/** What a student's notebook stores about its homework. The kernel, a handout and `evalbook grade` all read it. */
import type { MimeBundle } from "../../core/host";
import { html } from "../../core/html";
import { type Choice, choiceIn } from "./course-mark";
import type { Cell, Notebook } from "./notebook";

export const MARKS_VERSION = 1;

/** A cell's `metadata.evalbook`. JupyterLab keeps it through a cut and paste, and sends it to the kernel. */
export interface Marks {
  /** On an answer cell and on its checks: the id of the answer cell in the lesson. */
  answer?: string;
  /** The code that the student was given. A check in an exported notebook has none. */
  base?: string;
  isCheck?: boolean;
  /** On an answer cell of the final project: the name of the term whose tables the student was given. */
  term?: string;
  /** On answer cells and raw cells, if the lesson was handed out by a course file. */
  course?: Choice;
  /** On a raw cell: which text of the student's it holds, `IDENTITY` or the id of an exercise. */
  text?: string;
}

/** The id of the raw cell with 姓名 and 学号. */
export const IDENTITY = "student";

export function marksOf(metadata: Record<string, unknown> | undefined): Marks {
  const { version, answer, base, isCheck, text, term, course } = Object(metadata?.evalbook);
  const ifText = (value: unknown) => (typeof value === "string" ? value : undefined);
  if (version !== MARKS_VERSION) return {};
  return {
    answer: ifText(answer),
    base: ifText(base),
    isCheck: isCheck === true,
    text: ifText(text),
    term: ifText(term),
    course: choiceIn(course),
  };
}

/** Whether a later evalbook marked it, so that `marksOf` would find nothing. */
export function hasNewerMarks({ cells }: Notebook): boolean {
  return cells.some(({ metadata }) => Object(metadata.evalbook).version > MARKS_VERSION);
}

export function addMarks({ metadata }: Cell, marks: Marks): void {
  metadata.evalbook = { ...Object(metadata.evalbook), version: MARKS_VERSION, ...marks };
}

/** Whether an answer is empty, or still the starter. */
export function isUntouched(source: string, starter: string | undefined): boolean {
  // A handout asks this of every cell, many times a run.
  if (source === starter) return true;
  const [answer, given] = [source, starter ?? ""].map((code) => code.replace(/\s+/g, ""));
  return answer === "" || answer === given;
}

/** The answer cells of a student's notebook. */
export function answersIn({ cells }: Notebook): Cell[] {
  return cells.filter(({ metadata }) => marksOf(metadata).answer && !marksOf(metadata).isCheck);
}

/** Why a check has no result. */
export const WAITING = {
  untouched: "未作答。请在上面的答题格里写出代码，再运行。",
  unchecked: "还没有检查。请先运行上面的答题格。",
  failed: "答题格出了错，改正以后才能检查。",
};

/** What a check shows in place of a result. */
export function waitingBundle(why: keyof typeof WAITING): MimeBundle {
  return {
    "text/html": String(html`<div class="evalbook-waiting">${WAITING[why]}</div>`),
    "text/plain": WAITING[why],
  };
}

export interface Identity {
  name: string;
  number: string;
}

export function identityText({ name, number }: Identity): string {
  return `姓名：${name}\n学号：${number}`;
}

/** Students retype the colons, and put both on one line or a value on the next. */
export function parseIdentity(text: string): Identity {
  const after = (label: string) =>
    new RegExp(`${label}\\s*[:：]?([^]*?)(?=姓\\s*名|学\\s*号|$)`)
      .exec(text)?.[1]
      .replace(/[\s,，;；]+/g, " ")
      .trim() ?? "";
  return { name: after("姓\\s*名"), number: after("学\\s*号").normalize("NFKC") };
}

/** What follows a question's name, so that students see what it is worth. */
export function worthText(points: number): string {
  return points > 0 ? `（${points} 分）` : "（不计分）";
}

export function writtenText(exercise: string, answer: string, points?: number): string {
  return `【${exercise} 的文字回答${points === undefined ? "" : worthText(points)}，写在下面】\n${answer}`;
}

/** The written answer in a raw cell's text. */
export function parseWritten(text: string): string {
  return text.replace(/^\s*【[^】\n]*的文字回答[^】\n]*】/, "").trim();
}

/** The text of the raw cell that holds 姓名 and 学号, or an exercise's written answer. */
export function textIn({ cells }: Notebook, id: string): string {
  // A cell that was split or pasted twice is read whole.
  const parts = cells.filter(({ metadata }) => marksOf(metadata).text === id).map(({ source }) => source);
  return [...new Set(parts)].join("\n");
}
