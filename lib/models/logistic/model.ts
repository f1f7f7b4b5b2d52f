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

/** The likeliest class of each row. `scores` has the rows one after another, each with a score per output. */
export function labelsOf<Label>(scores: Float64Array, classes: Label[]): Label[] {
  const outputs = classes.length === 2 ? 1 : classes.length;
  const labels = new Array<Label>(scores.length / outputs);
  if (outputs === 1) {
    for (let i = 0; i < labels.length; i++) labels[i] = classes[+(scores[i] > 0)];
    return labels;
  }
  for (let i = 0; i < labels.length; i++) {
    let best = 0;
    for (let k = 1; k < outputs; k++) if (scores[i * outputs + k] > scores[i * outputs + best]) best = k;
    labels[i] = classes[best];
  }
  return labels;
}

/** The softmax of each row's scores. Of two classes, the first has the score 0, which gives the sigmoid. */
export function probabilitiesOf(scores: Float64Array, classCount: number): number[][] {
  const outputs = classCount === 2 ? 1 : classCount;
  return Array.from({ length: scores.length / outputs }, (_, i) => {
    const row = outputs === 1 ? [0, scores[i]] : [...scores.subarray(i * outputs, (i + 1) * outputs)];
    const top = Math.max(...row);
    const odds = row.map((score) => Math.exp(score - top));
    const total = odds.reduce((a, b) => a + b);
    return odds.map((value) => value / total);
  });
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

  function addIntercepts(products: Float64Array): Float64Array {
    intercept.forEach((value, k) => {
      for (let t = k; t < products.length; t += intercept.length) products[t] += value;
    });
    return products;
  }
  const form = {
    coef,
    predict: (products: Float64Array) => labelsOf(addIntercepts(products), classes),
    predictProba: (products: Float64Array) => probabilitiesOf(addIntercepts(products), classes.length),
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
