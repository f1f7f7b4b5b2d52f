import { mean, std } from "../core/statistics";
import type { Dataset } from "../core/types";
import { warnOnce } from "../core/warn-once";
import type { Outcome } from "../metrics/call-metric";
import type { Scoring } from "../metrics/metric";
import { metricName } from "./scorer";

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
  /** Why it has none, if it has none somewhere. */
  undefinedCause?: string;
  /** With `returnTrainScore`, each model's score on its own training rows. */
  trainScores?: Score[];
}

/** Sums up a metric's outcomes on the test rows of each split, and on the training rows if there are any. */
export function summarize<Label>(
  scoring: Scoring<Label>,
  onTest: Outcome[],
  onTrain: Outcome[],
): MetricScores<number | undefined> {
  const scores = onTest.map(({ score }) => score);
  const defined = scores.filter((score) => score !== undefined);
  const causes = new Set(onTest.flatMap(({ cause }) => cause ?? []));
  return {
    metric: metricName(scoring),
    scores,
    mean: defined.length > 0 ? mean(defined) : undefined,
    std: defined.length > 0 ? std(defined) : undefined,
    nUndefined: scores.length - defined.length,
    ...(causes.size > 0 && { undefinedCause: [...causes].slice(0, 3).join(", or ") }),
    ...(onTrain.length > 0 && { trainScores: onTrain.map(({ score }) => score) }),
  };
}

/** Warns if the metric has no value on some splits, and says why and what to do. */
export function warnOfUndefined(
  where: string,
  data: Dataset,
  { metric, scores, nUndefined, undefinedCause }: MetricScores<number | undefined>,
  needs: string | undefined,
): void {
  if (nUndefined === 0) return;
  const rest = scores.length - nUndefined;
  const effect =
    rest === 0 ? "There is no mean." : `The mean covers only the other ${rest}, and may be biased.`;
  const method = needs === "probabilities" ? ', method: "predictProba"' : "";
  warnOnce(
    data,
    `undefined ${metric}`,
    where,
    `${metric} is undefined on ${nUndefined} of ${scores.length} splits, because ${undefinedCause}. ${effect} ` +
      `Pool the out-of-fold predictions with crossValPredict(learner, data, { cv${method} }) and score them ` +
      "once, or use larger or stratified folds.",
  );
}
