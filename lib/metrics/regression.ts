import { warn } from "../core/errors";
import { checkBetween, checkOptions } from "../core/options";
import { mean, quantile, std } from "../core/statistics";
import { checkFinite, checkPair, undefinedBecause } from "./metric";

function residuals(where: string, yTrue: readonly number[], yPred: readonly number[]): number[] {
  checkPair(where, yTrue, yPred);
  checkFinite(where, "yTrue", yTrue);
  checkFinite(where, "yPred", yPred);
  return Array.from(yTrue, (value, i) => value - yPred[i]);
}

/**
 * The mean of the squared errors. Smaller is better, and a few large errors weigh heavily.
 *
 * @example
 * meanSquaredError([1, 2, 3, 4], [1, 2, 3, 8]); // 4
 */
export function meanSquaredError(yTrue: readonly number[], yPred: readonly number[]): number {
  return mean(residuals("meanSquaredError", yTrue, yPred).map((error) => error ** 2));
}
meanSquaredError.greaterIsBetter = false;
meanSquaredError.needs = "labels" as const;

/**
 * The square root of the mean squared error, which brings it back to the unit of the labels.
 *
 * @example
 * rootMeanSquaredError([1, 2, 3, 4], [1, 2, 3, 8]); // 2
 */
export function rootMeanSquaredError(yTrue: readonly number[], yPred: readonly number[]): number {
  return Math.sqrt(mean(residuals("rootMeanSquaredError", yTrue, yPred).map((error) => error ** 2)));
}
rootMeanSquaredError.greaterIsBetter = false;
rootMeanSquaredError.needs = "labels" as const;

/**
 * The mean size of the errors, in the unit of the labels. Smaller is better.
 *
 * @example
 * meanAbsoluteError([1, 2, 3, 4], [1, 2, 3, 8]); // 1
 */
export function meanAbsoluteError(yTrue: readonly number[], yPred: readonly number[]): number {
  return mean(residuals("meanAbsoluteError", yTrue, yPred).map(Math.abs));
}
meanAbsoluteError.greaterIsBetter = false;
meanAbsoluteError.needs = "labels" as const;

/**
 * The size of error that half of the rows stay within. It does not see how bad the worse half is.
 *
 * @example
 * medianAbsoluteError([1, 2, 3], [2, 4, 300]); // 2
 */
export function medianAbsoluteError(yTrue: readonly number[], yPred: readonly number[]): number {
  return quantile(residuals("medianAbsoluteError", yTrue, yPred).map(Math.abs), 0.5);
}
medianAbsoluteError.greaterIsBetter = false;
medianAbsoluteError.needs = "labels" as const;

/**
 * MAPE, the mean size of the errors as shares of the true values: 0.1 is 10%. Rows near 0 outweigh all others,
 * and it favours low forecasts. As in scikit-learn, a true value of 0 counts as 2⁻⁵², but here it draws a warning.
 *
 * @example
 * meanAbsolutePercentageError([100, 2], [100, 3]); // 0.25
 */
export function meanAbsolutePercentageError(yTrue: readonly number[], yPred: readonly number[]): number {
  const where = "meanAbsolutePercentageError";
  const errors = residuals(where, yTrue, yPred);
  if (errors.some((error, i) => error !== 0 && yTrue[i] === 0)) {
    warn(where, "a true value is 0, of which an error is no percentage. Use meanAbsoluteError.");
  }
  return mean(errors.map((error, i) => Math.abs(error) / Math.max(Math.abs(yTrue[i]), Number.EPSILON)));
}
meanAbsolutePercentageError.greaterIsBetter = false;
meanAbsolutePercentageError.needs = "labels" as const;

/**
 * The loss whose best forecast is the `alpha` quantile: a unit too low costs `alpha`, and a unit too high
 * 1 − `alpha`. At the default, 0.5, it is half the mean absolute error.
 *
 * @example
 * meanPinballLoss([10], [8], { alpha: 0.9 }); // about 1.8
 * meanPinballLoss([10], [12], { alpha: 0.9 }); // about 0.2
 */
export function meanPinballLoss(
  yTrue: readonly number[],
  yPred: readonly number[],
  options: { alpha?: number } = {},
): number {
  const where = "meanPinballLoss";
  checkOptions(where, options, ["alpha"]);
  const { alpha = 0.5 } = options;
  checkBetween(where, "alpha", alpha, 0, 1);
  return mean(residuals(where, yTrue, yPred).map((error) => (error > 0 ? alpha : alpha - 1) * error));
}
meanPinballLoss.greaterIsBetter = false;
meanPinballLoss.needs = "labels" as const;

/**
 * R², the share of the labels' variance that the predictions explain: 1 is perfect, 0 is no better than
 * the labels' mean, and less is worse. It is undefined where the labels do not vary, as on a single row.
 *
 * @example
 * r2([1, 2, 3], [1, 2, 4]); // 0.5
 */
export function r2(yTrue: readonly number[], yPred: readonly number[]): number | undefined {
  const errors = residuals("r2", yTrue, yPred);
  if (yTrue.length === 1) return undefinedBecause("r2", "a single row has no variance to explain");
  if (yTrue.every((value) => value === yTrue[0])) {
    return undefinedBecause("r2", "the true values are all equal, so there is no variance to explain");
  }
  return 1 - mean(errors.map((error) => error ** 2)) / std(yTrue) ** 2;
}
r2.greaterIsBetter = true;
r2.needs = "labels" as const;
