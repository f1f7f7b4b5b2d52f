import { checkpoint } from "../core/cancellation";
import { InputError } from "../core/errors";
import { checkBetween, checkChoice, checkOptions, checkPositive } from "../core/options";
import { sum } from "../core/statistics";
import type { NumericRow } from "../core/types";
import { bayesClassifier, checkPriors, type NaiveBayes, rowsByClass } from "./naive-bayes";

const WHERE = "bernoulliNB";

export interface BernoulliNBOptions {
  /** Added to every count, so that a word never seen in a class does not rule it out. Default 1 (Laplace). */
  alpha?: number;
  /** A value above this counts as present. Default 0. */
  binarize?: number;
  /** Whether a class's prior is its share of the training rows (the default), or the same for all. */
  fitPrior?: boolean;
  /** Priors of your own, in ascending order of class. */
  classPrior?: readonly number[];
}

/** Calls `visit` with each column in which the row has more than `threshold`. */
function forEachPresent(row: NumericRow, threshold: number, visit: (column: number) => void): void {
  if (Array.isArray(row)) return row.forEach((value, j) => value > threshold && visit(j));
  if (threshold < 0) {
    throw new InputError(WHERE, "binarize is below 0, so a sparse row's zeros would count. Use 0 or more.");
  }
  for (let t = 0; t < row.indices.length; t++) if ((row.values?.[t] ?? 1) > threshold) visit(row.indices[t]);
}

/**
 * Naive Bayes for features that are present or absent, such as words: it counts how often each occurs in each
 * class, and multiplies these chances as if they were independent. They are not (a word and the pairs that
 * hold it come together), so its probabilities tend to be too sure. Rows may be dense or sparse.
 *
 * @example
 * const model = await pipeline(ngramFeaturizer(), bernoulliNB()).fit(loadSentences({ source: "yelp" }));
 * await model.predict(["Great food, friendly staff."]); // [1]
 */
export function bernoulliNB(options: BernoulliNBOptions = {}): NaiveBayes {
  checkOptions(WHERE, options, ["alpha", "binarize", "fitPrior", "classPrior"]);
  const { alpha = 1, binarize = 0, fitPrior = true, classPrior } = options;
  checkPositive(WHERE, "alpha", alpha);
  checkBetween(WHERE, "binarize", binarize, -Infinity, Infinity);
  checkChoice(WHERE, "fitPrior", fitPrior, [true, false]);
  return {
    task: "classification",
    async fit(data) {
      const { classes, members, width } = rowsByClass(WHERE, data);
      if (classPrior !== undefined) checkPriors(WHERE, "classPrior", classPrior, classes);

      const logLikelihoods = [];
      for (const rows of members) {
        await checkpoint();
        const counts = new Float64Array(width);
        for (const row of rows) forEachPresent(row, binarize, (j) => counts[j]++);
        const logChance = (count: number): number => Math.log((count + alpha) / (rows.length + 2 * alpha));
        const ifPresent = counts.map(logChance);
        const ifAbsent = counts.map((count) => logChance(rows.length - count));
        const allAbsent = sum(ifAbsent);
        // Most features are absent, so start from a row that has none and correct for those that it has.
        logLikelihoods.push((row: NumericRow) => {
          let total = allAbsent;
          forEachPresent(row, binarize, (j) => (total += ifPresent[j] - ifAbsent[j]));
          return total;
        });
      }
      const shares = members.map((rows) => (fitPrior ? rows.length / data.X.length : 1 / classes.length));
      return bayesClassifier(WHERE, { classes, width }, classPrior ?? shares, logLikelihoods);
    },
  };
}
