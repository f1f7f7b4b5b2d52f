import { describe, InputError } from "../core/errors";
import { withProgress } from "../core/progress";
import type { Dataset, Learner, Model, Split, Splitter } from "../core/types";
import { asOneEvaluation } from "../core/warn-once";
import { type FittedSplit, fitSplits } from "./fit-splits";

/** Passes splits on one at a time, refusing a malformed one: students write splitters of their own. */
function* checkSplits(where: string, splits: Iterable<Split>, rows: number): Generator<Split> {
  let count = 0;
  for (const split of splits) {
    for (const side of ["train", "test"] as const) {
      const indices = split?.[side];
      if (!Array.isArray(indices) || indices.length === 0) {
        throw new InputError(
          where,
          `${side} of split ${count} is ${describe(indices)}. It must be an array of at least one row index.`,
        );
      }
      for (let i = 0; i < indices.length; i++) {
        if (Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < rows) continue;
        throw new InputError(
          where,
          `${side} of split ${count} has ${describe(indices[i])}. Use rows 0 to ${rows - 1}.`,
        );
      }
    }
    count++;
    yield split;
  }
  if (count === 0) throw new InputError(where, "cv gave no splits. Use one that gives at least one.");
}

/** Fits `learner` on each split and hands the model to `visit`, under a progress bar. Keeps no split. */
export function runSplits<Row, Label>(
  where: string,
  job: { label: string; learner: Learner<Row, Label>; data: Dataset<Row, Label>; cv: Splitter },
  visit: (fitted: FittedSplit<Label>) => Promise<void>,
): Promise<void> {
  const { label, learner, data, cv } = job;
  return asOneEvaluation(() =>
    withProgress(label, cv.getNSplits?.(data), async (step) => {
      for await (const fitted of fitSplits(
        learner,
        data,
        checkSplits(where, cv.split(data), data.X.length),
      )) {
        await visit(fitted);
        await step();
      }
    }),
  );
}

/** The model's predictions for `rows`, checked to be one for each. */
export async function predictLabels<Row, Label>(
  where: string,
  model: Model<Row, Label>,
  rows: Row[],
): Promise<Label[]> {
  const predictions = await model.predict(rows);
  if (predictions?.length === rows.length) return predictions;
  throw new InputError(
    where,
    `the model predicted ${describe(predictions)} for ${rows.length} rows. It must give one label for each.`,
  );
}

/**
 * The model's probabilities for `rows`, with a column for each of `classes`. A class that the training
 * rows lacked gets probability 0, so that the columns mean the same on every fold.
 */
export async function predictProbabilities<Row, Label>(
  where: string,
  model: Model<Row, Label>,
  rows: Row[],
  classes: readonly Label[],
): Promise<number[][]> {
  const known = model.classes;
  if (!model.predictProba || !known) {
    throw new InputError(
      where,
      "probabilities are needed, but the model has no predictProba and classes. " +
        "Use a classifier that has them, such as logisticRegression().",
    );
  }
  const columns = classes.map((label) => known.indexOf(label));
  const probabilities = await model.predictProba(rows);
  return probabilities.map((row) => columns.map((column) => (column < 0 ? 0 : row[column])));
}
