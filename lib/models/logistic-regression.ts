import type { Tensor } from "@tensorflow/tfjs";
import { type Many, standingFor } from "../core/fit-many";
import { checkInteger, checkOptions, checkPositive } from "../core/options";
import { withProgress } from "../core/progress";
import { loadTf } from "../core/tf";
import type { Dataset, NumericRow } from "../core/types";
import { type Batch, toTensors } from "./logistic/batch";
import { checkClassWeight, type ClassWeight } from "./logistic/class-weight";
import { type LogisticModel, logisticModel, WHERE } from "./logistic/fitted-model";
import { inBatches } from "./logistic/grouping";
import { minimize, type Objective } from "./logistic/newton-cg";
import { measureColumns, precondition } from "./logistic/preconditioner";

/** How a row's scores become probabilities p, and the loss −Σ y log p that goes with that. */
interface Link {
  probabilities(scores: Tensor): Tensor;
  crossEntropy(scores: Tensor, y: Tensor): Tensor;
  /** p − y, which is the cross-entropy's derivative by the scores. */
  residuals(p: Tensor, y: Tensor): Tensor;
  /** How p changes, to first order, when the scores change. */
  response(change: Tensor, point: Record<"p" | "variance", Tensor>, counts: Tensor): Tensor;
  /** Takes off what the classes have in common, since adding it to every score changes no probability. */
  centre(values: Tensor): Tensor;
}

/** Two classes: one score, and p = 1 / (1 + e^−score) is the probability that y is 1. */
const sigmoid: Link = {
  probabilities: (scores) => scores.sigmoid(),
  // log(1 + e^score) − y · score, written so that it can't overflow.
  crossEntropy: (scores, y) => scores.relu().sub(scores.mul(y)).sub(scores.abs().sigmoid().log()),
  residuals: (p, y) => p.sub(y),
  response: (change, { variance }) => variance.mul(change),
  centre: (values) => values,
};

/** More classes: a score for each, and probabilities in proportion to e^score. */
function softmax(classes: number): Link {
  const byRow = (values: Tensor): Tensor => values.reshape([-1, classes]);
  /** Takes each row's total off its values, in the given shares, so that they sum to zero. */
  const balance = (values: Tensor, shares: Tensor): Tensor =>
    values.sub(byRow(shares).mul(byRow(values).sum(1, true)).reshapeAs(values));
  return {
    probabilities: (scores) => byRow(scores).softmax().reshapeAs(scores),
    crossEntropy: (scores, y) => byRow(scores).logSoftmax().reshapeAs(scores).mul(y).neg(),
    // Balancing what sums to zero already restores the digits that float32 loses where p is near 1.
    residuals: (p, y) => balance(p.sub(y), y),
    response: (change, { p }, counts) => balance(balance(p.mul(change), p), p).mul(counts),
    centre: (values) => byRow(values).sub(byRow(values).mean(1, true)).reshapeAs(values),
  };
}

/**
 * What training minimises:  Σ cross-entropy + ½ Σ weight² / C.  The weights have a column for each model, so
 * a batch of models shares every operation, and one model is a batch of one. `counts` says how often each
 * model trains on each row of X: never, for a row that it holds out.
 */
function objectiveOf(batch: Batch): Objective<"variance" | "means" | "scales"> {
  const { X, y, counts, penalty, outputs } = batch;
  const link = outputs === 1 ? sigmoid : softmax(outputs);
  return {
    loss(weights) {
      const crossEntropy = link.crossEntropy(X.times(weights), y).mul(counts).sum(0, true);
      return crossEntropy.add(penalty.mul(weights).mul(weights).sum(0, true).div(2));
    },
    at(weights) {
      const p = link.probabilities(X.times(weights));
      const pull = penalty.mul(weights); // weight / C, and 0 for the intercept
      const gradient = X.transposeTimes(link.residuals(p, y).mul(counts)).add(pull); // Xᵀ (p − y) + weight / C
      return { gradient: link.centre(gradient), p };
    },
    curvature({ p }) {
      const variance = p.sub(p.square()).mul(counts);
      const bends = outputs === 1 ? variance : variance.sub(link.centre(variance)); // alike for every class
      return { variance, ...measureColumns(batch, bends) };
    },
    // The gradient's steps again, for a small change in the weights.
    hessianTimes: (point, change) =>
      X.transposeTimes(link.response(X.times(change), point, counts)).add(penalty.mul(change)),
    precondition: (point, vector) => precondition(batch, point, vector),
    gradientTerms: ({ p }) =>
      (X.squaresTransposeTimes ?? X.transposeTimes)(link.residuals(p, y).square().mul(counts)).sqrt(),
  };
}

