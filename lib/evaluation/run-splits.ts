import { describe, InputError } from "../core/errors";
import { withProgress } from "../core/progress";
import type { Dataset, Learner, Model, Split, Splitter } from "../core/types";
import { type FittedSplit, fitSplits } from "./fit-splits";

/** Refuses a malformed split: students write splitters of their own. */
function checkSplit(where: string, split: Split, number: number, rows: number): void {
  for (const side of ["train", "test"] as const) {
    const indices = split?.[side];
    if (!Array.isArray(indices)) {
      throw new InputError(
        where,
        `${side} of split ${number} is ${describe(indices)}. Use an array of row indices.`,
      );
    }
    for (let i = 0; i < indices.length; i++) {
      if (Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < rows) continue;
      throw new InputError(
        where,
        `${side} of split ${number} has ${describe(indices[i])}. Use rows 0 to ${rows - 1}.`,
      );
    }
  }
  if (split.train.length === 0) {
    throw new InputError(where, `split ${number} has no training rows. Give it at least one.`);
  }
}

/**
 * Fits `learner` on each split and hands the model to `visit`, under a progress bar. It keeps no split.
 * One with no test rows, as when a bootstrap draws every row, is skipped and counted.
 */
export async function runSplits<Row, Label>(
  where: string,
  job: { label: string; learner: Learner<Row, Label>; data: Dataset<Row, Label>; cv: Splitter },
  visit: (fitted: FittedSplit<Label>) => Promise<void>,
): Promise<{ nSkipped: number }> {
  const { label, learner, data, cv } = job;
  if (learner.task === "classification" && data.y.every((value) => value === data.y[0])) {
    throw new InputError(
      where,
      `every row has the label ${describe(data.y[0])}, so any classifier would look perfect. It needs at least 2 classes.`,
    );
  }
  let [nSplits, nSkipped] = [0, 0];
  function* testable(): Generator<Split> {
    for (const split of cv.split(data)) {
      checkSplit(where, split, nSplits++, data.X.length);
      if (split.test.length > 0) yield split;
      else nSkipped++;
    }
  }
  await withProgress(label, cv.getNSplits?.(data), async (step) => {
    for await (const fitted of fitSplits(learner, data, testable())) {
      await visit(fitted);
      await step();
    }
  });
  if (nSkipped === nSplits) {
    throw new InputError(
      where,
      `none of the ${nSplits} splits left a row to test on. Use more rows or more splits.`,
    );
  }
  return { nSkipped };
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
