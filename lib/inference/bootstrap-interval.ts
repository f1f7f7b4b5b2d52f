import { InputError, LIMITS, warn } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { withProgress } from "../core/progress";
import { createRandom } from "../core/random";
import { quantile, range } from "../core/statistics";
import { resolveScoring } from "../evaluation/arguments";
import { type Outcome, scoreOrCause } from "../metrics/call-metric";
import { checkPair, type Scoring } from "../metrics/metric";
import { metricName } from "../evaluation/scorer";
import { listUnits } from "./units";
import { checkConfidenceLevel, type Interval } from "./wilson-interval";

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
 * refitted. For accuracy, above all near 100%, prefer `wilsonInterval`.
 *
 * @example
 * const yTrue = [1, 1, 1, 1, 1, 1, 0, 0, 0, 0];
 * const yPred = [1, 1, 1, 1, 1, 0, 1, 0, 0, 0];
 * const { low, high } = await bootstrapInterval(yTrue, yPred, { scoring: f1, randomState: 0 });
 */
export async function bootstrapInterval<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[] | readonly number[] | readonly number[][],
  options: BootstrapIntervalOptions<Label> = {},
): Promise<BootstrapInterval> {
  checkPair(WHERE, yTrue, yPred);
  checkOptions(WHERE, options, ["scoring", "nResamples", "confidenceLevel", "groups", "randomState"]);
  const { nResamples = 2000, confidenceLevel = 0.95, groups, randomState } = options;
  checkInteger(WHERE, "nResamples", nResamples, 2, LIMITS.splits);
  checkConfidenceLevel(WHERE, confidenceLevel);
  checkSeed(WHERE, randomState);
  const scoring = resolveScoring(WHERE, options.scoring, undefined);
  const metric = metricName(scoring);
  const units = listUnits(WHERE, yTrue.length, groups);

  const labels = scoring.needs === "probabilities" ? encodeLabels(WHERE, yTrue).classes : undefined;
  function scoreRows(rows: number[]): Promise<Outcome> {
    const truths = rows.map((i) => yTrue[i]);
    const predictions = rows.map((i) => yPred[i]);
    return scoreOrCause(WHERE, scoring, truths, predictions, { labels });
  }
  const { score: estimate, cause } = await scoreRows(range(yTrue.length));
  if (estimate === undefined) {
    throw new InputError(
      WHERE,
      `${metric} is undefined on these rows, because ${cause}. Use more rows or another metric.`,
    );
  }

  const random = createRandom(randomState);
  const scores: number[] = [];
  let lastCause: string | undefined;
  await withProgress("自助采样", nResamples, async (step) => {
    for (let round = 0; round < nResamples; round++) {
      const rows: number[] = [];
      for (let i = 0; i < units.length; i++) for (const row of random.choice(units)) rows.push(row);
      const { score, cause } = await scoreRows(rows);
      if (score === undefined) lastCause = cause;
      else scores.push(score);
      await step();
    }
  });

  const nUndefined = nResamples - scores.length;
  const problem = `${metric} is undefined on ${nUndefined} of ${nResamples} resamples, because ${lastCause}.`;
  if (scores.length === 0) throw new InputError(WHERE, `${problem} Use more rows.`);
  if (nUndefined > 0) warn(WHERE, `${problem} They are left out, so the interval is rough. Use more rows.`);
  const low = quantile(scores, (1 - confidenceLevel) / 2);
  const high = quantile(scores, (1 + confidenceLevel) / 2);
  if (low === high) {
    warn(
      WHERE,
      "the resamples scored alike, so the interval has no width. That is not certainty: for a share, use wilsonInterval().",
    );
  }
  return { kind: "interval", method: "bootstrap", metric, estimate, low, high, confidenceLevel, nUndefined };
}
