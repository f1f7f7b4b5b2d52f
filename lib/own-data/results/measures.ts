/** Each metric that an exam can have, and the best that a guess which ignores the input can do by it. */
import { mean, quantile, sum } from "../../core/statistics";
import { hasHugeOnes } from "../../inference/huge-errors";
import type { Cell } from "../read/frame-columns";
import type { Entry, Exam } from "./exam";
import { meanLossOf, meanOf, type Measured, type OfRow, perRow, ratioOf } from "./measured";
import { areProbabilities, averagePrecisionOf, rocAucOf } from "./ranking";
import type { ResultMetric } from "./result";
import { commonest, count, tally } from "./values";

type Measure = (exam: Exam, entry: Entry) => Measured | undefined;

const ofLabels =
  (measure: (truth: Cell[], predicted: Cell[], positive?: Cell) => Measured | undefined): Measure =>
  ({ truth, positive }, { predicted }) =>
    predicted && measure(truth, predicted, positive);

const ofScores =
  (measure: (isPositive: boolean[], scores: number[]) => Measured | undefined): Measure =>
  ({ truth, positive }, { scores }) =>
    scores &&
    measure(
      truth.map((label) => label === positive),
      scores as number[],
    );

/** The mean loss of the probability that was given to the true class. */
const ofProbabilities = (average: typeof meanOf, loss: (p: number) => number): Measure =>
  ofScores((isPositive, scores) =>
    areProbabilities(scores)
      ? average(scores.length, (i) => loss(isPositive[i] ? scores[i] : 1 - scores[i]))
      : undefined,
  );

const ofErrors = (measure: (truth: number[], errorAt: OfRow) => Measured | undefined): Measure =>
  ofLabels((truth, predicted) =>
    measure(truth as number[], (i) => Math.abs(Number(predicted[i]) - Number(truth[i]))),
  );

/** Squares hang on the largest errors still more, so they allow for one that is twice the largest. */
const reachOfSquares = (rows: number, errorAt: OfRow): number | undefined =>
  hasHugeOnes(rows, errorAt) ? 2 ** 2 : undefined;

/** The share of right answers among some of the rows. */
const hitsAmong = (counts: (label: Cell, predicted: Cell, positive?: Cell) => boolean): Measure =>
  ofLabels((truth, predicted, positive) => {
    const among: OfRow = (i) => Number(counts(truth[i], predicted[i], positive));
    const share = ratioOf(truth.length, (i) => (truth[i] === predicted[i] ? among(i) : 0), among);
    return share && { ...share, isCount: true };
  });

/** The mean over classes of hits ÷ size, where a row adds `weight` to the size of the class that it was taken for. */
function overClasses(truth: Cell[], predicted: Cell[], weight: 0 | 0.5): Measured {
  const actual = tally(truth);
  const sizes = new Map<Cell, number>([...actual].map(([label, rows]) => [label, (1 - weight) * rows]));
  if (weight > 0)
    for (const [label, rows] of tally(predicted)) sizes.set(label, (sizes.get(label) ?? 0) + weight * rows);
  const hits = tally(truth.filter((label, i) => label === predicted[i]));
  const shares = new Map([...sizes].map(([label, size]) => [label, (hits.get(label!) ?? 0) / size]));
  const estimate = mean([...shares.values()]);
  const pull = (label: Cell, isHit: boolean): number =>
    sizes.has(label) ? (Number(isHit) - shares.get(label)!) / sizes.get(label)! : 0;
  const values = perRow(truth.length, (i) => {
    const label = truth[i];
    const isHit = label === predicted[i];
    return (
      estimate +
      (((1 - weight) * pull(label, isHit) + weight * pull(predicted[i], isHit)) * truth.length) / sizes.size
    );
  });
  const usual = commonest(actual);
  const trials = actual.size ** 2 / sum([...actual.values()].map((rows) => 1 / rows));
  return { estimate, values, trials, restsOn: (row) => actual.size === 1 || truth[row] !== usual };
}

