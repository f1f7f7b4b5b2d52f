import { checkpoint } from "../core/cancellation";
import { describe, InputError } from "../core/errors";
import { startTask } from "../core/progress";
import type { AnyLearner } from "../core/loose-types";
import type { Dataset, Learner, Model, Split } from "../core/types";
import { fitSplits } from "./fit-splits";
import type { Splits } from "./splits";
import type { Task } from "./task";

/** One learner to be fitted on each split of one data set. */
export interface Run<Row, Label> {
  learner: AnyLearner;
  data: Dataset<Row, Label>;
  splits: Splits;
  task: Task;
}

/** Each split with the model fitted on its training rows, under a progress bar. The model takes row indices. */
export async function* runSplits<Row, Label>(
  where: string,
  label: string,
  { learner, data, splits, task }: Run<Row, Label>,
): AsyncGenerator<{ split: Split; model: Model<number, Label> }> {
  if (learner.task === "classification") checkLabelsDiffer(where, data.y);
  const bar = startTask(label, splits.count);
  try {
    for await (const { split, model } of fitSplits(learner as Learner<Row, Label>, data, splits)) {
      if (model.classes?.length === 1) checkLabelsDiffer(where, data.y);
      yield { split, model: task.watch(model) };
      bar.advance();
      await checkpoint();
    }
  } finally {
    bar.end();
  }
}

function checkLabelsDiffer(where: string, y: unknown[]): void {
  if (y.some((label) => label !== y[0])) return;
  throw new InputError(
    where,
    `every row has the label ${describe(y[0])}, so any classifier would look perfect. It needs at least 2 classes.`,
  );
}
