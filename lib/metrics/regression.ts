import { mean, std } from "../core/statistics";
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
