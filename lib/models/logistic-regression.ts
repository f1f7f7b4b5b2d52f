import { isSparse } from "../core/dataset";
import { checkInteger, checkOptions, checkPositive } from "../core/options";
import { batchFitters, groupFitters, ignoresEmptyColumns } from "../core/shortcuts";
import type { Dataset, NumericRow, SparseRow, Split } from "../core/types";
import { fitEach } from "./logistic/fit";
import { fitSparseSplits } from "./logistic/fit-batches";
import { type LogisticModel, WHERE } from "./logistic/model";

export interface LogisticRegressionOptions {
  /** The inverse strength of the L2 penalty: a smaller C keeps the weights smaller. Default 1. */
  C?: number;
  /** Training stops when no entry of the gradient, taken per row, is larger than this. Default 1e-4. */
  tol?: number;
  /** The most Newton steps to take before giving up with a warning. Default 100. */
  maxIter?: number;
}

export interface LogisticRegression {
  fit<Label>(data: Dataset<NumericRow, Label>): Promise<LogisticModel<Label>>;
  readonly task: "classification";
}

/**
 * A linear classifier that gives probabilities: each feature has a weight, a row's score is the weighted sum
 * of its features plus an intercept, and the sigmoid (the softmax, for more than two classes) turns scores
 * into probabilities. Training minimises  C · Σ cross-entropy + ½ Σ weight²  by Newton's method, with the
 * matrix products in TensorFlow.js. Rows may be dense or sparse, and need no scaling.
 *
 * @example
 * const model = await logisticRegression({ C: 1 }).fit(loadIris());
 * await model.predict([[5.1, 3.5, 1.4, 0.2]]); // [0]
 * await model.predictProba([[5.1, 3.5, 1.4, 0.2]]); // about [[0.98, 0.02, 0]]
 */
export function logisticRegression(options: LogisticRegressionOptions = {}): LogisticRegression {
  checkOptions(WHERE, options, ["C", "tol", "maxIter"]);
  const { C = 1, tol = 1e-4, maxIter = 100 } = options;
  checkPositive(WHERE, "C", C);
  checkPositive(WHERE, "tol", tol);
  checkInteger(WHERE, "maxIter", maxIter, 1);
  const settings = { C, tol, maxIter };

  const fit: LogisticRegression["fit"] = async (data) => (await fitEach([data], settings))[0];

  // Faster ways to fit many models, for resampling.
  ignoresEmptyColumns.add(fit);
  groupFitters.set(fit, (datasets) => fitEach(datasets as Dataset<NumericRow>[], settings));
  batchFitters.set(fit, async <Label>(data: Dataset<unknown, Label>, splits: Iterable<Split>) =>
    isSparse(data.X[0]) ? fitSparseSplits(data as Dataset<SparseRow, Label>, splits, settings) : undefined,
  );
  return { fit, task: "classification" };
}
