import { LIMITS } from "../core/errors";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { freshSeed } from "../core/random";
import { checkMetric } from "../evaluation/arguments";
import { accuracy } from "../metrics/accuracy";
import { checkClassLabels, checkPair, metricName, type Scoring } from "../metrics/metric";
import { checkConfidenceLevel } from "./interval";
import { heldToTest, ofAccuracy, ofResamples, totalsOf, type Uncertainty } from "./paired-difference";
import { type Predicted, resample, scoreRows } from "./resample";
import { listUnits } from "./units";

const WHERE = "comparePredictions";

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
  /** For a metric that `isAccuracy`, McNemar's exact test or its form for groups. Otherwise the paired bootstrap. */
  test: "mcnemar" | "signFlip" | "bootstrap";
  metric: string;
  scoreA: number;
  scoreB: number;
  /** `scoreA − scoreB`. `low` and `high` are its interval, unbounded if no resample differs, and `pValue` is two-sided. */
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
  a: Predicted<Label>,
  b: Predicted<Label>,
  options: ComparePredictionsOptions<Label> = {},
): Promise<PredictionComparison> {
  checkPair(WHERE, yTrue, a, "a");
  checkPair(WHERE, yTrue, b, "b");
  checkOptions(WHERE, options, ["scoring", "groups", "confidenceLevel", "nResamples", "randomState"]);
  const { groups, confidenceLevel = 0.95, nResamples = 2000, randomState = freshSeed() } = options;
  checkConfidenceLevel(WHERE, confidenceLevel);
  checkInteger(WHERE, "nResamples", nResamples, 100, LIMITS.splits);
  checkSeed(WHERE, randomState);
  const { scoring = accuracy as Scoring<unknown> } = options as ComparePredictionsOptions<unknown>;
  checkMetric(WHERE, scoring);
  const units = listUnits(WHERE, yTrue.length, groups);
  const test = !scoring.isAccuracy ? "bootstrap" : groups ? "signFlip" : "mcnemar";
  if (test !== "bootstrap") {
    for (const [name, values] of Object.entries({ yTrue, a, b }))
      checkClassLabels(WHERE, name, values, yTrue[0]);
  }

  const ofA = await scoreRows(WHERE, scoring, yTrue, a, "a");
  const ofB = await scoreRows(WHERE, scoring, yTrue, b, "b");
  const difference = ofA.estimate - ofB.estimate;

  async function differenceOn(rows: number[]): Promise<number | undefined> {
    const [scoreA, scoreB] = [await ofA.on(rows), await ofB.on(rows)];
    return scoreA === undefined || scoreB === undefined ? undefined : scoreA - scoreB;
  }

  let result: Uncertainty;
  if (test === "bootstrap") {
    const resampled = await resample(WHERE, differenceOn, units, nResamples, randomState);
    result = ofResamples(difference, resampled, units, informativeUnits(units, yTrue, a, b), confidenceLevel);
  } else {
    const gains = Array.from(yTrue, (label, row) => +(a[row] === label) - +(b[row] === label));
    result = ofAccuracy(totalsOf(gains, units), confidenceLevel, randomState);
  }

  return {
    kind: "comparison",
    test,
    metric: metricName(scoring),
    scoreA: ofA.estimate,
    scoreB: ofB.estimate,
    difference,
    ...heldToTest(result, difference, confidenceLevel),
    confidenceLevel,
  };
}
