/** A fitted logistic regression. It holds plain numbers and no tensors, so there is nothing to dispose of. */
import { mapWithPauses } from "../../core/cancellation";
import { checkNumericRows } from "../../core/dataset";
import { InputError, warn } from "../../core/errors";
import { standingFor } from "../../core/fit-many";
import type { EncodedLabels } from "../../core/labels";
import { checkedDot } from "../../core/sparse-matrix";
import { argmax } from "../../core/statistics";
import type { Classifier, NumericRow } from "../../core/types";
import { dot } from "../dot";
import type { Weights } from "./design";

export const WHERE = "logisticRegression";

const ADVICE = "Use a C nearer 1, or features of a more usual size.";

/** A data set that has been checked. */
export interface TrainingSet<Label> extends EncodedLabels<Label> {
  X: NumericRow[];
  /** How many scores a row has: 1 for two classes, otherwise one for each class. */
  outputs: number;
  width: number;
  sparse: boolean;
  /** Which row of its block's matrix each of its rows is. */
  places: Int32Array;
}

export interface LogisticModel<Label> extends Classifier<NumericRow, Label> {
  /** The weight of each feature: for two classes one row, in favour of `classes[1]`; else a row a class. */
  readonly coef: number[][];
  /** The intercept that goes with each row of `coef`. */
  readonly intercept: number[];
  /** How many Newton steps the fit took. */
  readonly nIter: number;
  /** False when the fit stopped short of the minimum: at `maxIter`, or where float32 could go no further. */
  readonly converged: boolean;
}

/** Refuses a feature whose square float32 can't add up. */
export function checkMagnitude(value: number, column: number): number {
  if (Math.abs(value) < 1e15) return value;
  throw new InputError(WHERE, `column ${column} overflows. ${ADVICE}`);
}

export function logisticModel<Label>(
  { classes, width }: Pick<TrainingSet<Label>, "classes" | "width">,
  weights: Weights[],
  { nIter, converged }: { nIter: number; converged: boolean },
  { C, tol, maxIter }: { C: number; tol: number; maxIter: number },
): LogisticModel<Label> {
  const coef = weights.map((each) => each.coef);
  // What every class has in common changes no probability, so the solver lets rounding gather there.
  for (let j = 0; coef.length > 1 && j < width; j++) {
    const common = coef.reduce((total, row) => total + row[j], 0) / coef.length;
    if (Math.abs(common) > 1e-4) for (const row of coef) row[j] -= common;
  }
  const intercept = weights.map((each) => each.intercept);
  if (!intercept.every(Number.isFinite)) {
    throw new InputError(WHERE, `the weights overflowed with C = ${C}. ${ADVICE}`);
  }
  if (!converged) {
    const problem =
      `it has not converged to tol = ${tol} within maxIter = ${maxIter} steps, so the model may be inexact. ` +
      "Look for a far-out value, such as 99999999 for a missing one. Raise maxIter or tol, or lower C.";
    warn(WHERE, problem);
  }

  /** Gives `answer` each row's scores, one for each class. Of two classes, the first has the score 0. */
  async function fromScores<T>(
    X: NumericRow[],
    answer: (scores: number[]) => T,
    byClass = coef,
  ): Promise<T[]> {
    checkNumericRows(WHERE, X, byClass[0].length);
    const scores = classes.map(() => 0);
    const first = classes.length - coef.length;
    return mapWithPauses(X, (row, i) => {
      for (let k = 0; k < coef.length; k++) {
        const total = Array.isArray(row) ? dot(row, byClass[k]) : checkedDot(WHERE, row, i, byClass[k]);
        scores[first + k] = intercept[k] + total;
      }
      return answer(scores);
    });
  }

  const likeliest = (scores: number[]): Label => classes[argmax(scores)];
  const predict = (X: NumericRow[]): Promise<Label[]> => fromScores(X, likeliest);
  const predictWide = (X: NumericRow[], spread: (weights: number[]) => number[]): Promise<Label[]> =>
    fromScores(X, likeliest, coef.map(spread));

  return {
    classes,
    coef,
    intercept,
    nIter,
    converged,
    predict,
    predictProba: (X) => fromScores(X, softmax),
    ...{ predictWide: standingFor(predict, predictWide) },
  };
}

/** With the scores 0 and s, this is the sigmoid of s. */
function softmax(scores: number[]): number[] {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((value) => value / total);
}
