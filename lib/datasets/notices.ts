import { type DataFrame, isDataFrame } from "../core/danfo";
import { describe, InputError } from "../core/errors";

export type NoticeKind =
  // How the file was opened.
  | "encoding"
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
  | "stray-value"
  | "mixed-column"
  | "ambiguous-dates"
  | "serial-dates"
  | "year-month"
  | "duration"
  | "rounded-ids"
  | "formulas"
  | "other";

/** Something that `readTable` left out, changed, or has doubts about. */
export interface Notice {
  kind: NoticeKind;
  /** In Chinese, for a student. */
  text: string;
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
