import { toHalfWidth } from "../../core/column-names";
import { isDataFrame, type DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { ASK_DATE_ORDER, formatInstant, needsOrder, parseDate } from "./dates";
import { origins } from "./frame";

/** A value of a table. */
export type Cell = number | string | null;

export function checkFrame(where: string, name: string, frame: unknown): asserts frame is DataFrame {
  if (!isDataFrame(frame)) {
    const advice = "Use a DataFrame, from await readTable(path) or new DataFrame(rows).";
    throw new InputError(where, `${name} is ${describe(frame)}. ${advice}`);
  }
  if (!Array.isArray(frame.values) || !Array.isArray(frame.index) || !Array.isArray(frame.columns)) {
    const advice = "Rename that column, or read the table with readTable().";
    throw new InputError(where, `a column of ${name} hides danfo's values, index or columns. ${advice}`);
  }
  if (frame.values.length === 0) throw new InputError(where, `${name} has no rows. Give it at least one.`);
}

function toCell(value: unknown): Cell {
  if (typeof value === "string") return value.trim() === "" ? null : value;
  if (typeof value === "number") return Number.isNaN(value) ? null : value;
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : formatInstant(value.getTime());
  return value === null || value === undefined ? null : String(value);
}

/** The values of a column: numbers or text, with null for whatever is missing. */
export function cellsOf(frame: DataFrame, name: string): Cell[] {
  const j = frame.columns.indexOf(name);
  return (frame.values as unknown[][]).map((row) => toCell(row[j]));
}

/** Names a row in a message: by file and line where they are known, otherwise by the frame's index. */
export function placeOf(frame: DataFrame, position: number): string {
  return origins.get(frame)?.(position) ?? `row ${frame.index[position]}`;
}

/** A date, a month (2024-03, 2024年3月) or a number, as a number that grows with time. */
export function toTime(cell: string | number): number | undefined {
  if (typeof cell === "number") return cell;
  const month = /^(\d{4})[-/年](\d\d?)月?$/.exec(toHalfWidth(cell.trim()));
  return parseDate(month ? `${month[1]}-${month[2]}-1` : cell.trim());
}

/** The times in a column, refusing any value whose place in time is not certain. */
export function timesOf(where: string, frame: DataFrame, name: string): (number | null)[] {
  return cellsOf(frame, name).map((cell, i) => {
    const time = cell === null ? null : toTime(cell);
    if (time !== undefined) return time;
    const problem = needsOrder(String(cell))
      ? `can be read in more than one way. ${ASK_DATE_ORDER}`
      : "is not a date or a number. Write dates as 2024-03-05, or choose another time column.";
    throw new InputError(
      where,
      `${placeOf(frame, i)}: ${describe(cell)} in the time column "${name}" ${problem}`,
    );
  });
}