export const MEASURES: Record<ResultMetric, Measure> = {
  accuracy: ofLabels((truth, predicted) => ({
    ...meanOf(truth.length, (i) => Number(truth[i] === predicted[i])),
    trials: truth.length,
    isCount: true,
  })),
  balancedAccuracy: ofLabels((truth, predicted) => overClasses(truth, predicted, 0)),
  macroF1: ofLabels((truth, predicted) => overClasses(truth, predicted, 0.5)),
  precision: hitsAmong((_, predicted, positive) => predicted === positive),
  recall: hitsAmong((label, _, positive) => label === positive),
  specificity: hitsAmong((label, _, positive) => label !== positive),
  f1: ofLabels((truth, predicted, positive) => {
    const mentions: OfRow = (i) => Number(truth[i] === positive) + Number(predicted[i] === positive);
    return ratioOf(truth.length, (i) => (mentions(i) === 2 ? 2 : 0), mentions);
  }),
  rocAuc: ofScores(rocAucOf),
  averagePrecision: ofScores(averagePrecisionOf),
  brierScore: ofProbabilities(meanOf, (p) => (1 - p) ** 2),
  logLoss: ofProbabilities(meanLossOf, (p) => -Math.log(Math.max(p, Number.EPSILON))),
  meanAbsoluteError: ofErrors((truth, errorAt) => meanLossOf(truth.length, errorAt)),
  rootMeanSquaredError: ofErrors((truth, errorAt) => {
    const { estimate, values: squares } = meanOf(truth.length, (i) => errorAt(i) ** 2);
    const root = Math.sqrt(estimate);
    const values = squares.map((square) => root && (root + square / root) / 2);
    return { estimate: root, squares, values, reach: reachOfSquares(truth.length, errorAt) };
  }),
  medianAbsoluteError: ofErrors((truth, errorAt) => {
    const errors = perRow(truth.length, errorAt);
    const estimate = quantile(errors, 0.5);
    const values = errors.map((error) => Number(error <= estimate));
    return { estimate, values, medianOf: errors, trials: errors.length, isCount: true };
  }),
  meanAbsolutePercentageError: ofErrors((truth, errorAt) =>
    truth.includes(0) ? undefined : meanLossOf(truth.length, (i) => errorAt(i) / Math.abs(truth[i])),
  ),
  r2: ofErrors((truth, errorAt) => {
    if (truth.every((value) => value === truth[0])) return undefined;
    const centre = mean(truth);
    const spread: OfRow = (i) => (truth[i] - centre) ** 2;
    const { estimate, values } = ratioOf(truth.length, (i) => spread(i) - errorAt(i) ** 2, spread)!;
    return { estimate, values, reach: reachOfSquares(truth.length, errorAt) };
  }),
  mean: ({ areLosses }, { predicted: ratings }) =>
    ratings && (areLosses ? meanLossOf : meanOf)(ratings.length, (i) => ratings[i] as number),
};

const ERRORS: ResultMetric[] = [
  "meanAbsoluteError",
  "rootMeanSquaredError",
  "medianAbsoluteError",
  "meanAbsolutePercentageError",
];
export const LOSSES: ResultMetric[] = ["brierScore", "logLoss", ...ERRORS];
export const OF_SCORES: ResultMetric[] = ["rocAuc", "averagePrecision", "brierScore", "logLoss"];

/** The metrics that suit an exam, the usual one first. */
export function metricsFor({ kind, positive }: Exam): ResultMetric[] {
  if (kind === "quantities") return [...ERRORS, "r2"];
  if (kind !== "classes") return [kind === "ratings" ? "mean" : "accuracy"];
  if (positive === undefined) return ["accuracy", "balancedAccuracy", "macroF1"];
  return [
    "accuracy",
    "balancedAccuracy",
    "precision",
    "recall",
    "specificity",
    "f1",
    "macroF1",
    ...OF_SCORES,
  ];
}

/** The median, with each value weighed by one over its size. */
function leastRelativeError(truth: number[]): number {
  let rest = sum(truth.map((value) => 1 / Math.abs(value))) / 2;
  return Float64Array.from(truth)
    .sort()
    .find((value) => (rest -= 1 / Math.abs(value)) <= 0)!;
}

/** The baseline is chosen with the true values in view, so it is if anything too strong. */
export function baselineOf(exam: Exam, metric: ResultMetric): (Measured & { name: string }) | undefined {
  const { kind, truth, positive } = exam;
  if (kind === "marks" || kind === "ratings" || truth.every((value) => value === truth[0])) return undefined;
  const always = (name: string, guess: Cell) => {
    const guesses = truth.map(() => guess);
    return { name, ...MEASURES[metric](exam, { name, predicted: guesses, scores: guesses })! };
  };
  if (OF_SCORES.includes(metric)) {
    return always("给所有样本相同的得分", count(truth, (label) => label === positive) / truth.length);
  }
  switch (metric) {
    case "accuracy":
      return always(`总是预测最常见的${kind === "classes" ? "类别" : "答案"}`, commonest(tally(truth)));
    case "balancedAccuracy":
    case "macroF1": {
      const chance = 1 / tally(truth).size;
      return { name: "按各类的比例随机预测", ...meanOf(truth.length, () => chance) };
    }
    case "f1":
      return always("全部判为正类", positive!);
    case "meanAbsolutePercentageError":
      return truth.includes(0)
        ? undefined
        : always("总是预测误差最小的常数", leastRelativeError(truth as number[]));
    case "meanAbsoluteError":
    case "medianAbsoluteError":
      return always("总是预测中位数", quantile(truth as number[], 0.5));
    case "rootMeanSquaredError":
    case "r2":
      return always("总是预测平均数", mean(truth as number[]));
    default:
      return undefined;
  }
}
