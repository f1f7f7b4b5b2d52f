import { checkpoint } from "../core/cancellation";
import { checkNumericRows, isSparse } from "../core/dataset";
import { InputError } from "../core/errors";
import { packRows, transpose } from "../core/sparse-matrix";
import type { NumericRow, SparseRow } from "../core/types";

export type DistanceMetric = "euclidean" | "cosine";

/** The `k` nearest training rows of each query, nearest first, laid end to end. */
export interface Neighbors {
  indices: Int32Array;
  distances: Float64Array;
}

export type Search = (queries: NumericRow[]) => Promise<Neighbors>;

/** For some queries, a function that writes query q's dot product with every training row into `out`. */
type Scanner = (queries: NumericRow[]) => (q: number, out: Float64Array) => void;

const COMPARISONS_PER_CHECKPOINT = 100_000;

/**
 * Exact search, by comparing each query with every training row. Of rows that are equally far, the one that
 * comes first in the training data counts as nearer.
 */
export function neighborSearch(where: string, X: NumericRow[], metric: DistanceMetric, k: number): Search {
  const width = checkNumericRows(where, X);
  const sparse = isSparse(X[0]);
  const n = X.length;
  // Dense Euclidean distances come straight from the differences, which lose no digits to a large offset.
  const direct = !sparse && metric === "euclidean";
  const scanner = sparse
    ? sparseScanner(where, X as SparseRow[], width)
    : denseScanner(X as number[][], direct);
  const squares = direct ? new Float64Array() : Float64Array.from(X, squaredLength);

  return async (queries) => {
    checkNumericRows(where, queries, width);
    if (queries.length > 0 && isSparse(queries[0]) !== sparse) {
      const kind = sparse ? "sparse rows" : "arrays of numbers";
      throw new InputError(where, `it was fitted on ${kind}. Give it ${kind} to predict, too.`);
    }
    const scan = scanner(queries);
    const indices = new Int32Array(queries.length * k);
    const distances = new Float64Array(queries.length * k);
    const keys = new Float64Array(n);
    const queriesPerCheckpoint = Math.ceil(COMPARISONS_PER_CHECKPOINT / (n * (sparse ? 1 : width || 1)));
    for (let q = 0; q < queries.length; q++) {
      if (q % queriesPerCheckpoint === 0) await checkpoint();
      scan(q, keys);
      const square = squaredLength(queries[q]);
      if (metric === "cosine") toCosineKeys(keys, squares);
      else if (!direct) for (let i = 0; i < n; i++) keys[i] = square + squares[i] - 2 * keys[i];
      keepSmallest(keys, indices, q * k, k);
      for (let t = q * k; t < (q + 1) * k; t++) {
        const key = keys[indices[t]];
        const cosine = -Math.sign(key) * Math.sqrt(Math.abs(key) / (square || 1));
        distances[t] = metric === "cosine" ? Math.max(0, 1 - cosine) : Math.sqrt(Math.max(0, key));
      }
    }
    return { indices, distances };
  };
}

function squaredLength(row: NumericRow): number {
  const values = Array.isArray(row) ? row : row.values;
  if (!values) return (row as SparseRow).indices.length;
  let total = 0;
  for (let j = 0; j < values.length; j++) total += values[j] * values[j];
  return total;
}

/** Ranks by the signed square of the cosine. With no square root, equal cosines of counts are exactly equal. */
function toCosineKeys(dots: Float64Array, squares: Float64Array): void {
  for (let i = 0; i < dots.length; i++) dots[i] = (-dots[i] * Math.abs(dots[i])) / (squares[i] || 1);
}

/** Writes the positions of the `k` smallest keys into `out` from `start`, by insertion. */
function keepSmallest(keys: Float64Array, out: Int32Array, start: number, k: number): void {
  let worst = Infinity;
  for (let i = 0; i < keys.length; i++) {
    if (keys[i] >= worst && i >= k) continue;
    let place = start + Math.min(i, k - 1);
    for (; place > start && keys[out[place - 1]] > keys[i]; place--) out[place] = out[place - 1];
    out[place] = i;
    if (i >= k - 1) worst = keys[out[start + k - 1]];
  }
}

/** With `differences`, it gives squared distances in place of dot products. */
function denseScanner(X: number[][], differences: boolean): Scanner {
  const width = X[0].length;
  const flat = new Float64Array(X.length * width);
  for (let i = 0; i < X.length; i++) for (let j = 0; j < width; j++) flat[i * width + j] = X[i][j];
  const query = new Float64Array(width);
  return (queries) => (q, out) => {
    query.set(queries[q] as number[]);
    for (let i = 0, t = 0; i < out.length; i++) {
      let total = 0;
      for (let j = 0; j < width; j++, t++) {
        const gap = flat[t] - query[j];
        total += differences ? gap * gap : flat[t] * query[j];
      }
      out[i] = total;
    }
  };
}

/** An inverted index: a query visits only the training rows that share one of its columns. */
function sparseScanner(where: string, X: SparseRow[], width: number): Scanner {
  const { starts, indices, values } = transpose(packRows(where, X, width));
  return (queries) => {
    const packed = packRows(where, queries as SparseRow[], width);
    return (q, out) => {
      out.fill(0);
      for (let s = packed.starts[q]; s < packed.starts[q + 1]; s++) {
        const column = packed.indices[s];
        const value = packed.values ? packed.values[s] : 1;
        const end = starts[column + 1];
        if (values) for (let t = starts[column]; t < end; t++) out[indices[t]] += value * values[t];
        else for (let t = starts[column]; t < end; t++) out[indices[t]] += value;
      }
    };
  };
}
