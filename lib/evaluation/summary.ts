/** What a cross-validation gives. */
import { warn } from "../core/errors";
import type { Awaitable } from "../core/loose-types";
import { mean, std } from "../core/statistics";
import { type Metric, metricName, type Scoring } from "../metrics/metric";

/** One metric's scores on all the splits. */
export interface MetricScores<Score extends number | undefined = number> {
  /** The name of the scoring function. */
  metric: string;
  /** One score for each split; undefined where the metric has no value. */
  scores: Score[];
  /** The mean of the scores that have a value; undefined if none has. */
  mean: Score;
  /** Their population standard deviation. It describes the folds; it is not the uncertainty of the mean. */
  std: Score;
  /** The number of splits on which the metric has no value. */
  nUndefined: number;
  /** With `returnTrainScore`, each model's score on its own training rows. */
  trainScores?: Score[];
}

export interface SplitSizes {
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

export type OneOrSeveral<Label, Score extends number | undefined> =
  Scoring<Label, Score> | Record<string, Scoring<Label>>;
type ScoreOf<Fn> = Fn extends (...args: never[]) => Awaitable<number> ? number : number | undefined;
/** A function has a `name`, which tells one metric from several. */
export type ResultOf<Metrics> = [Extract<Metrics, { name: string }>] extends [never]
  ? MultiMetricCrossValidation<Metrics>
  : CrossValidation<ScoreOf<Extract<Metrics, (...args: never[]) => unknown>> | number>;

/** Sums up a metric's scores. If it has no value on some splits, a warning says what to do. */
export function summarize(
  where: string,
  scoring: Scoring<unknown>,
  scores: (number | undefined)[],
  trainScores: (number | undefined)[],
): MetricScores<number | undefined> {
  const metric = metricName(scoring);
  const defined = scores.filter((score) => score !== undefined);
  const nUndefined = scores.length - defined.length;
  if (nUndefined > 0) {
    const effect =
      defined.length === 0
        ? "There is no mean."
        : `The mean covers only the other ${defined.length}, and may be biased.`;
    const method = scoring.needs === "probabilities" ? ', method: "predictProba"' : "";
    const problem =
      `${metric} is undefined on ${nUndefined} of ${scores.length} splits. ${effect} Pool the out-of-fold predictions ` +
      `with crossValPredict(learner, data, { cv${method} }) and score them once, or use larger or stratified folds.`;
    warn(where, problem, `${where}: undefined ${metric}`);
  }
  return {
    metric,
    scores,
    mean: defined.length > 0 ? mean(defined) : undefined,
    std: defined.length > 0 ? std(defined) : undefined,
    nUndefined,
    ...(trainScores.length > 0 && { trainScores }),
  };
}
