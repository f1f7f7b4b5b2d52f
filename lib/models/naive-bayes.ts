/** What the naive Bayes learners share: Bayes' rule, P(class | row) ∝ P(class) · P(row | class), in logarithms. */
import { checkpoint } from "../core/cancellation";
import { checkDataset, checkNumericRows, isSparse } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { packRows } from "../core/sparse-matrix";
import { argmax, sum } from "../core/statistics";
import type { Classifier, Dataset, NumericRow, SparseRow } from "../core/types";
import { encodeClasses, warnOfOneClass } from "./encode-classes";

export interface NaiveBayes {
  fit<Label>(data: Dataset<NumericRow, Label>): Promise<Classifier<NumericRow, Label>>;
  readonly task: "classification";
}

function checkRows(where: string, X: NumericRow[], expected?: number): number {
  const width = checkNumericRows(where, X, expected);
  // Packing refuses indices that are out of range or out of order.
  if (isSparse(X[0])) packRows(where, X as SparseRow[], width);
  return width;
}

/** Checks the training rows, and sorts them by class. */
export function rowsByClass<Label>(
  where: string,
  data: Dataset<NumericRow, Label>,
): { classes: Label[]; members: NumericRow[][]; width: number } {
  checkDataset(where, data);
  const width = checkRows(where, data.X);
  const { classes, codes } = encodeClasses(where, data.y, "linearRegression");
  warnOfOneClass(where, classes);
  const members = classes.map((): NumericRow[] => []);
  data.X.forEach((row, i) => members[codes[i]].push(row));
  return { classes, members, width };
}

/** Refuses stated priors that are not a probability for each of the classes, adding up to 1. */
export function checkPriors(where: string, name: string, priors: unknown, classes: readonly unknown[]): void {
  const fits = Array.isArray(priors) && priors.length === classes.length;
  if (fits && priors.every((p) => typeof p === "number" && p >= 0) && Math.abs(sum(priors) - 1) < 1e-5)
    return;
  throw new InputError(
    where,
    `${name} is ${describe(priors)}. Give a probability for each of the classes ${describe(classes)}, adding up to 1.`,
  );
}

/** The classifier that Bayes' rule makes of each class's prior and its ln P(row | class). */
export function bayesClassifier<Label>(
  where: string,
  { classes, width }: { classes: Label[]; width: number },
  priors: readonly number[],
  logLikelihoods: ((row: NumericRow) => number)[],
): Classifier<NumericRow, Label> {
  const logPriors = priors.map(Math.log);

  async function logJoint(X: NumericRow[]): Promise<number[][]> {
    checkRows(where, X, width);
    const scores: number[][] = [];
    for (const row of X) {
      if (scores.length % 256 === 0) await checkpoint();
      scores.push(logLikelihoods.map((logLikelihood, k) => logPriors[k] + logLikelihood(row)));
    }
    return scores;
  }

  /** The largest is taken off first, since e to the power of −1,000 is 0 to a computer. */
  function normalise(scores: number[]): number[] {
    const largest = scores[argmax(scores)];
    const odds = scores.map((score) => Math.exp(score - largest));
    const total = sum(odds);
    return odds.map((value) => value / total);
  }

  return {
    classes,
    predict: async (X) => (await logJoint(X)).map((scores) => classes[argmax(scores)]),
    predictProba: async (X) => (await logJoint(X)).map(normalise),
  };
}