export interface LogisticRegressionOptions {
  /** The inverse strength of the L2 penalty: a smaller C keeps the weights smaller. Default 1. */
  C?: number;
  /** Training stops when no entry of the gradient, per row, is above this or float32's rounding. Default 1e-4. */
  tol?: number;
  /** The most Newton steps to take before giving up with a warning. Default 100. */
  maxIter?: number;
  /** How much a row of each label counts, as in `{ 1: 5 }`. "balanced" makes the classes count equally. */
  classWeight?: ClassWeight;
}

export interface LogisticRegression {
  fit<Label>(data: Dataset<NumericRow, Label>): Promise<LogisticModel<Label>>;
  readonly task: "classification";
}

/**
 * A linear classifier that gives probabilities: each feature has a weight, a row's score is the weighted sum
 * of its features plus an intercept, and the sigmoid (the softmax, for more than two classes) turns scores
 * into probabilities. Training minimises  C · Σ cross-entropy + ½ Σ weight²  by Newton's method, in
 * TensorFlow.js. Rows may be dense or sparse, and need no scaling.
 *
 * @example
 * const model = await logisticRegression({ C: 1 }).fit(loadIris());
 * await model.predict([[5.1, 3.5, 1.4, 0.2]]); // [0]
 * await model.predictProba([[5.1, 3.5, 1.4, 0.2]]); // about [[0.98, 0.02, 0]]
 */
export function logisticRegression(options: LogisticRegressionOptions = {}): LogisticRegression {
  checkOptions(WHERE, options, ["C", "tol", "maxIter", "classWeight"]);
  const { C = 1, tol = 1e-4, maxIter = 100, classWeight = {} } = options;
  checkPositive(WHERE, "C", C);
  checkPositive(WHERE, "tol", tol);
  checkInteger(WHERE, "maxIter", maxIter, 1);
  checkClassWeight(classWeight);

  async function* fitMany<Label>(datasets: Many<Dataset<NumericRow, Label>>) {
    for await (const blocks of inBatches(datasets)) {
      const tf = await loadTf();
      const batch = toTensors(tf, blocks, C, classWeight);
      const solutions = await withProgress("训练逻辑回归", undefined, () =>
        minimize(tf, objectiveOf(batch), batch, { tol, maxIter }),
      ).finally(batch.dispose);
      for (const [b, { sets }] of blocks.entries()) {
        for (const [i, set] of sets.entries()) {
          const solution = solutions[b * batch.depth + i];
          yield logisticModel(set, batch.restore(b, solution.weights), solution, { C, tol, maxIter });
        }
      }
    }
  }

  async function fit<Label>(data: Dataset<NumericRow, Label>): Promise<LogisticModel<Label>> {
    return (await fitMany([data]).next()).value!;
  }

  /** The model as if only these columns had been there. The penalty keeps a column of zeros at weight zero. */
  function keepColumns<Label>(model: LogisticModel<Label>, columns: number[]): LogisticModel<Label> {
    const { classes, coef, intercept } = model;
    const weights = coef.map((row, k) => ({ coef: columns.map((j) => row[j]), intercept: intercept[k] }));
    return logisticModel({ classes, width: columns.length }, weights, model, { C, tol, maxIter });
  }

  const quicker = { fitMany: standingFor(fit, fitMany), keepColumns: standingFor(fit, keepColumns) };
  return { fit, task: "classification", ...quicker };
}
