import { checkDataset, checkNumericRows } from "../core/dataset";
import { standingFor, stateless } from "../core/fit-many";
import { checkBetween, checkOptions, checkPositive, checkSeed } from "../core/options";
import { createRandom, freshSeed } from "../core/random";
import { renumber } from "../core/sparse-matrix";
import type { Dataset, NumericRow, SparseRow } from "../core/types";

const WHERE = "randomFeatureSubset";

export interface RandomFeatureSubsetOptions {
  /** The share of the columns to keep, above 0 and at most 1. At least one is kept. Default 0.5. */
  fraction?: number;
  /** The same seed keeps the same columns. */
  randomState?: number;
}

export interface FittedRandomFeatureSubset {
  /** The columns that are kept, ascending. */
  readonly columns: number[];
  /** Dense rows stay dense, and sparse rows sparse. */
  transform(X: number[][]): number[][];
  transform(X: SparseRow[]): SparseRow[];
  transform(X: NumericRow[]): NumericRow[];
}

export interface RandomFeatureSubset {
  fit(data: Dataset<NumericRow>): Promise<FittedRandomFeatureSubset>;
}

/**
 * Keeps a random share of the columns, without looking at the labels. Each seed gives a different model of
 * about the same quality, as different settings of a hyperparameter would.
 *
 * @example
 * const half = await randomFeatureSubset({ fraction: 0.5, randomState: 0 }).fit(loadIris());
 * half.columns; // [2, 3]
 */
export function randomFeatureSubset(options: RandomFeatureSubsetOptions = {}): RandomFeatureSubset {
  checkOptions(WHERE, options, ["fraction", "randomState"]);
  const { fraction = 0.5, randomState = freshSeed() } = options;
  checkBetween(WHERE, "fraction", fraction, 0, 1);
  checkPositive(WHERE, "fraction", fraction);
  checkSeed(WHERE, randomState);

  return stateless<RandomFeatureSubset>({
    async fit(data) {
      checkDataset(WHERE, data);
      const size = checkNumericRows(WHERE, data.X);
      const columns = createRandom(randomState)
        .permutation(size)
        .slice(0, Math.max(1, Math.round(fraction * size)))
        .sort((a, b) => a - b);
      const newColumn = new Int32Array(size).fill(-1);
      columns.forEach((column, position) => (newColumn[column] = position));

      function keepSparse(row: SparseRow): SparseRow {
        const indices = renumber(row.indices, newColumn);
        if (!row.values) return { indices, size: columns.length };
        const values = Array.from(row.values).filter((_, t) => newColumn[row.indices[t]] >= 0);
        return { indices, values, size: columns.length };
      }

      function transform(X: NumericRow[]): NumericRow[] {
        checkNumericRows(WHERE, X, size);
        return X.map((row) => (Array.isArray(row) ? columns.map((j) => row[j]) : keepSparse(row)));
      }

      /** Weights for the kept columns, as weights for all: a column that is left out has weight 0. */
      const spread = (weights: number[]): number[] => Array.from(newColumn, (j) => (j < 0 ? 0 : weights[j]));

      const quicker = { spread: standingFor(transform, spread) };
      return { columns: [...columns], transform, ...quicker } as FittedRandomFeatureSubset;
    },
  });
}
