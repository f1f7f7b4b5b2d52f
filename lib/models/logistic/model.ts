import { checkpoint } from "../../core/cancellation";
import { checkNumericRows, isSparse } from "../../core/dataset";
import { linearForms } from "../../core/shortcuts";
import { packRows } from "../../core/sparse-matrix";
import type { Classifier, NumericRow, SparseRow } from "../../core/types";
import type { Solution } from "./newton";
import type { Design } from "./problem";

export const WHERE = "logisticRegression";

export interface LogisticModel<Label> extends Classifier<NumericRow, Label> {
  /** The weight of each feature: for two classes one row, in favour of `classes[1]`; else a row a class. */
  readonly coef: number[][];
  /** The intercept that goes with each row of `coef`. */
  readonly intercept: number[];
  /** How many Newton steps the fit took. */
  readonly nIter: number;
  /** False when the fit stopped at `maxIter`. */
  readonly converged: boolean;
}

/** Turns scores into predictions. `score(i, k)` is row i's score for output k. */
export class Decider<Label> {
  constructor(private readonly classes: Label[]) {}

  labels(count: number, score: (i: number, k: number) => number): Label[] {
    const { classes } = this;
    const labels = new Array<Label>(count);
    for (let i = 0; i < count; i++) {
      let best = 0;
      if (classes.length === 2) best = score(i, 0) > 0 ? 1 : 0;
      else for (let k = 1; k < classes.length; k++) if (score(i, k) > score(i, best)) best = k;
      labels[i] = classes[best];
    }
    return labels;
  }

  probabilities(count: number, score: (i: number, k: number) => number): number[][] {
    return Array.from({ length: count }, (_, i) => {
      const scores = this.classes.length === 2 ? [0, score(i, 0)] : this.classes.map((_, k) => score(i, k));
      const top = Math.max(...scores);
      const odds = scores.map((value) => Math.exp(value - top));
      const total = odds.reduce((a, b) => a + b);
      return odds.map((value) => value / total);
    });
  }
}

/** The fitted model. It holds plain numbers and no tensors, so there is nothing to dispose of. */
export function logisticModel<Label>(
  classes: Label[],
  { matrix: { columns }, restore }: Design,
  { weights, nIter, converged }: Solution,
): LogisticModel<Label> {
  const parts = Array.from({ length: weights.length / columns }, (_, k) =>
    restore(weights.subarray(k * columns, (k + 1) * columns)),
  );
  const coef = parts.map((part) => part.coef);
  // Adding one number to every class's intercept changes nothing; scikit-learn's sum to zero.
  const level =
    parts.length > 1 ? parts.reduce((total, part) => total + part.intercept, 0) / parts.length : 0;
  const intercept = parts.map((part) => part.intercept - level);

  const decider = new Decider(classes);
  const outputs = coef.length;
  const scoreOf = (products: Float64Array) => (i: number, k: number) =>
    products[i * outputs + k] + intercept[k];
  const form = {
    coef,
    predict: (products: Float64Array) => decider.labels(products.length / outputs, scoreOf(products)),
    predictProba: (products: Float64Array) =>
      decider.probabilities(products.length / outputs, scoreOf(products)),
  };
  const model: LogisticModel<Label> = {
    classes,
    coef,
    intercept,
    nIter,
    converged,
    predict: async (X) => form.predict(await dotProducts(X, coef)),
    predictProba: async (X) => form.predictProba(await dotProducts(X, coef)),
  };
  linearForms.set(model.predict, form);
  return model;
}

/** Each row's dot product with each row of `coef`. */
async function dotProducts(X: NumericRow[], coef: number[][]): Promise<Float64Array> {
  const width = checkNumericRows(WHERE, X, coef[0].length);
  const sparse = isSparse(X[0]) ? packRows(WHERE, X as SparseRow[], width) : undefined;
  const products = new Float64Array(X.length * coef.length);
  for (let i = 0, place = 0; i < X.length; i++) {
    if (i % 1024 === 0) await checkpoint();
    for (const weights of coef) {
      let total = 0;
      if (sparse) {
        const { starts, indices, values } = sparse;
        for (let t = starts[i]; t < starts[i + 1]; t++)
          total += (values ? values[t] : 1) * weights[indices[t]];
      } else {
        for (let j = 0; j < width; j++) total += (X[i] as number[])[j] * weights[j];
      }
      products[place++] = total;
    }
  }
  return products;
}
