import type { NumericRow } from "../core/types";

/** The dot product of a dense or sparse row with a dense one. */
export function dot(row: NumericRow | Float64Array, weights: ArrayLike<number>): number {
  let total = 0;
  if ("indices" in row) {
    for (let k = 0; k < row.indices.length; k++) total += (row.values?.[k] ?? 1) * weights[row.indices[k]];
  } else for (let j = 0; j < row.length; j++) total += row[j] * weights[j];
  return total;
}
