import { subset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { fitEach } from "../core/fit-many";
import type { Dataset, Learner, Model, Split } from "../core/types";

/** A split with the model fitted on its training rows. The model takes row indices of the data. */
export interface FittedSplit<Label> {
  split: Split;
  model: Model<number, Label>;
}

/**
 * The definition of resampling: for each split, fit a new model on the training rows and on nothing else.
 * Use each model before asking for the next.
 */
export async function* fitSplits<Row, Label>(
  learner: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  splits: Iterable<Split>,
): AsyncGenerator<FittedSplit<Label>> {
  // A learner that fits many at once takes several training sets before it gives the first model.
  const waiting: Split[] = [];
  function* trainingSets(): Generator<Dataset<Row, Label>> {
    for (const split of splits) {
      waiting.push(split);
      yield subset(data, split.train);
    }
  }
  for await (const model of fitEach(learner, trainingSets())) {
    yield { split: waiting.shift()!, model: byRowIndex(model, data) };
  }
}

function byRowIndex<Row, Label>(model: Model<Row, Label>, data: Dataset<Row, Label>): Model<number, Label> {
  if (typeof model?.predict !== "function") {
    throw new InputError(
      "the learner",
      `fit() gave ${describe(model)}. It must give an object with predict().`,
    );
  }
  const rowsAt = (indices: number[]): Row[] => indices.map((i) => data.X[i]);
  return {
    task: model.task,
    classes: model.classes,
    predict: (indices) => model.predict(rowsAt(indices)),
    predictProba: model.predictProba && ((indices) => model.predictProba!(rowsAt(indices))),
  };
}
