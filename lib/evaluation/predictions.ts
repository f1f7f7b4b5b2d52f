import { describe, InputError } from "../core/errors";
import type { AnyModel } from "../core/loose-types";
import type { Traits } from "../metrics/metric";

/** What a model says of some rows. The probabilities have a column for each of `classes`. */
export interface Predictions {
  labels?: unknown[];
  probabilities?: number[][];
  classes?: unknown[];
}

/** Refuses what a home-made `fit` gave, if it cannot predict. */
function checkModel(model: AnyModel): void {
  if (typeof model?.predict === "function") return;
  throw new InputError(
    "the learner",
    `fit() gave ${describe(model)}. It must give an object with predict().`,
  );
}

/** Asks a model for what the metrics need: labels, probabilities of `classes`, or both. Each is asked for once. */
export async function predict(
  where: string,
  model: AnyModel,
  X: unknown[],
  metrics: Traits[],
  classes?: unknown[],
): Promise<Predictions> {
  const needLabels = metrics.some(({ needs }) => needs !== "probabilities");
  return {
    labels: needLabels ? await predictLabels(where, model, X.slice()) : undefined,
    probabilities: classes && (await predictProbabilities(where, model, X.slice(), classes)),
    classes,
  };
}

/** The model's predictions for `rows`, checked to be one for each. */
export async function predictLabels<Label>(
  where: string,
  model: AnyModel,
  rows: unknown[],
): Promise<Label[]> {
  checkModel(model);
  const predictions = await model.predict(rows);
  if (predictions?.length === rows.length) return Array.from(predictions);
  throw new InputError(
    where,
    `the model predicted ${describe(predictions)} for ${rows.length} rows. It must give one label for each.`,
  );
}

/**
 * The model's probabilities for `rows`, with a column for each of `classes`. A class that the training
 * rows lacked gets probability 0, so that the columns mean the same on every fold.
 */
export async function predictProbabilities(
  where: string,
  model: AnyModel,
  rows: unknown[],
  classes: readonly unknown[],
): Promise<number[][]> {
  checkModel(model);
  const known = model.classes;
  if (!model.predictProba || !known) {
    throw new InputError(
      where,
      `probabilities are needed, but the model has no ${model.predictProba ? "classes" : "predictProba"}. ` +
        "It needs predictProba(X), and classes to name its columns, as a logisticRegression()'s model has.",
    );
  }
  const probabilities = await model.predictProba(rows);
  if (probabilities?.length !== rows.length || probabilities.some((row) => !(row?.length >= known.length))) {
    throw new InputError(
      where,
      `predictProba gave ${describe(probabilities)} for ${rows.length} rows. It must give an array for each, ` +
        `with a probability for each of the classes ${describe(known)}.`,
    );
  }
  const columns = classes.map((label) => known.indexOf(label));
  return probabilities.map((row) => columns.map((column) => (column < 0 ? 0 : row[column])));
}
