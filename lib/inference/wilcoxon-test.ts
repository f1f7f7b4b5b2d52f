import { describe, InputError } from "../core/errors";
import { range, sum } from "../core/statistics";
import { checkFinite } from "../metrics/metric";
import { chiSquaredAbove } from "./distributions";

const WHERE = "wilcoxonTest";
/** SciPy's limits: up to so many pairs, the p-value is exact. */
const EXACT_UP_TO = { distinct: 50, withTiesOrZeros: 13 };

/** Ranks from 1 for the smallest. Equal values share the mean of their places. */
function ranksOf(values: number[]): number[] {
  const sorted = [...values].sort((a, b) => a - b);
  const last = new Map(sorted.map((value, i) => [value, i + 1]));
  const first = new Map(
    range(sorted.length)
      .reverse()
      .map((i) => [sorted[i], i + 1]),
  );
  return values.map((value) => (first.get(value)! + last.get(value)!) / 2);
}

/** The chance that the ranks which a fair coin picks add up to `limit` or less. */
function chanceOfAtMost(ranks: number[], limit: number): number {
  // chances[s] is that of a sum of s halves, since a shared rank can end in .5.
  let chances = range(2 * limit + 1).map((s): number => (s === 0 ? 1 : 0));
  for (const rank of ranks) {
    chances = chances.map((chance, s, before) => (chance + (before[s - 2 * rank] ?? 0)) / 2);
  }
  return sum(chances);
}

/**
 * Wilcoxon's signed-rank test, two-sided, for two learners' scores on many data sets (Demšar 2006). It ranks the
 * differences by size, so that no one data set can decide, and leaves out those of 0. `statistic` is the smaller
 * of the two sides' sums of ranks. It is SciPy's `wilcoxon`. The pairs must be independent, and folds are not.
 *
 * @example
 * const [a, b] = [[91, 85, 78, 88, 95, 70], [90, 83, 75, 84, 90, 64]];
 * wilcoxonTest(a, b).pValue; // 0.03125
 */
export function wilcoxonTest(
  a: readonly number[],
  b: readonly number[],
): { statistic: number; pValue: number } {
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length || a.length === 0) {
    throw new InputError(
      WHERE,
      `it needs two arrays of one length, 1 or more, but it was given ${describe(a)} and ${describe(b)}.`,
    );
  }
  checkFinite(WHERE, "a", a);
  checkFinite(WHERE, "b", b);

  const differences = a.map((score, i) => score - b[i]).filter((difference) => difference !== 0);
  const ranks = ranksOf(differences.map(Math.abs));
  const ofWins = sum(ranks.filter((_, i) => differences[i] > 0));
  const statistic = Math.min(ofWins, sum(ranks) - ofWins);

  const isDistinct = new Set(ranks).size === a.length;
  if (ranks.length === 0 || a.length <= EXACT_UP_TO[isDistinct ? "distinct" : "withTiesOrZeros"]) {
    return { statistic, pValue: Math.min(1, 2 * chanceOfAtMost(ranks, statistic)) };
  }
  // With equal learners, each rank goes to either side by the toss of a coin. The sum is nearly normal.
  const variance = sum(ranks.map((rank) => rank ** 2)) / 4;
  return { statistic, pValue: chiSquaredAbove((ofWins - sum(ranks) / 2) ** 2 / variance, 1) };
}
