import { firstIdenticalRows, packRows, type SparseMatrix, transpose } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";
import type { SparseRow } from "../../core/types";
import type { Design } from "./design";
import { checkMagnitude, type TrainingSet, WHERE } from "./fitted-model";
import { sparseProduct } from "./sparse-product";

/** Sparse rows: one matrix for all the models, which has each row once however many of them train on it. */
export function sparseDesign(tf: Tf, sets: TrainingSet<unknown>[]): Design {
  const [{ width }] = sets;
  const rows: SparseRow[] = [];
  for (const { data, places } of sets) {
    for (let i = 0; i < places.length; i++) if (places[i] === rows.length) rows.push(data.X[i] as SparseRow);
  }
  const features = packRows(WHERE, rows, width);
  features.values?.forEach((value, t) => checkMagnitude(value, features.indices[t]));

  const { byColumn, merged, copies } = mergeEqualColumns(features);
  const squares = byColumn.values && { ...byColumn, values: byColumn.values.map((value) => value ** 2) };
  const times = sparseProduct(tf, transpose(byColumn));
  const transposeTimes = sparseProduct(tf, byColumn);
  const squaresTransposeTimes = squares && sparseProduct(tf, squares);
  const blank = new Array<number>(width).fill(NaN);

  return {
    X: { times, transposeTimes, squaresTransposeTimes },
    height: rows.length,
    copies,
    restore: (_, columns) =>
      columns.map((column) => {
        const coef = blank.slice();
        for (let j = 0; j < width; j++) coef[j] = column[merged[j]] / copies[merged[j]];
        return { coef, intercept: column[copies.length] };
      }),
    dispose: () => tf.dispose([times.parts, transposeTimes.parts, squaresTransposeTimes?.parts]),
  };
}

/**
 * Equal columns get equal weights, so one can stand for them all. Most word pairs of real text occur once, and
 * this removes two thirds of the columns. It gives Xᵀ with the ones added, and what became of each column.
 */
function mergeEqualColumns(X: SparseMatrix): { byColumn: SparseMatrix; merged: number[]; copies: number[] } {
  const all = transpose(X);
  const original = firstIdenticalRows(all);
  const merged: number[] = [];
  const copies: number[] = [];
  const starts = [0];
  const indices = new Int32Array(all.indices.length + X.rows);
  const values = all.values && new Float64Array(indices.length).fill(1);

  let size = 0;
  for (let j = 0; j < X.columns; j++) {
    if (original[j] === j) {
      for (let t = all.starts[j]; t < all.starts[j + 1]; t++, size++) {
        indices[size] = all.indices[t];
        if (values) values[size] = all.values![t];
      }
      starts.push(size);
    }
    merged.push(original[j] === j ? copies.push(0) - 1 : merged[original[j]]);
    copies[merged[j]]++;
  }
  for (let i = 0; i < X.rows; i++) indices[size++] = i;
  starts.push(size);

  const entries = { indices: indices.subarray(0, size), values: values?.subarray(0, size) };
  const byColumn = { rows: copies.length + 1, columns: X.rows, starts: Int32Array.from(starts), ...entries };
  return { byColumn, merged, copies };
}
