import { checkpoint } from "../core/cancellation";
import {
  batchFitters,
  dotProducts,
  encoders,
  GROUP_CELLS,
  groupFitters,
  ignoresEmptyColumns,
  keepsNoState,
  linearForms,
  selections,
} from "../core/shortcuts";
import type { Dataset, FittedTransformer, Model } from "../core/types";
import type { Step } from "./pipeline-types";

/**
 * Lets resampling encode the texts once for all splits, where that is exact: a word that occurs in no
 * training row is an empty column, and the learner must be one that ignores such columns.
 */
export function offerBatchFitter(fit: Step["fit"], steps: Step[]): void {
  const learner = steps[steps.length - 1];
  const fitBatch = batchFitters.get(learner.fit);
  if (!fitBatch) return;
  if (steps.length === 1) batchFitters.set(fit, fitBatch);
  const encode = encoders.get(steps[0].fit);
  if (steps.length === 2 && encode && ignoresEmptyColumns.has(learner.fit)) {
    batchFitters.set(fit, async (data, splits) => fitBatch({ ...data, X: await encode(data) }, splits));
  }
}

type AnyModel = Model<unknown, unknown>;

/** A data set after the transformers, and how to join them to the model that is fitted on it. */
interface Prepared {
  transformed: Dataset;
  complete(model: AnyModel): AnyModel;
}

/** Lets resampling fit the transformers split by split, as ever, and then the learner on many splits at once. */
export function offerGroupFitter(
  fit: Step["fit"],
  steps: Step[],
  prepare: (data: Dataset) => Promise<Prepared>,
): void {
  const fitGroup = groupFitters.get(steps[steps.length - 1].fit);
  if (!fitGroup || !steps.slice(0, -1).every((step) => keepsNoState.has(step.fit))) return;

  groupFitters.set(fit, async (datasets) => {
    const models: AnyModel[] = [];
    let waiting: Prepared[] = [];
    for (const [i, data] of datasets.entries()) {
      await checkpoint();
      const prepared = await prepare(data);
      waiting.push(prepared);
      // A transformer may have made the rows much wider.
      const { X } = prepared.transformed;
      const cells = waiting.length * X.length * (Array.isArray(X[0]) ? X[0].length : Infinity);
      if (cells < GROUP_CELLS && i < datasets.length - 1) continue;
      const fitted = await fitGroup(waiting.map(({ transformed }) => transformed));
      models.push(...waiting.map(({ complete }, position) => complete(fitted[position])));
      waiting = [];
    }
    return models;
  });
}

/**
 * Prediction for a featurizer, any column selections and a linear model: each text's score is the sum of its
 * terms' weights, so no row needs to be built. Gives undefined for any other pipeline.
 */
export function predictWithoutRows(
  transformers: FittedTransformer<unknown, unknown>[],
  model: Model<unknown, unknown>,
): Model<unknown, unknown> | undefined {
  const form = linearForms.get(model.predict);
  const dot = dotProducts.get(transformers[0]?.transform);
  if (!form || !dot) return undefined;

  let weights = form.coef;
  for (const step of transformers.slice(1).reverse()) {
    const selection = selections.get(step.transform);
    if (!selection) return undefined;
    weights = weights.map((kept) => {
      const all = new Array<number>(selection.size).fill(0);
      selection.columns.forEach((column, position) => (all[column] = kept[position]));
      return all;
    });
  }
  return {
    predict: async (X) => form.predict(await dot(X, weights)),
    predictProba: async (X) => form.predictProba(await dot(X, weights)),
  };
}
