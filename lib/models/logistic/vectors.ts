/** Vector arithmetic in float64. tfjs has only float32, which can't tell whether a fit has converged. */
import type { SparseMatrix } from "../../core/sparse-matrix";

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function largest(a: Float64Array): number {
  let most = 0;
  for (let i = 0; i < a.length; i++) most = Math.max(most, Math.abs(a[i]));
  return most;
}

/** result += scale · vector. Four at a time, which V8 runs nearly twice as fast. */
export function addScaled(result: Float64Array, scale: number, vector: Float64Array): void {
  let i = 0;
  for (const end = result.length - 3; i < end; i += 4) {
    result[i] += scale * vector[i];
    result[i + 1] += scale * vector[i + 1];
    result[i + 2] += scale * vector[i + 2];
    result[i + 3] += scale * vector[i + 3];
  }
  for (; i < result.length; i++) result[i] += scale * vector[i];
}

/** result = vector + scale · result */
export function scaleAndAdd(result: Float64Array, scale: number, vector: Float64Array): void {
  for (let i = 0; i < result.length; i++) result[i] = vector[i] + scale * result[i];
}

/** result += penalty · weights, for each output. Gives the dot product of the new result with the weights. */
export function addPenalty(result: Float64Array, penalty: Float64Array, weights: Float64Array): number {
  let total = 0;
  for (let t = 0; t < result.length;) {
    for (let j = 0; j < penalty.length; j++, t++)
      total += (result[t] += penalty[j] * weights[t]) * weights[t];
  }
  return total;
}

/** Σ penalty · a · b, over all outputs. */
export function penaltyDot(penalty: Float64Array, a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let start = 0; start < a.length; start += penalty.length) {
    for (let j = 0; j < penalty.length; j++) total += penalty[j] * a[start + j] * b[start + j];
  }
  return total;
}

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
