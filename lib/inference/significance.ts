import { mean, std } from "../core/statistics";
import { binomialAtMost, tCriticalValue, tTwoSided } from "./distributions";

/**
 * McNemar's exact test, two-sided. Only the rows that one model got right and the other wrong say which is
 * better. If neither is, each such row falls to A or to B like the toss of a fair coin.
 */
export function mcNemarPValue(onlyA: number, onlyB: number): number {
  return Math.min(1, 2 * binomialAtMost(Math.min(onlyA, onlyB), onlyA + onlyB, 0.5));
}

export interface TTest {
  /** The mean of A's score minus B's. */
  difference: number;
  /** A confidence interval for that difference. */
  low: number;
  high: number;
  t: number;
  degreesOfFreedom: number;
  /** Two-sided. */
  pValue: number;
}

/**
 * The corrected resampled t-test (Nadeau and Bengio 2003). The splits share training rows, so their scores
 * are correlated: the variance of their mean is not s²/k, but about s² (1/k + test rows / training rows).
 */
export function correctedTTest(differences: number[], testToTrain: number, confidenceLevel: number): TTest {
  const k = differences.length;
  const degreesOfFreedom = k - 1;
  const difference = mean(differences);
  const variance = (std(differences) ** 2 * k) / degreesOfFreedom;
  const standardError = Math.sqrt(variance * (1 / k + testToTrain));
  const t = difference === 0 ? 0 : difference / standardError;
  const radius = tCriticalValue(confidenceLevel, degreesOfFreedom) * standardError;
  const pValue = tTwoSided(t, degreesOfFreedom);
  return { difference, low: difference - radius, high: difference + radius, t, degreesOfFreedom, pValue };
}
