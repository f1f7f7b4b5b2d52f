import { checkDataset } from "../core/dataset";
import { checkChoice } from "../core/options";
import type { AnyDataset, AnyLearner, AnySplitter, Awaitable } from "../core/loose-types";
import type { Dataset } from "../core/types";
import { checkCvOptions, checkLearner, namedMetrics, resolveScoring, resolveSplitter } from "./arguments";
import type { Outcome } from "../metrics/call-metric";
import type { Metric, Scoring } from "../metrics/metric";
import { type Run, runSplits } from "./run-splits";
import { makeScorer } from "./scorer";
import { drawAsNeeded } from "./splits";
import { type MetricScores, summarize, warnOfUndefined } from "./summary";
import { withTask } from "./task";

const WHERE = "crossValidate";

export interface CrossValidateOptions<
  Label,
  Score extends number | undefined = number | undefined,
  Metrics = Scoring<Label, Score>,
> {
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

interface SplitSizes {
  /** Splits left out of `scores` because they had no test rows, as a bootstrap's may. */
  nSkipped: number;
  /** The mean number of rows on each side of a split. */
  trainSize: number;
  testSize: number;
}

export interface CrossValidation<Score extends number | undefined = number>
  extends MetricScores<Score>, SplitSizes {
  kind: "crossValidation";
}

/** Several metrics of the same models, each under the name that `scoring` gave it. */
export interface MultiMetricCrossValidation<Metrics = Record<string, Metric>> extends SplitSizes {
  kind: "multiMetricCrossValidation";
  metrics: { [Name in keyof Metrics]: MetricScores<ScoreOf<Metrics[Name]>> };
}

type OneOrSeveral<Label, Score extends number | undefined> =
  Scoring<Label, Score> | Record<string, Scoring<Label>>;
type ScoreOf<Fn> = Fn extends (...args: never[]) => Awaitable<number> ? number : number | undefined;
/** A function has a `name`, which tells one metric from several. */
type ResultOf<Metrics> = [Extract<Metrics, { name: string }>] extends [never]
  ? MultiMetricCrossValidation<Metrics>
  : CrossValidation<ScoreOf<Extract<Metrics, (...args: never[]) => unknown>> | number>;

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
  checkCvOptions(WHERE, options, ["cv", "scoring", "returnTrainScore"]);
  checkLearner(WHERE, learner);
  checkDataset(WHERE, data);
  const { cv, scoring, returnTrainScore = false } = options;
  checkChoice(WHERE, "returnTrainScore", returnTrainScore, [true, false]);
  const named = namedMetrics(WHERE, scoring);
  const chosen = named ? Object.values(named) : scoring && [scoring];

  const job = { learners: [learner], data: data as Dataset, cv, metrics: chosen };
  return withTask(WHERE, job, async (data, task) => {
    const splitter = resolveSplitter(WHERE, cv, task.name);
    const metrics = (chosen || [scoring]).map((one) => resolveScoring(WHERE, one, task.name));
    const splits = await drawAsNeeded(WHERE, splitter, data);
    const { results, ...sizes } = await scoreSplits(
      WHERE,
      { learner, data, splits, task },
      metrics,
      returnTrainScore,
    );
    if (!named) return { kind: "crossValidation", ...results[0], ...sizes };
    const byName = Object.fromEntries(Object.keys(named).map((name, m) => [name, results[m]]));
    return { kind: "multiMetricCrossValidation", metrics: byName, ...sizes };
  }) as Promise<ResultOf<Metrics>>;
}

/** Cross-validation itself. The functions built on it call this, so that errors carry their own name. */
export async function scoreSplits<Row, Label>(
  where: string,
  run: Run<Row, Label>,
  metrics: Scoring<Label>[],
  returnTrainScore = false,
): Promise<SplitSizes & { results: MetricScores<number | undefined>[] }> {
  const score = makeScorer(where, metrics, run.data);
  const onTest: Outcome[][] = [];
  const onTrain: Outcome[][] = [];
  let [trainRows, testRows] = [0, 0];

  for await (const { split, model } of runSplits(where, "交叉验证", run)) {
    onTest.push(await score(model, split.test));
    if (returnTrainScore) onTrain.push(await score(model, split.train));
    trainRows += split.train.length;
    testRows += split.test.length;
  }

  const results = metrics.map((metric, m) => {
    const column = (bySplit: Outcome[][]): Outcome[] => bySplit.map((outcomes) => outcomes[m]);
    const result = summarize(metric, column(onTest), column(onTrain));
    warnOfUndefined(where, run.data, result, metric.needs);
    return result;
  });
  const { nSkipped } = run.splits;
  return { results, nSkipped, trainSize: trainRows / onTest.length, testSize: testRows / onTest.length };
}
