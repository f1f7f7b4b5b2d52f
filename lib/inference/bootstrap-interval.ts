import { LIMITS } from "../core/errors";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { quantile } from "../core/statistics";
import { checkMetric } from "../evaluation/arguments";
import { accuracy } from "../metrics/accuracy";
import { checkPair, metricName, type Scoring } from "../metrics/metric";
import { between, checkConfidenceLevel, type Interval } from "./interval";
import { type Predicted, resample, scoreRows } from "./resample";
import { effectiveCount, listUnits } from "./units";
import { wilson } from "./wilson-interval";

const WHERE = "bootstrapInterval";

export interface BootstrapIntervalOptions<Label> {
  /** Any function of (yTrue, yPred). Default `accuracy`. */
  scoring?: Scoring<Label>;
  /** Default 2,000. */
  nResamples?: number;
  /** Default 0.95. */
  confidenceLevel?: number;
  /** Each row's group. Rows of one group are not independent, so whole groups are then resampled. */
  groups?: readonly (string | number)[];
  /** The seed of the draws. */
  randomState?: number;
}

export interface BootstrapInterval extends Interval {
  metric: string;
  /** Resamples left out because the metric has no value on them. */
  nUndefined: number;
}

/**
 * A confidence interval for any metric of one model's test predictions: draws the test rows again with
 * replacement, many times, and takes the middle 95% of the scores (the percentile method). Nothing is
 * refitted. For accuracy, above all near 100%, prefer `wilsonInterval`. Where the resamples all score alike,
 * accuracy gets Wilson's interval, and any other metric one from −Infinity to Infinity.
 *
 * @example
 * const yTrue = [1, 1, 1, 1, 1, 1, 0, 0, 0, 0];
 * const yPred = [1, 1, 1, 1, 1, 0, 1, 0, 0, 0];
 * const { low, high } = await bootstrapInterval(yTrue, yPred, { scoring: f1, randomState: 0 });
 */
export async function bootstrapInterval<Label>(
  yTrue: readonly Label[],
  yPred: Predicted<Label>,
  options: BootstrapIntervalOptions<Label> = {},
): Promise<BootstrapInterval> {
  checkPair(WHERE, yTrue, yPred);
  checkOptions(WHERE, options, ["scoring", "nResamples", "confidenceLevel", "groups", "randomState"]);
  const { nResamples = 2000, confidenceLevel = 0.95, groups, randomState } = options;
  checkInteger(WHERE, "nResamples", nResamples, 2, LIMITS.splits);
  checkConfidenceLevel(WHERE, confidenceLevel);
  checkSeed(WHERE, randomState);
  const { scoring = accuracy as Scoring<unknown> } = options as BootstrapIntervalOptions<unknown>;
  checkMetric(WHERE, scoring);
  const units = listUnits(WHERE, yTrue.length, groups);

  const { estimate, on } = await scoreRows(WHERE, scoring, yTrue, yPred, "these rows");
  const scores = await resample(WHERE, on, units, nResamples, randomState);
  const ends = between(
    quantile(scores, (1 - confidenceLevel) / 2),
    quantile(scores, (1 + confidenceLevel) / 2),
  );
  const byWilson = scoring.isAccuracy && ends.high === Infinity;
  return {
    kind: "interval",
    method: byWilson ? "wilson" : "bootstrap",
    metric: metricName(scoring),
    estimate,
    ...(byWilson
      ? wilson(estimate, effectiveCount(units.map((unit) => unit.length)), confidenceLevel)
      : ends),
    confidenceLevel,
    nUndefined: nResamples - scores.length,
  };
}
