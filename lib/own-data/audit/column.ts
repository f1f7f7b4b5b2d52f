import { describe } from "../../core/errors";
import { DataError, quote } from "../../core/question";
import type { Task } from "../../core/types";
import { type Cell, toTime } from "../read/frame-columns";
import { type ColumnSummary, quoted } from "./report";

const MAX_CLASSES = 20;
/** A class with fewer rows than this can be neither learned nor tested. */
export const MIN_CLASS = 5;
const MIN_ROWS_FOR_ID = 20;
/** Months, hours and minutes count too, but no further than this. */
const MAX_CYCLE = 60;
export const ID_NAME =
  /(?:^|[\s_.-])(?:id|ID|uuid|UUID)$|(?:^|[^A-Z])I[dD]$|编号|序号|单号|流水号|学号|工号|卡号/;

/** One column, training rows first. */
export interface Column extends ColumnSummary {
  cells: Cell[];
  /** The same number for the same value, missing included. */
  codes: Int32Array;
  /** The values as numbers, if they have an order: numbers and dates. */
  numbers?: (number | null)[];
}

/** Numbers the distinct keys in order of first appearance. */
export function encode(keys: readonly unknown[]): Int32Array {
  const seen = new Map<unknown, number>();
  return new Int32Array(keys.map((key) => seen.get(key) ?? seen.set(key, seen.size).size - 1));
}

/** The rows that have each key. */
export function gather<Key>(rows: Iterable<number>, keyOf: (row: number) => Key): Map<Key, number[]> {
  const lists = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const list = lists.get(key);
    if (list) list.push(row);
    else lists.set(key, [row]);
  }
  return lists;
}

/** Values of the label, for a report. One that hardly any rows have may be a name or a remark, and is only counted. */
export function classNames({ cells }: Column, values: readonly Cell[], most?: number): string {
  const rowsOf = gather(cells.keys(), (row) => String(cells[row]));
  const distinct = [...new Set(values.map(String))];
  const common = distinct.filter((name) => (rowsOf.get(name)?.length ?? 0) >= MIN_CLASS);
  const rare = distinct.length - common.length;
  return [quoted(common, most), rare > 0 && `少见的 ${rare} 种值`].filter(Boolean).join("和");
}

/** One file may hold 105 where the other, which also has 007, holds "105". */
export function makeColumn(name: string, role: Column["role"], given: Cell[]): Column {
  const hasText = role === "text" || given.some((cell) => typeof cell === "string");
  const cells = hasText ? given.map((cell) => (cell === null ? null : String(cell))) : given;
  const missing = cells.filter((cell) => cell === null).length;
  const codes = encode(cells);
  const distinct = codes.reduce((a, b) => Math.max(a, b)) + (missing > 0 ? 0 : 1);
  return { name, role, missing, distinct, cells, codes, numbers: hasText ? undefined : (cells as number[]) };
}

/**
 * An ID is known by its values: text that hardly repeats, or whole numbers that count the rows, even if the
 * count begins again for each batch. Numbers with wide gaps could as well be amounts, and a short count could be
 * the hour, so for those the name must say so too. With such a name, many whole numbers are never a quantity.
 */
function isId({ name, distinct, numbers }: Column, known: Cell[]): boolean {
  if (known.length < MIN_ROWS_FOR_ID) return false;
  const named = ID_NAME.test(name);
  const isUnique = distinct >= (named ? 0.5 : 0.95) * known.length;
  if (!numbers || !known.every(Number.isInteger)) return !numbers && isUnique;
  const values = known as number[];
  const counted = values.filter((value, k) => value === values[k - 1] + 1).length;
  const [isCount, isLong] = [counted >= 0.9 * values.length, distinct > MAX_CYCLE];
  if (named ? isCount || isLong : isCount && isLong) return true;
  const sorted = Float64Array.from(values).sort();
  return isUnique && (named || sorted[sorted.length - 1] - sorted[0] < 1.5 * distinct);
}

/** Tells numbers, dates, categories and row identifiers apart. */
export function makeFeature(name: string, cells: Cell[], inFileOrder: number[]): Column {
  const column = makeColumn(name, "number", cells);
  const known = inFileOrder.map((row) => column.cells[row]).filter((cell) => cell !== null);
  const isDate = !column.numbers && known.every((cell) => toTime(cell) !== undefined);
  if (isDate) return { ...column, role: "date", numbers: cells.map((c) => (c === null ? null : toTime(c)!)) };
  return { ...column, role: isId(column, known) ? "id" : column.numbers ? "number" : "category" };
}

/** Refuses a label of text for regression. */
export function checkQuantity(where: string, { name, cells, numbers }: Column): void {
  if (numbers) return;
  const word = cells.find((cell) => Number.isNaN(Number(cell))) ?? cells[0];
  throw new DataError(
    where,
    `task is "regression", but "${name}" holds text (${describe(word)}). Correct it, or use "classification".`,
    `${quote(name)}里有文字（如${quote(word)}），不能当作数量来预测。请改正这些值，或者把任务改成分类。`,
  );
}

/** Text and a few distinct numbers are classes. Other numbers are quantities. */
export function guessTask({ numbers, distinct, cells }: Column): Task {
  if (!numbers) return "classification";
  const whole = numbers.every((value) => value === null || Number.isInteger(value));
  const repeats = distinct <= Math.max(2, cells.length / 2);
  return distinct <= (whole ? MAX_CLASSES : 2) && repeats ? "classification" : "regression";
}
