import { InputError } from "../core/errors";
import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { binomialAtMost, chiSquaredAbove } from "./distributions";

const WHERE = "mcNemarTest";

/**
 * McNemar's test, two-sided, from the two counts that matter: the test rows that only A got right, and those
 * that only B did. The exact test's `statistic` is the smaller count. With `exact: false` it is the textbook's
 * χ² = (|onlyA − onlyB| − 1)² / (onlyA + onlyB), an approximation that wants 25 such rows or more.
 *
 * @example
 * mcNemarTest(15, 5).pValue; // about 0.041
 * mcNemarTest(15, 5, { exact: false }).statistic; // 4.05
 */
export function mcNemarTest(
  onlyA: number,
  onlyB: number,
  options: {
    /** Default true. */
    exact?: boolean;
    /** Whether χ² has the − 1, the continuity correction. Default true. */
    correction?: boolean;
  } = {},
): { statistic: number; pValue: number } {
  checkInteger(WHERE, "onlyA", onlyA, 0);
  checkInteger(WHERE, "onlyB", onlyB, 0);
  checkOptions(WHERE, options, ["exact", "correction"]);
  const { exact = true, correction = true } = options;
  checkChoice(WHERE, "exact", exact, [true, false]);
  checkChoice(WHERE, "correction", correction, [true, false]);
  if (exact) {
    // If neither is better, each of these rows falls to A or to B like the toss of a fair coin.
    const statistic = Math.min(onlyA, onlyB);
    return { statistic, pValue: Math.min(1, 2 * binomialAtMost(statistic, onlyA + onlyB, 0.5)) };
  }
  if (onlyA + onlyB === 0) {
    throw new InputError(
      WHERE,
      "the two never disagree, so χ² divides by 0. Use the exact test, which gives 1.",
    );
  }
  const statistic = (Math.abs(onlyA - onlyB) - (correction ? 1 : 0)) ** 2 / (onlyA + onlyB);
  return { statistic, pValue: chiSquaredAbove(statistic, 1) };
}
