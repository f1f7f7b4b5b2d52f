/**
 * Faster routes to the same answers, which the library's own steps offer to `pipeline` and to resampling.
 * Each is filed under the method that it stands in for, so a step whose method was replaced or wrapped is
 * always called in the plain way.
 */
import type { Dataset, Model, SparseRow, Split } from "./types";

type Method = (...args: never[]) => unknown;

/** A split with the model fitted on its training rows. The model takes row indices of the data. */
export interface FittedSplit<Label> {
  split: Split;
  model: Model<number, Label>;
}

/** Fits one model for each split, many at a time. Gives undefined for data that it can't batch. */
export type BatchFitter = <Label>(
  data: Dataset<unknown, Label>,
  splits: Iterable<Split>,
) => Promise<AsyncIterable<FittedSplit<Label>> | undefined>;

/** Under a learner's `fit`. */
export const batchFitters = new WeakMap<Method, BatchFitter>();

/** A group of data sets holds about this many numbers in all. */
export const GROUP_CELLS = 200_000;

/** Under a learner's `fit`: fits a model to each of several small data sets, all at once. */
export const groupFitters = new WeakMap<
  Method,
  (datasets: Dataset[]) => Promise<Model<unknown, unknown>[]>
>();

/** The `fit` of transformers known to keep nothing between fits, so that many fits can be alive at once. */
export const keepsNoState = new WeakSet<Method>();

/** Lists a transformer in `keepsNoState`, and gives it back. */
export function stateless<T extends { fit: Method }>(transformer: T): T {
  keepsNoState.add(transformer.fit);
  return transformer;
}

/** The `fit` of learners whose predictions are unchanged by a column that is zero in every training row. */
export const ignoresEmptyColumns = new WeakSet<Method>();

/**
 * Under a transformer's `fit`: all rows encoded at once. A fit on some of the rows would give the same
 * columns in the same order, less those that are zero in all of these rows.
 */
export const encoders = new WeakMap<Method, (data: Dataset) => Promise<SparseRow[]>>();

/** The `transform` of steps that treat each row alone, so that a long input can be done in blocks. */
export const rowWise = new WeakSet<Method>();

/** Under a `transform`: each transformed row's dot product with each weight vector, with no row built. */
export const dotProducts = new WeakMap<
  Method,
  (X: unknown[], weights: number[][]) => Promise<Float64Array>
>();

/** Under a `transform` that only drops columns: how many come in, and which are kept. */
export const selections = new WeakMap<Method, { size: number; columns: number[] }>();

/** A model that sees a row only through its dot products with `coef`. */
export interface LinearForm {
  coef: number[][];
  predict(products: Float64Array): unknown[];
  predictProba(products: Float64Array): number[][];
}

/** Under a model's `predict`. */
export const linearForms = new WeakMap<Method, LinearForm>();

/** `items` in arrays of `size` (rounded down, and at least 1), read no further ahead than that. */
export function* inBatches<T>(items: Iterable<T>, size: number): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) + 1 <= size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
