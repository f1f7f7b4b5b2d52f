import { describe, InputError } from "./errors";
import type { Untyped } from "./loose-types";
import type { Dataset, NumericRow, SparseRow } from "./types";

/** Refuses what is not a data set with rows, a label for each, and a group for each if it has groups. */
export function checkDataset(where: string, data: Dataset): void {
  if (!Array.isArray(data?.X) || !Array.isArray(data.y)) {
    throw new InputError(where, `the data must be { X, y } with two arrays, but it is ${describe(data)}.`);
  }
  if (data.X.length === 0) throw new InputError(where, "the data has no rows. Give it at least one.");
  for (const name of ["y", "groups"] as const) {
    const column: unknown = data[name];
    if (column === undefined) continue;
    if (!Array.isArray(column)) throw new InputError(where, `${name} is ${describe(column)}. Use an array.`);
    if (column.length !== data.X.length) {
      throw new InputError(
        where,
        `X has ${data.X.length} rows, but ${name} has ${column.length} values. Give one for each row.`,
      );
    }
  }
}

export function isSparse(row: unknown): row is SparseRow {
  if (typeof row !== "object" || row === null || !("indices" in row)) return false;
  // A record may have a column called "indices", and null is its missing value.
  return typeof row.indices === "object" && row.indices !== null;
}

/**
 * Refuses rows that are not all dense or all sparse, of one width, with finite numbers only. Gives the
 * width. A fitted model passes the width it was fitted on as `expected`.
 */
export function checkNumericRows(where: string, X: readonly NumericRow[], expected?: number): number {
  if (!Array.isArray(X)) throw new InputError(where, `X is ${describe(X)}. Use an array of rows.`);
  const sparse = isSparse(X[0]);
  let width = expected;
  for (let i = 0; i < X.length; i++) {
    const row: NumericRow = X[i];
    if (sparse ? !isSparse(row) : !Array.isArray(row)) {
      let advice = typeof row === "string" ? " Put ngramFeaturizer() before it in a pipeline." : "";
      if (row?.constructor === Object && !isSparse(row))
        advice = " Leave out the columns of text, or put columnTransformer() before it in a pipeline.";
      const needed = sparse ? "a sparse row, as row 0 is" : "an array of numbers";
      throw new InputError(where, `row ${i} is ${describe(row)}, but it must be ${needed}.${advice}`);
    }
    const size = Array.isArray(row) ? row.length : row.size;
    width ??= size;
    if (size !== width) {
      const other = expected === undefined ? `row 0 has ${width}` : `it was fitted on ${width}`;
      throw new InputError(
        where,
        `row ${i} has ${size} columns, but ${other}. Give every row the same columns.`,
      );
    }
    const values = Array.isArray(row) ? row : row.values;
    for (let j = 0; values && j < values.length; j++) {
      if (Number.isFinite(values[j])) continue;
      throw new InputError(
        where,
        `row ${i}, column ${Array.isArray(row) ? j : row.indices[j]} is ${describe(values[j])}, not a finite ` +
          "number. Remove the row, or put simpleImputer() or oneHotEncoder() before it in a pipeline.",
      );
    }
  }
  return width ?? 0;
}

/** As `checkNumericRows`, for a method that needs dense rows. */
export function checkDenseRows(where: string, X: readonly number[][], expected?: number): number {
  if (isSparse(X?.[0])) {
    throw new InputError(
      where,
      "the rows are sparse, but it needs arrays of numbers. Try logisticRegression().",
    );
  }
  return checkNumericRows(where, X, expected);
}

/**
 * The rows of `data` at `indices`, in that order, with their labels and groups. An index may repeat.
 *
 * @example
 * const firstThree = subset(loadIris(), [0, 1, 2]);
 */
export function subset<
  Row = Untyped,
  Label = Untyped,
  Data extends Dataset<Row, Label> = Dataset<Row, Label>,
>(data: Data, indices: readonly number[]): Dataset<Data["X"][number], Data["y"][number]> {
  checkDataset("subset", data);
  if (!Array.isArray(indices))
    throw new InputError("subset", `indices is ${describe(indices)}. Use an array.`);
  for (const index of indices) {
    if (Number.isInteger(index) && index >= 0 && index < data.X.length) continue;
    throw new InputError("subset", `there is no row ${describe(index)}. Use 0 to ${data.X.length - 1}.`);
  }
  const { X, y, groups, featureNames, targetNames } = data;
  return {
    X: indices.map((i) => X[i]),
    y: indices.map((i) => y[i]),
    ...(groups && { groups: indices.map((i) => groups[i]) }),
    ...(featureNames && { featureNames }),
    ...(targetNames && { targetNames }),
  };
}
