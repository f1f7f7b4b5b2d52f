import { isSparse } from "../core/dataset";
import { packRows, type SparseMatrix, transpose } from "../core/sparse-matrix";
import type { NumericRow, SparseRow } from "../core/types";
import { dot } from "./dot";

export type DistanceMetric = "euclidean" | "cosine";

/** Compares a row with each training row, and writes one number for each into `out`. */
type Comparison = (query: NumericRow, out: Float64Array) => void;

/** Square roots change no order and blur which rows tie, so rows are ranked by a score that has none. */
export interface Distances {
  /** The nearer a training row, the lower its score. */
  score: Comparison;
  toDistance(score: number, query: NumericRow): number;
}

/** Keeps a copy of the training rows `X`, to measure how far any row is from each of them. */
export function distancesTo(
  where: string,
  X: NumericRow[],
  width: number,
  metric: DistanceMetric,
): Distances {
  const sparse = isSparse(X[0]);
  if (!sparse && metric === "euclidean")
    return { score: squaredGaps(X as number[][]), toDistance: Math.sqrt };
  const index = sparse && transpose(packRows(where, X as SparseRow[], width));
  const dots: Comparison = index
    ? (query, out) => sparseDots(index, query as SparseRow, out)
    : denseDots(X as number[][]);
  return (metric === "cosine" ? cosine : euclidean)(dots, Float64Array.from(X, squaredLength));
}

/** The distance |a − b|, where |a − b|² = |a|² + |b|² − 2 a·b. */
function euclidean(dots: Comparison, squares: Float64Array): Distances {
  return {
    score(query, out) {
      dots(query, out);
      const square = squaredLength(query);
      for (let i = 0; i < out.length; i++) out[i] = square + squares[i] - 2 * out[i];
    },
    toDistance: (score) => Math.sqrt(Math.max(0, score)),
  };
}

/** The distance 1 − a·b / (|a||b|). For one query a, it falls as the signed square of a·b / |b| rises. */
function cosine(dots: Comparison, squares: Float64Array): Distances {
  return {
    score(query, out) {
      dots(query, out);
      for (let i = 0; i < out.length; i++) out[i] = (-out[i] * Math.abs(out[i])) / (squares[i] || 1);
    },
    toDistance(score, query) {
      const similarity = -Math.sign(score) * Math.sqrt(Math.abs(score) / (squaredLength(query) || 1));
      return Math.max(0, 1 - similarity);
    },
  };
}

function squaredLength(row: NumericRow): number {
  const values = Array.isArray(row) ? row : row.values;
  if (!values) return (row as SparseRow).indices.length;
  let total = 0;
  for (let j = 0; j < values.length; j++) total += values[j] * values[j];
  return total;
}

/** Σ(a − b)². Unlike dot products, differences lose no digits to a large offset, as in timestamps. */
function squaredGaps(X: number[][]): Comparison {
  const rows = X.map((row) => [...row]);
  return (query, out) => {
    const a = query as number[];
    for (let i = 0; i < rows.length; i++) {
      const b = rows[i];
      let total = 0;
      for (let j = 0; j < a.length; j++) total += (a[j] - b[j]) ** 2;
      out[i] = total;
    }
  };
}

function denseDots(X: number[][]): Comparison {
  const rows = X.map((row) => [...row]);
  return (query, out) => rows.forEach((row, i) => (out[i] = dot(query, row)));
}

/** Through an inverted index: for each word of the query, visit only the training rows that have it. */
function sparseDots(
  { starts, indices: rows, values }: SparseMatrix,
  query: SparseRow,
  out: Float64Array,
): void {
  out.fill(0);
  for (let w = 0; w < query.indices.length; w++) {
    const column = query.indices[w];
    const value = query.values?.[w] ?? 1;
    const end = starts[column + 1];
    if (values) for (let t = starts[column]; t < end; t++) out[rows[t]] += value * values[t];
    else for (let t = starts[column]; t < end; t++) out[rows[t]] += value;
  }
}
