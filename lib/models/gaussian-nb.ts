import { checkpoint } from "../core/cancellation";
import { InputError } from "../core/errors";
import { checkBetween, checkOptions } from "../core/options";
import { sum } from "../core/statistics";
import type { NumericRow } from "../core/types";
import { bayesClassifier, checkPriors, type NaiveBayes, rowsByClass } from "./naive-bayes";

const WHERE = "gaussianNB";

export interface GaussianNBOptions {
  /** Each class's probability before a row is seen, in ascending order of class. By default its share. */
  priors?: readonly number[];
  /** This share of the largest variance of any column is added to every variance, so none is 0. Default 1e-9. */
  varSmoothing?: number;
}

function toDense(row: NumericRow): number[] {
  if (Array.isArray(row)) return row;
  const dense = new Array<number>(row.size).fill(0);
  for (let t = 0; t < row.indices.length; t++) dense[row.indices[t]] = row.values?.[t] ?? 1;
  return dense;
}

/** The mean and variance of each column. */
async function moments(rows: NumericRow[], width: number) {
  async function average(term: (value: number, j: number) => number): Promise<Float64Array> {
    const totals = new Float64Array(width);
    for (let i = 0; i < rows.length; i++) {
      if (i % 256 === 0) await checkpoint();
      const row = toDense(rows[i]);
      for (let j = 0; j < width; j++) totals[j] += term(row[j], j);
    }
    return totals.map((total) => total / rows.length);
  }
  const means = await average((value) => value);
  return { means, variances: await average((value, j) => (value - means[j]) ** 2) };
}

/**
 * Naive Bayes for measurements: within a class, each column is taken to be normal, and independent of the
 * others. Columns that say the same thing are then counted as separate evidence, so its probabilities tend to
 * be too sure, even where it ranks rows well. For the presence of words, use `bernoulliNB`.
 *
 * @example
 * const model = await gaussianNB().fit(loadIris());
 * await model.predict([[5.1, 3.5, 1.4, 0.2]]); // [0]
 */
export function gaussianNB(options: GaussianNBOptions = {}): NaiveBayes {
  checkOptions(WHERE, options, ["priors", "varSmoothing"]);
  const { priors, varSmoothing = 1e-9 } = options;
  checkBetween(WHERE, "varSmoothing", varSmoothing, 0, 1e9);
  return {
    task: "classification",
    async fit(data) {
      const { classes, members, width } = rowsByClass(WHERE, data);
      if (priors !== undefined) checkPriors(WHERE, "priors", priors, classes);
      const largest = (await moments(data.X, width)).variances.reduce((a, b) => Math.max(a, b), 0);

      const logLikelihoods = [];
      for (const rows of members) {
        const { means, variances: measured } = await moments(rows, width);
        const variances = measured.map((variance) => variance + varSmoothing * largest);
        if (variances.includes(0)) {
          const advice = largest === 0 ? "Give it rows that differ." : "Use a varSmoothing above 0.";
          const problem = `column ${variances.indexOf(0)} does not vary within a class, so no normal curve fits it.`;
          throw new InputError(WHERE, `${problem} ${advice}`);
        }
        const logScale = sum(variances.map((variance) => Math.log(2 * Math.PI * variance)));
        logLikelihoods.push((row: NumericRow) => {
          const x = toDense(row);
          let distance = 0;
          for (let j = 0; j < width; j++) distance += (x[j] - means[j]) ** 2 / variances[j];
          return -(logScale + distance) / 2;
        });
      }
      const shares = members.map((rows) => rows.length / data.X.length);
      return bayesClassifier(WHERE, { classes, width }, priors ?? shares, logLikelihoods);
    },
  };
}
