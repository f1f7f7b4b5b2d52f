import { type DataFrame, isDataFrame } from "../../core/danfo";
import { describe, InputError, warn } from "../../core/errors";
import { getHost } from "../../core/host";
import { howToAnswer, type Question } from "../../core/question";

export type NoticeKind =
  // How the file was opened.
  | "encoding"
  | "delimiter"
  | "quotes"
  | "sheet"
  // Rows that were left out, or kept in doubt.
  | "title"
  | "totals"
  | "footnote"
  | "repeated-header"
  | "empty-rows"
  | "stray-cells"
  | "possible-totals"
  | "hidden-cells"
  // Columns and their names.
  | "two-row-header"
  | "renamed"
  | "merged-cells"
  // The values of one column.
  | "retyped"
  | "missing-values"
  | "stray-value"
  | "mixed-column"
  | "ambiguous-dates"
  | "serial-dates"
  | "year-month"
  | "duration"
  | "rounded-ids"
  | "formulas";

/** Something that `readTable` left out, changed, or has doubts about. */
export interface Notice {
  kind: NoticeKind;
  /** In Chinese, for a student. */
  text: string;
  /** The same without any cell of the file, for a report. */
  summary: string;
  /** In English, with the file's name. */
  message: string;
  /** The column that it is about. Without one it is about the whole table. */
  column?: string;
  /** The first line of the file, or row of the sheet, that it is about, from 1. */
  line?: number;
  /** The first value that it is about, as written: the one word in a column of numbers. */
  value?: string;
  /** True if a verdict is unsafe when it rests on this column or, without a column, on this table. */
  affectsVerdict: boolean;
  /** Where an option of `readTable` reads it in another way. */
  question?: Question;
}

const MAX_PRINTED = 12;

/** Prints notices, those that matter most first: in Chinese under a cell, and in English from a plain script. */
export function printNotices(path: string, notices: readonly Notice[]): void {
  const printed = [...notices].sort((a, b) => +b.affectsVerdict - +a.affectsVerdict).slice(0, MAX_PRINTED);
  const rest = notices.length - printed.length;
  if (getHost() && printed.length > 0) {
    const texts = [
      ...printed.map(({ text, question }) => text + (question ? howToAnswer(question) : "")),
      ...(rest > 0 ? [`另有 ${rest} 条，见 noticesOf(表)。`] : []),
    ];
    return console.warn([`读取 ${path} 时的提示：`, ...texts].join("\n· "));
  }
  for (const { message } of printed) warn("readTable", message);
  if (rest > 0) warn("readTable", `${path}: there are ${rest} more notices. See noticesOf(frame).`);
}

/** Kept on the frame itself, under a key that outlives a reload of the library. */
const NOTICES = Symbol.for("evalbook.notices");

export function attachNotices(frame: DataFrame, notices: readonly Notice[]): void {
  Object.defineProperty(frame, NOTICES, { value: notices });
}

/**
 * What `readTable` left out, changed or doubted as it made this frame. Any other frame has no notices, and
 * neither has one derived from it, such as `frame.head()`.
 *
 * @example
 * const frame = await readTable("../data/synthetic-reviews.csv");
 * noticesOf(frame).map((notice) => notice.text);
 */
export function noticesOf(frame: DataFrame): Notice[] {
  if (!isDataFrame(frame)) {
    throw new InputError(
      "noticesOf",
      `the table is ${describe(frame)}. Use a DataFrame, from await readTable(path).`,
    );
  }
  return ((frame as { [NOTICES]?: Notice[] })[NOTICES] ?? []).map((notice) => ({ ...notice }));
}
