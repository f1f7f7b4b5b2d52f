import { InputError, LIMITS, warn } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { freshSeed } from "../core/random";
import { resolveScoring } from "../evaluation/arguments";
import { accuracy } from "../metrics/accuracy";
import { scoreOrCause } from "../metrics/call-metric";
import { checkClassLabels, checkPair, type Scoring } from "../metrics/metric";
import { ofAccuracy, ofResamples, resampleDifferences, type Uncertainty } from "./paired-difference";
import { metricName } from "../evaluation/scorer";
import { listUnits } from "./units";
import { checkConfidenceLevel } from "./wilson-interval";

const WHERE = "comparePredictions";

type Predictions<Label> = readonly Label[] | readonly number[] | readonly number[][];

export interface ComparePredictionsOptions<Label> {
  /** Any function of (yTrue, yPred). Default `accuracy`. For one such as `rocAuc`, `a` and `b` are scores. */
  scoring?: Scoring<Label>;
  /** Each row's group, such as the passage that a question is about. A group then counts as one observation. */
  groups?: readonly (string | number)[];
  /** Default 0.95. */
  confidenceLevel?: number;
  /** For a metric other than accuracy. Default 2,000. */
  nResamples?: number;
  /** The seed of the draws. Accuracy without groups needs none. */
  randomState?: number;
}

export interface PredictionComparison extends Uncertainty {
  kind: "comparison";
  /** For accuracy McNemar's exact test or, with groups, its form for groups. Otherwise the paired bootstrap. */
  test: "mcnemar" | "signFlip" | "bootstrap";
  metric: string;
  scoreA: number;
  scoreB: number;
  /** `scoreA − scoreB`. `low` and `high` are its interval, and `pValue` is two-sided. */
  difference: number;
  confidenceLevel: number;
}

/** The units on which A and B differ or, if they are fewer, those that hold the rarer of two classes. */
function informativeUnits(
  units: number[][],
  yTrue: readonly unknown[],
  a: readonly unknown[],
  b: readonly unknown[],
) {
  const where = (holds: (row: number) => boolean): number[][] => units.filter((unit) => unit.some(holds));
  const classes = [...new Set(yTrue)];
  const byClass = classes.length === 2 ? classes.map((label) => where((row) => yTrue[row] === label)) : [];
  const differing = where((row) => String(a[row]) !== String(b[row]));
  return [differing, ...byClass].sort((one, other) => one.length - other.length)[0];
}

/**
 * Is A better than B on this test set? It takes two sets of predictions for the same rows, made anywhere, and
 * compares them row by row, which is far sharper than two separate intervals. It speaks of these two models,
 * not of their learners. The interval leaves out 0 only if the test is significant; a large p-value means
 * "can't tell", not "equally good". For answers already marked 1 or 0, make `yTrue` all 1.
 *
 * @example
 * const yTrue = [..."ABCDABCDABCD"];
 * const { difference, pValue } = await comparePredictions(yTrue, [..."ABCDABCDABCA"], [..."ABCDABAAAAAD"]);
 * [difference, pValue]; // [0.25, 0.375]
 */
export async function comparePredictions<Label>(
  yTrue: readonly Label[],
  a: Predictions<Label>,
  b: Predictions<Label>,
  options: ComparePredictionsOptions<Label> = {},
): Promise<PredictionComparison> {
  checkPair(WHERE, yTrue, a, "a");
  checkPair(WHERE, yTrue, b, "b");
  checkOptions(WHERE, options, ["scoring", "groups", "confidenceLevel", "nResamples", "randomState"]);
  const { groups, confidenceLevel = 0.95, nResamples = 2000, randomState = freshSeed() } = options;
  checkConfidenceLevel(WHERE, confidenceLevel);
  checkInteger(WHERE, "nResamples", nResamples, 100, LIMITS.splits);
  checkSeed(WHERE, randomState);
  const scoring = resolveScoring(WHERE, options.scoring, undefined);
  const metric = metricName(scoring);
  const units = listUnits(WHERE, yTrue.length, groups);
  const test = scoring !== accuracy ? "bootstrap" : groups ? "signFlip" : "mcnemar";
  if (test !== "bootstrap") {
    for (const [name, values] of Object.entries({ yTrue, a, b }))
      checkClassLabels(WHERE, name, values, yTrue[0]);
  }

  const labels = scoring.needs === "probabilities" ? encodeLabels(WHERE, yTrue).classes : undefined;
  async function scoreOf(name: string, predictions: Predictions<Label>): Promise<number> {
    const { score, cause } = await scoreOrCause(WHERE, scoring, yTrue, predictions, { labels });
    if (score !== undefined) return score;
    throw new InputError(WHERE, `${metric} is undefined for ${name}, because ${cause}. Use another metric.`);
  }
  const [scoreA, scoreB] = [await scoreOf("a", a), await scoreOf("b", b)];

  async function differenceOn(rows: number[]): Promise<number | undefined> {
    const pick = (values: readonly unknown[]): unknown[] => rows.map((row) => values[row]);
    const truths = pick(yTrue);
    const ofA = await scoreOrCause(WHERE, scoring, truths, pick(a), { labels });
    const ofB = await scoreOrCause(WHERE, scoring, truths, pick(b), { labels });
    return ofA.score === undefined || ofB.score === undefined ? undefined : ofA.score - ofB.score;
  }

  let result: Uncertainty;
  if (test === "bootstrap") {
    const resampled = await resampleDifferences(differenceOn, units, nResamples, randomState);
    checkResamples(metric, resampled, nResamples);
    const informative = informativeUnits(units, yTrue, a, b);
    result = ofResamples(scoreA - scoreB, resampled, units, informative, confidenceLevel);
  } else {
    const gains = Array.from(yTrue, (label, row) => +(a[row] === label) - +(b[row] === label));
    result = ofAccuracy(gains, units, confidenceLevel, randomState);
  }

  // The interval is an approximation. It must hold the estimate, and never claim more than the test does.
  const difference = scoreA - scoreB;
  const held = result.pValue < 1 - confidenceLevel ? [difference] : [difference, 0];
  const [low, high] = [Math.min(result.low, ...held), Math.max(result.high, ...held)];
  return {
    kind: "comparison",
    test,
    metric,
    scoreA,
    scoreB,
    difference,
    low,
    high,
    pValue: result.pValue,
    confidenceLevel,
  };
}

function checkResamples(metric: string, resampled: number[], nResamples: number): void {
  const problem = `${metric} is undefined on ${nResamples - resampled.length} of ${nResamples} resamples.`;
  if (resampled.length < nResamples / 10) throw new InputError(WHERE, `${problem} Use more rows.`);
  if (resampled.length < 0.99 * nResamples) {
    warn(WHERE, `${problem} They are left out, so the result is rough. Use more rows.`);
  }
  if (resampled.every((difference) => difference === resampled[0])) {
    warn(
      WHERE,
      "the difference is the same on every resample. That is not certainty: other rows may differ.",
    );
  }
}
