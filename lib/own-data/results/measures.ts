/** Each metric that an exam can have, and the best that a guess which ignores the input can do by it. */
import { mean, quantile, sum } from "../../core/statistics";
import type { Cell } from "../read/frame-columns";
import type { Entry, Exam } from "./exam";
import { meanOf, type Measured, ratioOf } from "./measured";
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
const ofProbabilities = (loss: (p: number) => number): Measure =>
  ofScores((isPositive, scores) =>
    areProbabilities(scores) ? meanOf(scores.map((p, i) => loss(isPositive[i] ? p : 1 - p))) : undefined,
  );

const errorsOf = (truth: Cell[], predicted: Cell[]): number[] =>
  truth.map((value, i) => Number(predicted[i]) - Number(value));

/** The share of right answers among some of the rows. */
const hitsAmong = (counts: (label: Cell, predicted: Cell, positive?: Cell) => boolean): Measure =>
  ofLabels((truth, predicted, positive) => {
    const among = truth.map((label, i) => Number(counts(label, predicted[i], positive)));
    const share = ratioOf(
      truth.map((label, i) => (label === predicted[i] ? among[i] : 0)),
      among,
    );
    return share && { ...share, trials: sum(among), isCount: true };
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
  const values = truth.map((label, i) => {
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
    ...meanOf(truth.map((label, i) => Number(label === predicted[i]))),
    trials: truth.length,
    isCount: true,
  })),
  balancedAccuracy: ofLabels((truth, predicted) => overClasses(truth, predicted, 0)),
  macroF1: ofLabels((truth, predicted) => overClasses(truth, predicted, 0.5)),
  precision: hitsAmong((_, predicted, positive) => predicted === positive),
  recall: hitsAmong((label, _, positive) => label === positive),
  specificity: hitsAmong((label, _, positive) => label !== positive),
  f1: ofLabels((truth, predicted, positive) => {
    const mentions = truth.map((label, i) => Number(label === positive) + Number(predicted[i] === positive));
    const f1 = ratioOf(
      mentions.map((times) => (times === 2 ? 2 : 0)),
      mentions,
    );
    return f1 && { ...f1, trials: sum(mentions) };
  }),
  rocAuc: ofScores(rocAucOf),
  averagePrecision: ofScores(averagePrecisionOf),
  brierScore: ofProbabilities((p) => (1 - p) ** 2),
  logLoss: ofProbabilities((p) => -Math.log(Math.max(p, Number.EPSILON))),
  meanAbsoluteError: ofLabels((truth, predicted) => meanOf(errorsOf(truth, predicted).map(Math.abs))),
  rootMeanSquaredError: ofLabels((truth, predicted) => {
    const squares = errorsOf(truth, predicted).map((error) => error ** 2);
    const root = Math.sqrt(mean(squares));
    return {
      estimate: root,
      squares,
      values: squares.map((square) => (root === 0 ? 0 : (root + square / root) / 2)),
    };
  }),
  medianAbsoluteError: ofLabels((truth, predicted) => {
    const sizes = errorsOf(truth, predicted).map(Math.abs);
    const estimate = quantile(sizes, 0.5);
    const values = sizes.map((size) => Number(size <= estimate));
    return { estimate, values, medianOf: sizes, trials: sizes.length, isCount: true };
  }),
  meanAbsolutePercentageError: ofLabels((truth, predicted) =>
    truth.includes(0)
      ? undefined
      : meanOf(errorsOf(truth, predicted).map((error, i) => Math.abs(error / Number(truth[i])))),
  ),
  r2: ofLabels((truth, predicted) => {
    if (truth.every((value) => value === truth[0])) return undefined;
    const centre = mean(truth as number[]);
    const spreads = (truth as number[]).map((value) => (value - centre) ** 2);
    const explained = errorsOf(truth, predicted).map((error, i) => spreads[i] - error ** 2);
    return { ...ratioOf(explained, spreads)!, restsOn: undefined };
  }),
  mean: ofLabels((_, ratings) => meanOf(ratings as number[])),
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
      return always(`总是猜最常见的${kind === "classes" ? "类别" : "答案"}`, commonest(tally(truth)));
    case "balancedAccuracy":
    case "macroF1":
      return { name: "按各类的比例乱猜", ...meanOf(new Array(truth.length).fill(1 / tally(truth).size)) };
    case "f1":
      return always("全部判为正类", positive!);
    case "meanAbsolutePercentageError":
      return truth.includes(0)
        ? undefined
        : always("总是猜使它最小的那个数", leastRelativeError(truth as number[]));
    case "meanAbsoluteError":
    case "medianAbsoluteError":
      return always("总是猜中位数", quantile(truth as number[], 0.5));
    case "rootMeanSquaredError":
    case "r2":
      return always("总是猜平均数", mean(truth as number[]));
    default:
      return undefined;
  }
}
