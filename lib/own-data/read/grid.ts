import { parseDate } from "./dates";
import { readNumber } from "./numbers";

/** A value as the file holds it. Text files hold only strings. */
export type RawCell = string | number | boolean | null;

/** Merged cells: the first and last line, from 1, and the first and last column, from 0. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** What a sheet knows beyond its values. The maps go from a column to lines. */
export interface SheetMarks {
  merges: Merge[];
  /** Formulas with no stored value. */
  formulas: Map<number, number[]>;
  /** Cells such as #DIV/0!. */
  errors: Map<number, number[]>;
  /** The columns that are formatted as lengths of time. */
  durations: Set<number>;
  hiddenLines: Set<number>;
  hiddenColumns: [first: number, last: number][];
}

/** Rows of cells, and the line of the file on which each row starts. */
export interface Grid {
  rows: RawCell[][];
  lines: number[];
  /** Set for delimited text. */
  delimiter?: string;
  /** Set for a workbook. */
  marks?: SheetMarks;
}

/** A grid of data rows alone, each as wide as `names`. */
export interface NamedGrid extends Grid {
  names: string[];
  /** The number that the file gives to each record, by its line less 1. */
  index?: number[];
}

export function isBlank(cell: RawCell | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** The cells of a row that are not blank. */
export function filledIn(row: RawCell[]): RawCell[] {
  return row.filter((cell) => !isBlank(cell));
}

/** True for a number or a date, however it is spelled. A name or a word is no value. */
export function isValue(cell: RawCell | undefined): boolean {
  if (typeof cell !== "string") return typeof cell === "number";
  const text = cell.trim();
  return (readNumber(text, ".") ?? readNumber(text, ",") ?? parseDate(text, "ymd")) !== undefined;
}

/** Removes the rows at these positions, and gives their lines. */
export function dropRows(grid: Grid, positions: Iterable<number>): number[] {
  const dropped = new Set(positions);
  const lines = [...dropped].map((i) => grid.lines[i]);
  if (dropped.size === 0) return lines;
  grid.rows = grid.rows.filter((_, i) => !dropped.has(i));
  grid.lines = grid.lines.filter((_, i) => !dropped.has(i));
  return lines;
}

/** At most `count` of `items`, evenly spread. */
export function spreadSample<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, k) => items[Math.floor((k * items.length) / count)]);
}

/** The most frequent of `values`; the first to appear, if there is a tie. */
export function mostCommon<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
