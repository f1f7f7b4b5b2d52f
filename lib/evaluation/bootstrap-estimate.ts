import { checkDataset, subset } from "../core/dataset";
import { LIMITS } from "../core/errors";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { mean, range, std } from "../core/statistics";
import type { AnyDataset, AnyLearner } from "../core/loose-types";
import type { Dataset } from "../core/types";
import { bootstrap } from "../splitters/index";
import { checkLearner } from "./arguments";
import { accuracy } from "../metrics/accuracy";
import { meanSquaredError } from "../metrics/regression";
import { point632, point632Plus, relativeOverfitting } from "./point-632";
import { predictLabels } from "./predictions";
import { eachSplit } from "./each-split";
import { drawAsNeeded } from "./splits";
import { isRegression, taskOf, type TaskOption } from "./task";

const WHERE = "bootstrapEstimate";

export interface BootstrapEstimateOptions extends TaskOption {
  /** How many bootstrap samples to draw. Default 200. */
  nSplits?: number;
  /** The seed of the draws. */
  randomState?: number;
}

/** Every figure is an error, so smaller is better. */
export interface BootstrapEstimate {
  kind: "bootstrapEstimate";
  metric: "errorRate" | "meanSquaredError";
  /** Each model scored on all the rows, most of which it was fitted on. Optimistic. */
  naive: number;
  /** Each row scored by the models that did not see it, then averaged over rows. Pessimistic. */
  outOfBag: number;
  /** 0.368 × `apparent` + 0.632 × `outOfBag`. Optimistic for a learner that overfits badly. */
  point632: number;
  /** As `point632`, with more weight on `outOfBag` the more the learner overfits. */
  point632Plus: number;
  /** The training error of the model fitted on all the rows. */
  apparent: number;
  /** That model's error if the labels had nothing to do with the rows. */
  noInformation: number;
  /** From 0, no overfitting, to 1, where the out-of-bag error is as bad as `noInformation`. */
  relativeOverfitting: number;
  /** Each round's error on its own out-of-bag rows. */
  roundErrors: number[];
  /** Rounds left out because they drew every row, leaving none to test on. */
  nSkipped: number;
}

/** The error rate over all pairings of a label with a prediction: Σ p(1 − q) over the classes. */
function noInformationRate<Label>(y: Label[], predicted: Label[]): number {
  const timesPredicted = new Map<Label, number>();
  for (const label of predicted) timesPredicted.set(label, (timesPredicted.get(label) ?? 0) + 1);
  return mean(y.map((label) => 1 - (timesPredicted.get(label) ?? 0) / y.length));
}

/** The mean squared error over all pairings of a label with a prediction. */
function noInformationSquaredError(y: number[], predicted: number[]): number {
  return std(y) ** 2 + std(predicted) ** 2 + (mean(y) - mean(predicted)) ** 2;
}

/**
 * Four bootstrap estimates of a learner's error on new rows: naive, out-of-bag, .632 and .632+ (Efron and
 * Tibshirani 1997). The error is the error rate, or the mean squared error for a regressor. It fits one
 * model for each round, and one on all the rows.
 *
 * @example
 * const tree = decisionTree({ randomState: 0 });
 * const { outOfBag, point632Plus } = await bootstrapEstimate(tree, loadIris(), { nSplits: 200, randomState: 0 });
 */
export async function bootstrapEstimate<Row, Label>(
  learner: AnyLearner,
  data: AnyDataset<Row, Label>,
  options: BootstrapEstimateOptions = {},
): Promise<BootstrapEstimate> {
  checkLearner(WHERE, learner);
  checkDataset(WHERE, data);
  checkOptions(WHERE, options, ["nSplits", "randomState", "task"]);
  const { nSplits = 200, randomState } = options;
  checkInteger(WHERE, "nSplits", nSplits, 1, LIMITS.splits);
  checkSeed(WHERE, randomState);
  const { X, y } = data as Dataset<Row, Label>;
  const regression = isRegression(WHERE, taskOf(WHERE, options.task, [learner], y), "kind of error");
  const splits = await drawAsNeeded(WHERE, bootstrap({ nSplits, randomState }), data);

  const rows = range(y.length);
  const numbers = (labels: Label[]): number[] => labels as number[];
  const loss = (truth: Label, guess: Label): number =>
    regression ? (Number(truth) - Number(guess)) ** 2 : Number(truth !== guess);
  const error = (predicted: Label[]): number =>
    regression ? meanSquaredError(numbers(y), numbers(predicted)) : 1 - accuracy(y, predicted);

  const onAllRows = await learner.fit(subset(data, rows));
  const fitted = await predictLabels<Label>(WHERE, onAllRows, X.slice());
  const apparent = error(fitted);
  const noInformation = regression
    ? noInformationSquaredError(numbers(y), numbers(fitted))
    : noInformationRate(y, fitted);

  const lossWhenOut = new Float64Array(y.length);
  const timesOut = new Int32Array(y.length);
  const errorsOnAll: number[] = [];
  const roundErrors: number[] = [];
  for await (const { split, batched } of eachSplit(learner, data, splits, "自助采样")) {
    const model = batched ?? (await learner.fit(subset(data, split.train)));
    const predicted = await predictLabels<Label>(WHERE, model, X.slice());
    errorsOnAll.push(error(predicted));
    const losses = split.test.map((row) => loss(y[row], predicted[row]));
    roundErrors.push(mean(losses));
    split.test.forEach((row, i) => {
      lossWhenOut[row] += losses[i];
      timesOut[row]++;
    });
  }

  const outOfBag = mean(
    rows.filter((row) => timesOut[row] > 0).map((row) => lossWhenOut[row] / timesOut[row]),
  );
  const errors = { apparent, outOfBag, noInformation };
  return {
    kind: "bootstrapEstimate",
    metric: regression ? "meanSquaredError" : "errorRate",
    naive: mean(errorsOnAll),
    outOfBag,
    point632: point632(errors),
    point632Plus: point632Plus(errors),
    apparent,
    noInformation,
    relativeOverfitting: relativeOverfitting(errors),
    roundErrors,
    nSkipped: splits.nSkipped,
  };
}
