import { checkpoint } from "../core/cancellation";
import { subset } from "../core/dataset";
import type { Dataset, Learner, Model, Split } from "../core/types";

/** A split with the model fitted on its training rows. The model takes row indices of the data. */
export interface FittedSplit<Label> {
  split: Split;
  model: Model<number, Label>;
}

/** Fits one model for each split, in order. Use each model before asking for the next. */
export async function* fitSplits<Row, Label>(
  learner: Learner<Row, Label>,
  data: Dataset<Row, Label>,
  splits: Iterable<Split>,
): AsyncGenerator<FittedSplit<Label>> {
  const rowsAt = (indices: number[]): Row[] => indices.map((i) => data.X[i]);
  for (const split of splits) {
    await checkpoint();
    const fitted = await learner.fit(subset(data, split.train));
    const model: Model<number, Label> = {
      classes: fitted.classes,
      predict: (indices) => fitted.predict(rowsAt(indices)),
      predictProba: fitted.predictProba && ((indices) => fitted.predictProba!(rowsAt(indices))),
    };
    yield { split, model };
  }
}
