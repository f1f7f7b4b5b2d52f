import { checkDataset } from "../core/dataset";
import { InputError } from "../core/errors";
import { checkChoice, checkSeed } from "../core/options";
import { freshSeed } from "../core/random";
import { mean } from "../core/statistics";
import type { AnyDataset, AnyLearner, AnyModel, AnySplitter } from "../core/loose-types";
import type { Dataset } from "../core/types";
import { checkCvOptions, checkLearner, hasMethod } from "../evaluation/arguments";
import { scoreSplits } from "../evaluation/cross-validate";
import { predictLabels } from "../evaluation/predictions";
import { drawOnce } from "../evaluation/splits";
import { metricFor, splitterFor, taskOf, type TaskOption } from "../evaluation/task";
import { checkClassPair, type Scoring } from "../metrics/metric";
import { comparePredictions, type PredictionComparison } from "./compare-predictions";
import { fiveByTwoSplitter, fiveByTwoTest } from "./five-by-two";
import { checkConfidenceLevel } from "./interval";
import { pairedTTest, type TTest } from "./paired-t-test";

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

export interface McNemarComparison extends PredictionComparison {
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

export interface FiveByTwoComparison extends Comparison {
  test: "5x2cv";
  /** A's score minus B's, on the two halves of each of the five rounds. `difference` is their mean. */
  differences: number[];
  /** The first of `differences`, over their spread within rounds. */
  t: number;
  degreesOfFreedom: number;
}

export interface FiveByTwoOptions<Label> extends TaskOption {
  method: "5x2cv";
  /** Any function of (yTrue, yPred). Default `accuracy`, or `r2` for regressors. */
  scoring?: Scoring<Label>;
  /** The seed of the five halvings. */
  randomState?: number;
}

type AnyOptions<Label> = Omit<CompareModelsOptions<Label>, "method"> & {
  method?: string;
  randomState?: number;
};

export interface CompareModelsOptions<Label> extends TaskOption {
  /** The default. The other is "5x2cv". */
  method?: "correctedT";
  /** As in `crossValidate`. Repeated k-fold is the usual choice. */
  cv?: AnySplitter | number;
  /** Any function of (yTrue, yPred). Default `accuracy`, or `r2` for regressors. */
  scoring?: Scoring<Label>;
  /** Of the interval for the difference. Default 0.95. */
  confidenceLevel?: number;
}

/**
 * Is learner A better than learner B? Cross-validates both on the same splits, and applies the corrected
 * resampled t-test to the differences. A large p-value means "can't tell", not "equally good". The
 * correction is approximate: with repeated folds, an unstable learner and few rows, false alarms can exceed
 * 5%, as lesson 15 measures. So make little of a p-value that is only just below 0.05.
 *
 * @example
 * const cv = repeatedStratifiedKFold({ nSplits: 10, nRepeats: 10, randomState: 0 });
 * const { difference, pValue } = await compareModels(kNeighbors(), decisionTree({ randomState: 0 }), loadIris(), { cv });
 */
export function compareModels<Row, Label>(
  a: AnyLearner,
  b: AnyLearner,
  data: AnyDataset<Row, Label>,
  options?: CompareModelsOptions<Label>,
): Promise<CorrectedTComparison>;
/**
 * The same question by Dietterich's 5×2cv test, which makes its own ten splits. It needs no correction, but it
 * trains on half the rows, misses more real differences, and gives no interval.
 *
 * @example
 * const { t, pValue } = await compareModels(kNeighbors(), gaussianNB(), loadIris(), { method: "5x2cv", randomState: 0 });
 */
export function compareModels<Row, Label>(
  a: AnyLearner,
  b: AnyLearner,
  data: AnyDataset<Row, Label>,
  options: FiveByTwoOptions<Label>,
): Promise<FiveByTwoComparison>;
/**
 * Is fitted classifier A more accurate than B? It is `comparePredictions` on test rows that neither has seen:
 * McNemar's exact test or, if the rows have groups, its form for groups.
 *
 * @example
 * const { train, test } = trainTestSplit(loadIris(), { randomState: 0 });
 * const { pValue } = await compareModels(await kNeighbors().fit(train), await majorityClass().fit(train), test);
 */
export function compareModels<Row, Label>(
  a: AnyModel,
  b: AnyModel,
  test: AnyDataset<Row, Label>,
): Promise<McNemarComparison>;
export async function compareModels(
  a: AnyLearner | AnyModel,
  b: AnyLearner | AnyModel,
  data: Dataset,
  options: AnyOptions<unknown> = {},
): Promise<McNemarComparison | CorrectedTComparison | FiveByTwoComparison> {
  // An object in scikit-learn's style has both methods. It is a learner beside a learner, or with options.
  const asLearners = [a, b].every((one) => hasMethod(one, "fit"));
  if (
    asLearners &&
    [a, b].every((one) => hasMethod(one, "predict")) &&
    Object.keys(options ?? {}).length === 0
  ) {
    throw new InputError(
      WHERE,
      "both have fit() and predict(), so they may be learners or fitted models. For learners give { cv: 5 }, " +
        "and for fitted models use comparePredictions().",
    );
  }
  const isModel = (value: unknown): value is AnyModel => !asLearners && hasMethod(value, "predict");
  if (!isModel(a)) checkLearner(WHERE, a, "the first argument");
  if (!isModel(b)) checkLearner(WHERE, b, "the second argument");
  checkDataset(WHERE, data);
  checkCvOptions(WHERE, options, ["cv", "scoring", "confidenceLevel", "method", "randomState", "task"]);
  if (!isModel(a) && !isModel(b)) return compareLearners(a, b, data, options);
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
  a: AnyModel,
  b: AnyModel,
  { X, y, groups }: Dataset<Row, Label>,
): Promise<McNemarComparison> {
  const [byA, byB] = [await predictLabels<Label>(WHERE, a, X), await predictLabels<Label>(WHERE, b, X)];
  checkClassPair(WHERE, y, byA);
  checkClassPair(WHERE, y, byB);
  const count = (aRight: boolean, bRight: boolean): number =>
    y.filter((label, i) => (byA[i] === label) === aRight && (byB[i] === label) === bRight).length;
  return {
    ...(await comparePredictions(y, byA, byB, { groups, randomState: 0 })),
    bothRight: count(true, true),
    onlyA: count(true, false),
    onlyB: count(false, true),
    bothWrong: count(false, false),
  };
}

/** Refuses an option that belongs to the other method. */
function checkMethod(
  method: string,
  { cv, confidenceLevel, randomState }: Omit<AnyOptions<unknown>, "scoring">,
): void {
  checkChoice(WHERE, "method", method, ["correctedT", "5x2cv"]);
  checkSeed(WHERE, randomState);
  if (method === "5x2cv" && (cv !== undefined || confidenceLevel !== undefined)) {
    throw new InputError(
      WHERE,
      "5x2cv makes its own splits and gives no interval. Leave out cv and confidenceLevel.",
    );
  }
  if (method !== "5x2cv" && randomState !== undefined) {
    throw new InputError(
      WHERE,
      'randomState is for method: "5x2cv". Otherwise give the seed to the splitter in cv.',
    );
  }
}

async function compareLearners<Row, Label>(
  a: AnyLearner,
  b: AnyLearner,
  data: Dataset<Row, Label>,
  options: AnyOptions<Label>,
): Promise<CorrectedTComparison | FiveByTwoComparison> {
  const { method = "correctedT", scoring, confidenceLevel = 0.95, randomState = freshSeed() } = options;
  checkMethod(method, options);
  const cv = method === "5x2cv" ? fiveByTwoSplitter(randomState) : options.cv;
  checkConfidenceLevel(WHERE, confidenceLevel);
  const task = taskOf(WHERE, options.task, [a, b], data.y);
  const metrics = [await metricFor(WHERE, task, scoring, data.y)];
  const splits = await drawOnce(WHERE, splitterFor(WHERE, task, cv), data);
  const ofA = await scoreSplits(WHERE, a, data, splits, metrics);
  const ofB = await scoreSplits(WHERE, b, data, splits, metrics);
  const [first, second] = [ofA.results[0], ofB.results[0]];
  const pairs = first.scores.flatMap((scoreA, i) => {
    const scoreB = second.scores[i];
    return scoreA === undefined || scoreB === undefined ? [] : [{ scoreA, scoreB }];
  });
  if (method === "5x2cv" && pairs.length < first.scores.length) {
    throw new InputError(
      WHERE,
      `5x2cv needs all ten scores, but on one half ${first.metric} is undefined. Use more rows or another metric.`,
    );
  }
  if (pairs.length < 2) {
    throw new InputError(
      WHERE,
      `the t-test needs both scores on at least 2 splits, but it has ${pairs.length}. ` +
        "Use repeatedKFold(), or for one test set give it the fitted models.",
    );
  }
  const [scoresA, scoresB] = [pairs.map(({ scoreA }) => scoreA), pairs.map(({ scoreB }) => scoreB)];
  const differences = pairs.map(({ scoreA, scoreB }) => scoreA - scoreB);
  const common = {
    kind: "comparison" as const,
    metric: first.metric,
    scoreA: mean(scoresA),
    scoreB: mean(scoresB),
    differences,
  };
  if (method === "5x2cv")
    return { ...common, test: method, difference: mean(differences), ...fiveByTwoTest(differences) };
  const tTest = pairedTTest(scoresA, scoresB, { testToTrain: ofA.testSize / ofA.trainSize, confidenceLevel });
  return { ...common, test: "correctedT", ...tTest, confidenceLevel };
}
