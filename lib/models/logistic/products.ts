/** Sparse products in float64, for predictions and for gradients that float32 would blur. */
import type { SparseMatrix } from "../../core/sparse-matrix";

/** X · weights, for the given rows of X. */
export function times(X: SparseMatrix, rows: ArrayLike<number>, weights: Float64Array): Float64Array {
  const { starts, indices, values, columns } = X;
  const result = new Float64Array((weights.length / columns) * rows.length);
  for (let offset = 0, place = 0; offset < weights.length; offset += columns) {
    for (let i = 0; i < rows.length; i++) {
      let total = 0;
      for (let t = starts[rows[i]], end = starts[rows[i] + 1]; t < end; t++) {
        total += (values ? values[t] : 1) * weights[offset + indices[t]];
      }
      result[place++] = total;
    }
  }
  return result;
}

/** Xᵀ · vector, for the given rows of X; with `squared`, of X's entries squared. */
export function transposeTimes(
  X: SparseMatrix,
  rows: Int32Array,
  vector: Float64Array,
  squared = false,
): Float64Array {
  const { starts, indices, values, columns } = X;
  const result = new Float64Array((vector.length / rows.length) * columns);
  for (let offset = 0, place = 0; offset < result.length; offset += columns) {
    for (let i = 0; i < rows.length; i++) {
      const factor = vector[place++];
      for (let t = starts[rows[i]], end = starts[rows[i] + 1]; t < end; t++) {
        const value = values ? values[t] : 1;
        result[offset + indices[t]] += (squared ? value * value : value) * factor;
      }
    }
  }
  return result;
}
