import { toHalfWidth } from "../../core/column-names";
import { isDataFrame, type DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { DataError, quote } from "../../core/question";
import { ASK_DATE_ORDER, DATE_ORDER, formatInstant, needsOrder, parseDate } from "./dates";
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

export function toCell(value: unknown): Cell {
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
  return origins.get(frame)?.(position).message ?? `row ${frame.index[position]}`;
}

/** The same in Chinese: 第 3 行. */
export function placeInChinese(frame: DataFrame, position: number): string {
  return origins.get(frame)?.(position).text ?? `索引为 ${frame.index[position]} 的行`;
}

/** A date, a month (2024-03, 2024年3月) or a number, as a number that grows with time. */
export function toTime(cell: string | number): number | undefined {
  if (typeof cell === "number") return cell;
  const month = /^(\d{4})[-/年](\d\d?)月?$/.exec(toHalfWidth(cell.trim()));
  return parseDate(month ? `${month[1]}-${month[2]}-1` : cell.trim());
}

/** The times in a column, where 2024年 is one too, refusing any value whose place in time is not certain. */
export function timesOf(where: string, frame: DataFrame, name: string): (number | null)[] {
  return cellsOf(frame, name).map((cell, i) => {
    const year = /^(\d{4}) ?年度?$/.exec(String(cell));
    const time = cell === null ? null : toTime(year ? `${year[1]}-1` : cell);
    if (time !== undefined) return time;
    const message = `${placeOf(frame, i)}: ${describe(cell)} in the time column "${name}"`;
    const text = `${placeInChinese(frame, i)}，时间列${quote(name)}的${quote(cell)}`;
    if (needsOrder(String(cell))) {
      const problem = `${message} can be read in more than one way. ${ASK_DATE_ORDER}`;
      throw new DataError(where, problem, `${text}分不清年、月、日的顺序。`, DATE_ORDER);
    }
    throw new DataError(
      where,
      `${message} is not a date or a number. Write dates as 2024-03-05, or choose another time column.`,
      `${text}不是日期，也不是数字。请把它改成 2024-03-05 的样子，或者另选一列作时间。`,
    );
  });
}
