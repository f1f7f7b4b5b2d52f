import { checkDataset, subset } from "../core/dataset";
import { InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkChoice } from "../core/options";
import type { AnyDataset, AnyLearner, AnySplitter, Untyped } from "../core/loose-types";
import type { Dataset, Split } from "../core/types";
import { checkCvOptions, checkLearner } from "./arguments";
import { eachSplit } from "./each-split";
import { predictLabels, predictProbabilities } from "./predictions";
import { drawAsNeeded, type Splits } from "./splits";
import { splitterFor, taskOf, type TaskOption } from "./task";

const WHERE = "crossValPredict";

export interface CrossValPredictOptions extends TaskOption {
  /** A splitter that tests every row exactly once, or a number of folds. Default 5. */
  cv?: AnySplitter | number;
  /** "predictProba" gives a row of probabilities, one for each class in ascending order. Default "predict". */
  method?: "predict" | "predictProba";
}

/** The splits, stopped as soon as it is clear that they do not test every row exactly once. */
function* partition(splits: Splits, nRows: number): Generator<Split> {
  const refuse = (row: number, how: string): never => {
    throw new InputError(
      WHERE,
      `cv tests row ${row} ${how}, but each row needs exactly one prediction. ` +
        "Use a k-fold or leave-one-out splitter, or score this one with crossValidate().",
    );
  };
  const tested = new Uint8Array(nRows);
  for (const split of splits) {
    for (const row of split.test) if (tested[row]++) refuse(row, "twice");
    yield split;
  }
  if (tested.includes(0)) refuse(tested.indexOf(0), "in no split");
}

/**
 * Out-of-fold predictions: each row is predicted by the model that was fitted without it. Pooled like this
 * they fill one confusion matrix, and give a value to a metric that has none on a small fold.
 *
 * @example
 * const iris = loadIris();
 * const predicted = await crossValPredict(decisionTree({ randomState: 0 }), iris, { cv: 10 });
 * confusionMatrix(iris.y, predicted);
 */
export function crossValPredict<
  Row = Untyped,
  Label = Untyped,
  Data extends Dataset<Row, Label> = Dataset<Row, Label>,
>(
  learner: AnyLearner,
  data: Data,
  options?: CrossValPredictOptions & { method?: "predict" },
): Promise<Data["y"][number][]>;
/**
 * Out-of-fold probabilities: a row for each row of the data, a column for each class in ascending order.
 *
 * @example
 * const iris = loadIris();
 * rocAuc(iris.y, await crossValPredict(kNeighbors(), iris, { method: "predictProba" }));
 */
export function crossValPredict<Row, Label>(
  learner: AnyLearner,
  data: AnyDataset<Row, Label>,
  options: CrossValPredictOptions & { method: "predictProba" },
): Promise<number[][]>;
export async function crossValPredict(
  learner: AnyLearner,
  data: Dataset,
  options: CrossValPredictOptions = {},
): Promise<unknown[]> {
  checkLearner(WHERE, learner);
  checkDataset(WHERE, data);
  checkCvOptions(WHERE, options, ["cv", "method", "task"]);
  const { cv, method = "predict" } = options;
  checkChoice(WHERE, "method", method, ["predict", "predictProba"]);
  const classes = method === "predictProba" ? encodeLabels(WHERE, data.y).classes : undefined;

  const task = taskOf(WHERE, options.task, [learner], data.y);
  const drawn = await drawAsNeeded(WHERE, splitterFor(WHERE, task, cv), data);
  const splits = Object.assign(partition(drawn, data.X.length), { count: drawn.count });
  const pooled = new Array<unknown>(data.X.length);
  for await (const { split, batched } of eachSplit(learner, data, splits)) {
    const model = batched ?? (await learner.fit(subset(data, split.train)));
    const { X } = subset(data, split.test);
    const predictions = classes
      ? await predictProbabilities(WHERE, model, X, classes)
      : await predictLabels(WHERE, model, X);
    split.test.forEach((row, i) => (pooled[row] = predictions[i]));
  }
  return pooled;
}
