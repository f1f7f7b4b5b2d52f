import { describe, InputError } from "../core/errors";
import { checkBetween, checkChoice, checkOptions } from "../core/options";
import { mean, range, sum } from "../core/statistics";
import { chiSquaredAbove, fAbove, rangeCriticalValue } from "./distributions";
import { checkFinite } from "../metrics/metric";

const WHERE = "friedmanTest";

export interface FriedmanOptions {
  /** Allows for tied scores, as SciPy does. Default true; the textbook's formula is `false`. */
  tieCorrection?: boolean;
  /** False where the scores are errors. Default true. */
  greaterIsBetter?: boolean;
  /** The significance level of `criticalDifference`. Default 0.05. */
  alpha?: number;
}

export interface FriedmanTest {
  kind: "friedmanTest";
  /** Each learner's rank on each data set: 1 is the best, and tied learners share the mean of their places. */
  ranks: number[][];
  meanRanks: number[];
  /** Friedman's τ_χ², with k − 1 degrees of freedom for k learners, and its p-value. */
  chiSquared: number;
  pValue: number;
  /** Iman and Davenport's τ_F, which is less conservative, and its p-value. */
  f: number;
  fPValue: number;
  /** Nemenyi's CD: two learners differ significantly if their mean ranks are further apart than this. */
  criticalDifference: number;
  alpha: number;
}

function checkTable(scores: readonly (readonly number[])[]): void {
  if (!Array.isArray(scores) || scores.length < 2 || !Array.isArray(scores[0]) || scores[0].length < 2) {
    throw new InputError(
      WHERE,
      `scores is ${describe(scores)}. Give a row for each of 2 or more data sets, with the scores of 2 or more learners.`,
    );
  }
  scores.forEach((row, i) => {
    if (Array.isArray(row) && row.length === scores[0].length) return checkFinite(WHERE, `scores[${i}]`, row);
    throw new InputError(
      WHERE,
      `scores[${i}] is ${describe(row)}. Give every row ${scores[0].length} scores.`,
    );
  });
}

/** Ranks from the largest down. Equal means of folds can differ by rounding, so 12 digits are compared. */
function rank(row: number[]): number[] {
  const scores = row.map((score) => Number(score.toPrecision(12)));
  return scores.map((own) => 0.5 + sum(scores.map((other) => (other > own ? 1 : other === own ? 0.5 : 0))));
}

/** The chance that shuffling `ranks` leaves them as they were. */
function chanceOfSameOrder(ranks: number[]): number {
  const stillFitting = (own: number, i: number): number =>
    ranks.slice(i).filter((other) => other === own).length;
  return ranks.reduce((chance, own, i) => (chance * stillFitting(own, i)) / (ranks.length - i), 1);
}

/**
 * Friedman's test: over several data sets, are several learners all equally good? `scores` has a row for each
 * data set and a column for each learner, and only the ranks within a row count. If they are not, Nemenyi's
 * `criticalDifference` says which pairs differ. The p-values are approximations, and rough with few data sets.
 *
 * @example
 * const ranks = [[1, 2, 3], [1, 2.5, 2.5], [1, 2, 3], [1, 2, 3]]; // the example in 周志华《机器学习》 §2.4.4
 * const { f, criticalDifference } = friedmanTest(ranks, { greaterIsBetter: false, tieCorrection: false });
 * [f, criticalDifference]; // about [24.429, 1.657]
 */
export function friedmanTest(
  scores: readonly (readonly number[])[],
  options: FriedmanOptions = {},
): FriedmanTest {
  checkTable(scores);
  checkOptions(WHERE, options, ["tieCorrection", "greaterIsBetter", "alpha"]);
  const { tieCorrection = true, greaterIsBetter = true, alpha = 0.05 } = options;
  checkChoice(WHERE, "tieCorrection", tieCorrection, [true, false]);
  checkChoice(WHERE, "greaterIsBetter", greaterIsBetter, [true, false]);
  checkBetween(WHERE, "alpha", alpha, 1e-6, 0.5);

  const [N, k] = [scores.length, scores[0].length];
  const ranks = scores.map((row) => rank(row.map((score) => (greaterIsBetter ? score : -score))));
  const rankSums = range(k).map((j) => sum(ranks.map((row) => row[j])));
  const middle = (k + 1) / 2;
  // The spread of one data set's ranks, which ties make smaller.
  const spread = tieCorrection
    ? mean(ranks.map((row) => sum(row.map((own) => (own - middle) ** 2))))
    : (k * (k * k - 1)) / 12;
  if (spread === 0) {
    throw new InputError(WHERE, "the learners tie on every data set, so there are no ranks to compare.");
  }
  const chiSquared = ((k - 1) * sum(rankSums.map((total) => (total - N * middle) ** 2))) / (N * spread);

  // Where all the data sets agree, τ_F divides by 0. Its p-value is then the exact chance of such agreement.
  const allAgree = N * (k - 1) - chiSquared < 1e-9;
  const f = allAgree ? Infinity : ((N - 1) * chiSquared) / (N * (k - 1) - chiSquared);
  const q = rangeCriticalValue(1 - alpha, k) / Math.SQRT2;
  return {
    kind: "friedmanTest",
    ranks,
    meanRanks: rankSums.map((total) => total / N),
    chiSquared,
    pValue: chiSquaredAbove(chiSquared, k - 1),
    f,
    fPValue: allAgree ? chanceOfSameOrder(ranks[0]) ** (N - 1) : fAbove(f, k - 1, (k - 1) * (N - 1)),
    criticalDifference: q * Math.sqrt((k * (k + 1)) / (6 * N)),
    alpha,
  };
}
