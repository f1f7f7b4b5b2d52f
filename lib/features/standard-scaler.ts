import { checkDataset, checkDenseRows } from "../core/dataset";
import { checkChoice, checkOptions } from "../core/options";
import { stateless } from "../core/fit-many";
import type { FittedTransformer, Transformer } from "../core/types";

const WHERE = "standardScaler";

export interface StandardScalerOptions {
  /** Subtracts each column's mean. Default true. */
  withMean?: boolean;
  /** Divides by each column's standard deviation. Default true. */
  withStd?: boolean;
}

export interface FittedScaler extends FittedTransformer<number[], number[]> {
  /** Each column's mean on the training rows. */
  readonly mean: number[];
  /** What each column is divided by: its population standard deviation, or 1 if it is constant. */
  readonly scale: number[];
  /** The columns' names, if the data had them. */
  readonly featureNames?: string[];
}

/**
 * Gives each column mean 0 and standard deviation 1, so that no feature counts for more because of its
 * unit. The mean and deviation are learned, so put it in a `pipeline`, where it sees training rows alone.
 *
 * @example
 * const scaler = await standardScaler().fit({ X: [[1], [3]], y: [0, 1] });
 * scaler.transform([[1], [3], [5]]); // [[-1], [1], [3]]
 */
export function standardScaler(
  options: StandardScalerOptions = {},
): Transformer<number[], number[], FittedScaler> {
  checkOptions(WHERE, options, ["withMean", "withStd"]);
  const { withMean = true, withStd = true } = options;
  checkChoice(WHERE, "withMean", withMean, [true, false]);
  checkChoice(WHERE, "withStd", withStd, [true, false]);
  return stateless<Transformer<number[], number[], FittedScaler>>({
    async fit(data) {
      checkDataset(WHERE, data);
      const { X } = data;
      const width = checkDenseRows(WHERE, X);

      // Summing distances from the first row keeps a constant column's variance at exactly 0.
      const totals = new Float64Array(width);
      for (const row of X) for (let j = 0; j < width; j++) totals[j] += row[j] - X[0][j];
      const mean = X[0].map((first, j) => first + totals[j] / X.length);
      const squares = new Float64Array(width);
      for (const row of X) for (let j = 0; j < width; j++) squares[j] += (row[j] - mean[j]) ** 2;
      const scale = mean.map((middle, j) => {
        const deviation = Math.sqrt(squares[j] / X.length);
        const rounding = X.length * Number.EPSILON * Math.abs(middle);
        return withStd && deviation > rounding ? deviation : 1;
      });

      return {
        mean,
        scale,
        ...(data.featureNames && { featureNames: data.featureNames }),
        transform(rows) {
          checkDenseRows(WHERE, rows, width);
          return rows.map((row) => row.map((value, j) => (withMean ? value - mean[j] : value) / scale[j]));
        },
      };
    },
  });
}
