import { checkDataset, subset } from "../core/dataset";
import type { AnyDataset, AnyLearner, AnySplitter } from "../core/loose-types";
import { checkChoice } from "../core/options";
import type { Dataset } from "../core/types";
import type { Scoring } from "../metrics/metric";
import { checkCvOptions, checkLearner, namedMetrics } from "./arguments";
import { eachSplit } from "./each-split";
import { predict } from "./predictions";
import { classesFor, type Score, score } from "./score";
import { drawAsNeeded, type Splits } from "./splits";
import { type MetricScores, type OneOrSeveral, type ResultOf, type SplitSizes, summarize } from "./summary";
import { metricFor, splitterFor, taskOf, type TaskOption } from "./task";

const WHERE = "crossValidate";

export interface CrossValidateOptions<
  Label,
  Score extends number | undefined = number | undefined,
  Metrics = Scoring<Label, Score>,
> extends TaskOption {
  /** A splitter, or a number of unshuffled folds (stratified, unless it is a regression). Default 5. */
  cv?: AnySplitter | number;
  /**
   * Any function of (yTrue, yPred), or several by name: `{ accuracy, auc: rocAuc }`. Default `accuracy`, or
   * `r2` for a regressor.
   */
  scoring?: Metrics;
  /** Also scores each model on its own training rows. Default false. */
  returnTrainScore?: boolean;
}

/**
 * Estimates how well `learner` does on new rows: for each split, fits it on the training rows alone (every
 * step of it, if it is a pipeline) and scores it on the test rows. A score that is undefined on a fold, as
 * R² is on one row, stays undefined and draws a warning; it never counts as 0.
 *
 * @example
 * const cv = kFold({ nSplits: 10, shuffle: true, randomState: 7 });
 * const { scores, mean, std } = await crossValidate(decisionTree({ randomState: 3 }), loadIris(), { cv });
 * const { metrics } = await crossValidate(kNeighbors(), loadIris(), { scoring: { accuracy, auc: rocAuc } });
 * metrics.auc.mean;
 */
export async function crossValidate<
  Row,
  Label,
  Score extends number | undefined = number,
  Metrics extends OneOrSeveral<Label, number | undefined> = OneOrSeveral<Label, Score>,
>(
  learner: AnyLearner,
  data: AnyDataset<Row, Label>,
  options: CrossValidateOptions<Label, Score, Metrics> = {},
): Promise<ResultOf<Metrics>> {
  checkCvOptions(WHERE, options, ["cv", "scoring", "task", "returnTrainScore"]);
  checkLearner(WHERE, learner);
  checkDataset(WHERE, data);
  const { cv, scoring, returnTrainScore = false } = options;
  checkChoice(WHERE, "returnTrainScore", returnTrainScore, [true, false]);
  const task = taskOf(WHERE, options.task, [learner], data.y);
  const named = namedMetrics(WHERE, scoring);
  const chosen = named ? Object.values(named) : [scoring];
  const metrics = await Promise.all(chosen.map((one) => metricFor(WHERE, task, one, data.y)));

  const splits = await drawAsNeeded(WHERE, splitterFor(WHERE, task, cv), data);
  const { results, ...sizes } = await scoreSplits(WHERE, learner, data, splits, metrics, returnTrainScore);

  if (!named) return { kind: "crossValidation", ...results[0], ...sizes } as ResultOf<Metrics>;
  const byName = Object.fromEntries(Object.keys(named).map((name, m) => [name, results[m]]));
  return { kind: "multiMetricCrossValidation", metrics: byName, ...sizes } as ResultOf<Metrics>;
}

/** Cross-validation itself. `gridSearch` and `compareModels` run it for each learner, under their own names. */
export async function scoreSplits(
  where: string,
  learner: AnyLearner,
  data: Dataset,
  splits: Splits,
  metrics: Scoring<unknown>[],
  returnTrainScore = false,
): Promise<SplitSizes & { results: MetricScores<Score>[] }> {
  const classes = classesFor(where, metrics, data.y);
  const onTest: Score[][] = [];
  const onTrain: Score[][] = [];
  let [trainRows, testRows] = [0, 0];

  for await (const { split, batched } of eachSplit(learner, data, splits)) {
    // 1. Split.
    const { train, test } = split;
    // 2. Fit, on the training rows alone. Some learners have done so already, for many splits at once.
    const model = batched ?? (await learner.fit(subset(data, train)));
    // 3. Predict the test rows.
    const { X, y } = subset(data, test);
    const predictions = await predict(where, model, X, metrics, classes);
    // 4. Score.
    onTest.push(await score(where, metrics, y, predictions));

    if (returnTrainScore) {
      const seen = subset(data, train);
      onTrain.push(
        await score(where, metrics, seen.y, await predict(where, model, seen.X, metrics, classes)),
      );
    }
    trainRows += train.length;
    testRows += test.length;
  }

  // 5. Average each metric over the splits.
  const column = (bySplit: Score[][], m: number) => bySplit.map((scores) => scores[m]);
  return {
    results: metrics.map((metric, m) => summarize(where, metric, column(onTest, m), column(onTrain, m))),
    nSkipped: splits.nSkipped,
    trainSize: trainRows / onTest.length,
    testSize: testRows / onTest.length,
  };
}
