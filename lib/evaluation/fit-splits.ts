import { checkpoint } from "../core/cancellation";
import { subset } from "../core/dataset";
import { batchFitters, type FittedSplit, GROUP_CELLS, groupFitters, inBatches } from "../core/shortcuts";
import type { Dataset, Learner, Model, Split } from "../core/types";

export type { FittedSplit };

/** Dense training sets are fitted in groups of at most this many. */
const GROUP_SIZE = 100;

/** The definition of resampling: for each split, fit a new model on the training rows and on nothing else. */
export async function* fitOneByOne<Row, Label>(
  learner: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  splits: Iterable<Split>,
): AsyncGenerator<FittedSplit<Label>> {
  for (const split of splits) {
    await checkpoint();
    const model = await learner.fit(subset(data, split.train));
    yield { split, model: byRowIndex(model, data) };
  }
}

/**
 * Gives the same models as `fitOneByOne`, in the same order, but trains many at a time where the learner
 * can. Use each model before asking for the next.
 */
export async function* fitSplits<Row, Label>(
  learner: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  splits: Iterable<Split>,
): AsyncGenerator<FittedSplit<Label>> {
  const batched = await batchFitters.get(learner.fit)?.(data, splits);
  if (batched) return yield* batched;

  const fitGroup = groupFitters.get(learner.fit);
  const [first] = data.X;
  if (!fitGroup || !Array.isArray(first)) return yield* fitOneByOne(learner, data, splits);

  const size = Math.min(GROUP_SIZE, GROUP_CELLS / (data.X.length * first.length));
  for (const group of inBatches(splits, size)) {
    const models = (await fitGroup(group.map(({ train }) => subset(data, train)))) as Model<Row, Label>[];
    for (const [i, split] of group.entries()) yield { split, model: byRowIndex(models[i], data) };
  }
}

function byRowIndex<Row, Label>(model: Model<Row, Label>, data: Dataset<Row, Label>): Model<number, Label> {
  const rowsAt = (indices: number[]): Row[] => indices.map((i) => data.X[i]);
  return {
    task: model.task,
    classes: model.classes,
    predict: (indices) => model.predict(rowsAt(indices)),
    predictProba: model.predictProba && ((indices) => model.predictProba!(rowsAt(indices))),
  };
}
