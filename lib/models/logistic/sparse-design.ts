import { checkpoint } from "../../core/cancellation";
import { firstIdenticalRows, type SparseMatrix, transpose } from "../../core/sparse-matrix";
import type { Design } from "./problem";

/**
 * Sparse features as the solver takes them, with a column of ones added. Presence features that occur in
 * exactly the same rows get equal weights, so they are merged into one column. In real text most word pairs
 * occur once, and this removes most of the columns.
 */
export async function sparseDesign(features: SparseMatrix, C: number): Promise<Design> {
  await checkpoint();
  const { rows, columns, starts, indices, values } = features;
  const original = values
    ? Int32Array.from({ length: columns }, (_, j) => j)
    : firstIdenticalRows(transpose(features));
  await checkpoint();
  const merged = new Int32Array(columns);
  const counts: number[] = [];
  for (let j = 0; j < columns; j++) {
    merged[j] = original[j] === j ? counts.push(0) - 1 : merged[original[j]];
    counts[merged[j]]++;
  }
  const intercept = counts.push(1) - 1;

  const newStarts = new Int32Array(rows + 1);
  const newIndices = new Int32Array(indices.length + rows);
  const newValues = values && new Float64Array(newIndices.length).fill(1);
  let size = 0;
  for (let i = 0; i < rows; i++) {
    for (let t = starts[i]; t < starts[i + 1]; t++) {
      if (original[indices[t]] !== indices[t]) continue;
      if (newValues) newValues[size] = values[t];
      newIndices[size++] = merged[indices[t]];
    }
    newIndices[size++] = intercept;
    newStarts[i + 1] = size;
  }

  const copies = new Float64Array(counts);
  return {
    matrix: {
      rows,
      columns: counts.length,
      starts: newStarts,
      indices: newIndices.subarray(0, size),
      values: newValues,
    },
    copies,
    // A weight w shared equally by c copies costs c · (w / c)² / C.
    penalty: copies.map((count, j) => (j === intercept ? 0 : 1 / (C * count))),
    restore(weights) {
      const coef = new Array<number>(columns);
      for (let j = 0; j < columns; j++) coef[j] = weights[merged[j]] / copies[merged[j]];
      return { coef, intercept: weights[intercept] };
    },
  };
}
