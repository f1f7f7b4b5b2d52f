import type { Column } from "../column";

/** One column's values in the rows that are searched. A category is given by its codes. */
export interface Input {
  name: string;
  values: number[];
  ordered: boolean;
}

/** Columns from which the label can be worked out. */
export interface Formula {
  names: string[];
  /** The mean error that remains: the share of rows classed wrongly, or the distance from a quantity. */
  error: number;
  /** In what way, in Chinese. */
  how: string;
  /** For a quantity, the share of the rows that it fits. The error is of those rows alone. */
  fitted?: number;
}

type Source = Pick<Column, "name" | "numbers" | "codes">;

const ENOUGH_ROWS = 60;

/** The rows with no gap in any column that is mostly filled in, if there are enough. Otherwise all. */
export function completeRows(columns: Source[], rows: number[]): number[] {
  const has = ({ numbers }: Source, row: number): boolean => numbers?.[row] !== null;
  const filled = columns.filter((column) => rows.filter((row) => has(column, row)).length > rows.length / 2);
  const complete = rows.filter((row) => filled.every((column) => has(column, row)));
  return complete.length >= ENOUGH_ROWS ? complete : rows;
}

/** A gap counts as 0, as it does in a spreadsheet's formulas. */
export function inputOf({ name, numbers, codes }: Source, rows: number[]): Input {
  return {
    name,
    ordered: !!numbers,
    values: rows.map((row) => (numbers ? (numbers[row] ?? 0) : codes[row])),
  };
}
