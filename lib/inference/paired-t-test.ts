import { describe, InputError } from "../core/errors";
import { checkBetween, checkOptions } from "../core/options";
import { mean, std } from "../core/statistics";
import { checkFinite } from "../metrics/metric";
import { checkConfidenceLevel, student } from "./interval";

const WHERE = "pairedTTest";

export interface TTest {
  /** The mean of A's score minus B's. */
  difference: number;
  /** A confidence interval for that difference. It is unbounded if the differences are all the same. */
  low: number;
  high: number;
  t: number;
  degreesOfFreedom: number;
  /** Two-sided. */
  pValue: number;
}

/**
 * The paired t-test, two-sided, on two learners' scores from the same splits. It takes the differences to be
 * independent. Those of cross-validation are not, since the training sets overlap, so it raises too many false
 * alarms there: give `testToTrain` for the corrected test that `compareModels` uses (Nadeau and Bengio 2003).
 * The variance of the mean of k differences is then not s²/k, but s² (1/k + test rows / training rows).
 *
 * @example
 * const [a, b] = [[0.9, 0.92, 0.88, 0.95, 0.91], [0.88, 0.89, 0.88, 0.91, 0.9]];
 * pairedTTest(a, b).pValue; // about 0.047
 * pairedTTest(a, b, { testToTrain: 1 / 4 }).pValue; // about 0.132
 */
export function pairedTTest(
  a: readonly number[],
  b: readonly number[],
  options: {
    /** Test rows divided by training rows, which is 1 / (k − 1) for k folds. Default 0: no correction. */
    testToTrain?: number;
    /** Of the interval for the difference. Default 0.95. */
    confidenceLevel?: number;
  } = {},
): TTest {
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length || a.length < 2) {
    throw new InputError(
      WHERE,
      `it needs two arrays of one length, 2 or more, but it was given ${describe(a)} and ${describe(b)}.`,
    );
  }
  checkFinite(WHERE, "a", a);
  checkFinite(WHERE, "b", b);
  checkOptions(WHERE, options, ["testToTrain", "confidenceLevel"]);
  const { testToTrain = 0, confidenceLevel = 0.95 } = options;
  checkBetween(WHERE, "testToTrain", testToTrain, 0, 1e6);
  checkConfidenceLevel(WHERE, confidenceLevel);

  const differences = a.map((score, i) => score - b[i]);
  const difference = mean(differences);
  const degreesOfFreedom = a.length - 1;
  const variance = (std(differences) ** 2 * a.length) / degreesOfFreedom;
  const standardError = Math.sqrt(variance * (1 / a.length + testToTrain));
  return {
    difference,
    degreesOfFreedom,
    ...student(difference, standardError, degreesOfFreedom, confidenceLevel),
  };
}
