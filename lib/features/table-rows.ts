import { isSparse } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { compareLabels } from "../core/labels";
import type { Dataset, RecordRow } from "../core/types";

/** A value that a transformer accepts. Null, undefined and NaN all mean missing. */
export type TableValue = number | string | null;

/** A row of a table: values by position, or by name. */
export type TableRow = readonly TableValue[] | RecordRow;

/** The columns that a transformer was fitted on, and how to read them from a row of either kind. */
export interface Columns {
  names: string[];
  /** Value `j` of row `i` of `X`, with null for missing. */
  read(X: readonly unknown[], i: number, j: number): TableValue;
}

const isRecord = (row: unknown): row is RecordRow =>
  typeof row === "object" && row !== null && !Array.isArray(row) && !isSparse(row);

/** A bare text or number counts as a row with one column. */
export function columnsOf(where: string, { X, featureNames }: Dataset): Columns {
  const [first] = X;
  const width = Array.isArray(first) ? first.length : 1;
  let names =
    featureNames?.length === width ? featureNames : Array.from({ length: width }, (_, j) => `x${j}`);
  if (isRecord(first)) {
    const keys = Object.keys(first);
    // An object lists keys such as "2024" first, whatever the table's order.
    const sameKeys =
      featureNames?.length === keys.length && featureNames.every((n) => Object.hasOwn(first, n));
    names = sameKeys ? featureNames : keys;
  }

  function read(rows: readonly unknown[], i: number, j: number): TableValue {
    const row = rows[i];
    let value = row;
    if (isRecord(row)) {
      if (!Object.hasOwn(row, names[j])) {
        throw new InputError(where, `row ${i} has no column "${names[j]}". Use null for a missing value.`);
      }
      value = row[names[j]];
    } else if (isSparse(row)) {
      throw new InputError(
        where,
        `row ${i} is sparse, but it needs arrays or records. Put this step earlier.`,
      );
    } else {
      const size = Array.isArray(row) ? row.length : 1;
      if (size !== names.length) {
        const advice = "Give every row the same columns.";
        throw new InputError(
          where,
          `row ${i} has ${size} columns, but ${names.length} are expected. ${advice}`,
        );
      }
      if (Array.isArray(row)) value = row[j];
    }
    if (value === null || value === undefined || Number.isNaN(value)) return null;
    if (typeof value === "string" || Number.isFinite(value)) return value as TableValue;
    const advice = "Use a finite number, a text, or null.";
    throw new InputError(where, `row ${i}, column "${names[j]}" is ${describe(value)}. ${advice}`);
  }
  return { names, read };
}

export function checkRows(where: string, X: unknown): void {
  if (!Array.isArray(X)) throw new InputError(where, `X is ${describe(X)}. Use an array of rows.`);
}

/** Numbers before texts, each ascending, and missing last. */
export function compareValues(a: TableValue, b: TableValue): number {
  const rank = (value: TableValue): number => (value === null ? 2 : typeof value === "string" ? 1 : 0);
  return rank(a) - rank(b) || compareLabels(a, b);
}
