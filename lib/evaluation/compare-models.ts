import { checkDataset } from "../core/dataset";
import { InputError, warn } from "../core/errors";
import { mean } from "../core/statistics";
import type { Dataset, Learner, Model, Splitter } from "../core/types";
import { asOneEvaluation } from "../core/warn-once";
import { checkCvOptions, checkLearner, hasMethod, resolveScoring, resolveSplitter } from "./arguments";
import { scoreSplits } from "./cross-validate";
import { checkClassPair, type Scoring } from "./metrics/metric";
import { predictLabels } from "./run-splits";
import { correctedTTest, mcNemarPValue, type TTest } from "./significance";
import { checkConfidenceLevel } from "./wilson-interval";

const WHERE = "compareModels";

interface Comparison {
  kind: "comparison";
  metric: string;
  scoreA: number;
  scoreB: number;
  /** `scoreA − scoreB`. */
  difference: number;
  /** The chance of a difference at least this large, either way, if the two were equally good. */
  pValue: number;
}

export interface McNemarComparison extends Comparison {
  test: "mcnemar";
  /** The test rows, by which of the two models got them right. */
  bothRight: number;
  onlyA: number;
  onlyB: number;
  bothWrong: number;
}

export interface CorrectedTComparison extends Comparison, TTest {
  test: "correctedT";
  /** A's score minus B's, on each split where both have one. */
  differences: number[];
  confidenceLevel: number;
}

export interface CompareModelsOptions<Label> {
  /** As in `crossValidate`. Repeated k-fold is the usual choice. */
  cv?: Splitter | number;
  /** Any function of (yTrue, yPred). Default `accuracy`, or `r2` for regressors. */
  scoring?: Scoring<Label>;
  /** Of the interval for the difference. Default 0.95. */
  confidenceLevel?: number;
}

/**
 * Is learner A better than learner B? Cross-validates both on the same splits, and applies the corrected
 * resampled t-test to the differences. A large p-value means "can't tell", not "equally good".
 *
 * @example
 * const cv = repeatedStratifiedKFold({ nSplits: 10, nRepeats: 10, randomState: 0 });
 * const { difference, pValue } = await compareModels(kNeighbors(), decisionTree({ randomState: 0 }), loadIris(), { cv });
 */
export function compareModels<Row, Label>(
  a: Learner<Row, Label>,
  b: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  options?: CompareModelsOptions<Label>,
): Promise<CorrectedTComparison>;
/**
 * Is fitted classifier A more accurate than B? McNemar's exact test, on test rows that neither has seen.
 *
 * @example
 * const { train, test } = trainTestSplit(loadIris(), { randomState: 0 });
 * const { pValue } = await compareModels(await kNeighbors().fit(train), await majorityClass().fit(train), test);
 */
export function compareModels<Row, Label>(
  a: Model<Row, Label>,
  b: Model<Row, Label>,
  test: Dataset<Row, Label>,
): Promise<McNemarComparison>;
export async function compareModels<Row, Label>(
  a: Learner<Row, Label> | Model<Row, Label>,
  b: Learner<Row, Label> | Model<Row, Label>,
  data: Dataset<Row, Label>,
  options: CompareModelsOptions<Label> = {},
): Promise<McNemarComparison | CorrectedTComparison> {
  const isModel = (value: unknown): value is Model<Row, Label> => hasMethod(value, "predict");
  if (!isModel(a)) checkLearner(WHERE, a, "the first argument");
  if (!isModel(b)) checkLearner(WHERE, b, "the second argument");
  checkDataset(WHERE, data);
  checkCvOptions(WHERE, options, ["cv", "scoring", "confidenceLevel"]);
  if (!isModel(a) && !isModel(b))
    return asOneEvaluation(data, (data) => compareLearners(a, b, data, options));
  if (!isModel(a) || !isModel(b)) {
    throw new InputError(WHERE, "one is a learner and the other a fitted model. Give two of the same kind.");
  }
  const [option] = Object.keys(options);
  if (option) {
    throw new InputError(
      WHERE,
      `fitted models are compared by accuracy on one test set. Leave out ${option}, or give learners.`,
    );
  }
  return compareFitted(a, b, data);
}

async function compareFitted<Row, Label>(
  a: Model<Row, Label>,
  b: Model<Row, Label>,
  { X, y, groups }: Dataset<Row, Label>,
): Promise<McNemarComparison> {
  const [byA, byB] = [await predictLabels(WHERE, a, X), await predictLabels(WHERE, b, X)];
  checkClassPair(WHERE, y, byA);
  checkClassPair(WHERE, y, byB);
  if (groups && new Set(groups).size < groups.length) {
    warn(
      WHERE,
      "McNemar's test takes the rows to be independent, but they have groups, so pValue may be too small. Compare the learners with groupKFold().",
    );
  }
  const count = (aRight: boolean, bRight: boolean): number =>
    y.filter((label, i) => (byA[i] === label) === aRight && (byB[i] === label) === bRight).length;
  const [bothRight, onlyA, onlyB] = [count(true, true), count(true, false), count(false, true)];
  return {
    kind: "comparison",
    test: "mcnemar",
    metric: "accuracy",
    scoreA: (bothRight + onlyA) / y.length,
    scoreB: (bothRight + onlyB) / y.length,
    difference: (onlyA - onlyB) / y.length,
    pValue: mcNemarPValue(onlyA, onlyB),
    bothRight,
    onlyA,
    onlyB,
    bothWrong: count(false, false),
  };
}

async function compareLearners<Row, Label>(
  a: Learner<Row, Label>,
  b: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  { cv: given, scoring, confidenceLevel = 0.95 }: CompareModelsOptions<Label>,
): Promise<CorrectedTComparison> {
  checkConfidenceLevel(WHERE, confidenceLevel);
  if (a.task && b.task && a.task !== b.task) {
    throw new InputError(
      WHERE,
      `the first learner is for ${a.task} and the second for ${b.task}. Compare like with like.`,
    );
  }
  const task = a.task ?? b.task;
  const shared = { cv: resolveSplitter(WHERE, given, task), scoring: resolveScoring(WHERE, scoring, task) };
  const first = await scoreSplits(WHERE, a, data, shared);
  const second = await scoreSplits(WHERE, b, data, shared);
  const pairs = first.scores.flatMap((scoreA, i) => {
    const scoreB = second.scores[i];
    return scoreA === undefined || scoreB === undefined ? [] : [{ scoreA, scoreB }];
  });
  if (pairs.length < 2) {
    throw new InputError(
      WHERE,
      `the t-test needs both scores on at least 2 splits, but it has ${pairs.length}. ` +
        "Use repeatedKFold(), or for one test set give it the fitted models.",
    );
  }
  const differences = pairs.map(({ scoreA, scoreB }) => scoreA - scoreB);
  return {
    kind: "comparison",
    test: "correctedT",
    metric: first.metric,
    scoreA: mean(pairs.map(({ scoreA }) => scoreA)),
    scoreB: mean(pairs.map(({ scoreB }) => scoreB)),
    ...correctedTTest(differences, first.testSize / first.trainSize, confidenceLevel),
    confidenceLevel,
    differences,
  };
}
