import { checkDataset } from "../core/dataset";
import { checkChoice } from "../core/options";
import { mean, std } from "../core/statistics";
import type { Dataset, Learner, Splitter } from "../core/types";
import { asOneEvaluation, warnOnce } from "../core/warn-once";
import { checkCvOptions, checkLearner, resolveScoring, resolveSplitter } from "./arguments";
import type { Scoring } from "./metrics/metric";
import { runSplits } from "./run-splits";
import { makeScorer, metricName } from "./scorer";

export interface CrossValidateOptions<Label, Score extends number | undefined = number | undefined> {
  /** A splitter, or a number of unshuffled folds (stratified, unless it is a regression). Default 5. */
  cv?: Splitter | number;
  /** Any function of (yTrue, yPred). Default `accuracy`, or `r2` for a regressor. */
  scoring?: Scoring<Label, Score>;
  /** Also scores each model on its own training rows. Default false. */
  returnTrainScore?: boolean;
}

export interface CrossValidation<Score extends number | undefined = number> {
  kind: "crossValidation";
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
  /** Splits left out of `scores` because they had no test rows, as a bootstrap's may. */
  nSkipped: number;
  /** The mean number of rows on each side of a split. */
  trainSize: number;
  testSize: number;
  /** With `returnTrainScore`, each model's score on its own training rows. */
  trainScores?: Score[];
}

/**
 * Estimates how well `learner` does on new rows: for each split, fits it on the training rows alone (every
 * step of it, if it is a pipeline) and scores it on the test rows. A score that is undefined on a fold, as
 * R² is on one row, stays undefined and draws a warning; it never counts as 0.
 *
 * @example
 * const cv = kFold({ nSplits: 10, shuffle: true, randomState: 7 });
 * const { scores, mean, std } = await crossValidate(decisionTree({ randomState: 3 }), loadIris(), { cv });
 */
export async function crossValidate<Row, Label, Score extends number | undefined = number>(
  learner: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  options: CrossValidateOptions<Label, Score> = {},
): Promise<CrossValidation<Score>> {
  checkCvOptions("crossValidate", options, ["cv", "scoring", "returnTrainScore"]);
  checkLearner("crossValidate", learner);
  checkDataset("crossValidate", data);
  return (await asOneEvaluation(data, (data) =>
    scoreSplits("crossValidate", learner, data, options),
  )) as CrossValidation<Score>;
}

/** `crossValidate` for the functions built on it, whose errors carry their own name. */
export async function scoreSplits<Row, Label>(
  where: string,
  learner: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  options: CrossValidateOptions<Label>,
): Promise<CrossValidation<number | undefined>> {
  const { returnTrainScore = false } = options;
  checkChoice(where, "returnTrainScore", returnTrainScore, [true, false]);
  const cv = resolveSplitter(where, options.cv, learner.task);
  const scoring = resolveScoring(where, options.scoring, learner.task);
  const scorer = makeScorer(where, scoring, data.y);

  const scores: (number | undefined)[] = [];
  const trainScores: (number | undefined)[] = [];
  const causes = new Set<string>();
  let [trainRows, testRows] = [0, 0];
  const job = { label: "交叉验证", learner, data, cv };
  const { nSkipped } = await runSplits(where, job, async ({ split, model }) => {
    const { score, cause } = await scorer(model, split.test);
    scores.push(score);
    if (cause) causes.add(cause);
    if (returnTrainScore) trainScores.push((await scorer(model, split.train)).score);
    trainRows += split.train.length;
    testRows += split.test.length;
  });

  const defined = scores.filter((score) => score !== undefined);
  const result: CrossValidation<number | undefined> = {
    kind: "crossValidation",
    metric: metricName(scoring),
    scores,
    mean: defined.length > 0 ? mean(defined) : undefined,
    std: defined.length > 0 ? std(defined) : undefined,
    nUndefined: scores.length - defined.length,
    ...(causes.size > 0 && { undefinedCause: [...causes].slice(0, 3).join(", or ") }),
    nSkipped,
    trainSize: trainRows / scores.length,
    testSize: testRows / scores.length,
    ...(returnTrainScore && { trainScores }),
  };
  if (result.nUndefined > 0) warnOfUndefined(where, data, result, scoring.needs === "probabilities");
  return result;
}

function warnOfUndefined(
  where: string,
  data: Dataset,
  result: CrossValidation<number | undefined>,
  proba: boolean,
): void {
  const { metric, scores, nUndefined, undefinedCause } = result;
  const rest = scores.length - nUndefined;
  const effect =
    rest === 0 ? "There is no mean." : `The mean covers only the other ${rest}, and may be biased.`;
  const method = proba ? ', method: "predictProba"' : "";
  warnOnce(
    data,
    `undefined ${metric}`,
    where,
    `${metric} is undefined on ${nUndefined} of ${scores.length} splits, because ${undefinedCause}. ${effect} ` +
      `Pool the out-of-fold predictions with crossValPredict(learner, data, { cv${method} }) and score them ` +
      "once, or use larger or stratified folds.",
  );
}
