import { checkBetween, checkChoice, checkInteger, checkOptions } from "../core/options";
import { LIMITS } from "../core/errors";
import { binomialAtLeast, binomialAtMost, binomialLogChance } from "./distributions";

const WHERE = "binomialTest";

/** The total probability of all the counts that are no likelier than `k`. */
function twoSided(k: number, n: number, p: number): number {
  if (k === n * p) return 1;
  if (p === 0 || p === 1) return 0;
  const seen = binomialLogChance(k, n, p) + 1e-7;
  // Walk out from the expected count, on the side away from k, to the first count that is as unlikely.
  const step = k < n * p ? 1 : -1;
  let other = k < n * p ? Math.ceil(n * p) : Math.floor(n * p);
  while (other >= 0 && other <= n && binomialLogChance(other, n, p) > seen) other += step;
  return Math.min(1, binomialAtMost(Math.min(k, other), n, p) + binomialAtLeast(Math.max(k, other), n, p));
}

/**
 * The exact binomial test: could `k` of `n` independent rows, such as a model's errors on a test set, come
 * from a true rate of `p`? The p-value is the chance of a count at least as extreme, if they do.
 *
 * @example
 * binomialTest(6, 10, { p: 0.3, alternative: "greater" }).pValue; // about 0.047, for 6 errors or more
 */
export function binomialTest(
  k: number,
  n: number,
  options: {
    /** The rate that the null hypothesis states. Default 0.5. */
    p?: number;
    /** Which way the true rate is suspected to differ from `p`. Default "twoSided". */
    alternative?: "twoSided" | "greater" | "less";
  } = {},
): { statistic: number; pValue: number } {
  checkInteger(WHERE, "n (the number of rows)", n, 1, LIMITS.rows);
  checkInteger(WHERE, "k (a count, not a share)", k, 0, n);
  checkOptions(WHERE, options, ["p", "alternative"]);
  const { p = 0.5, alternative = "twoSided" } = options;
  checkBetween(WHERE, "p", p, 0, 1);
  checkChoice(WHERE, "alternative", alternative, ["twoSided", "greater", "less"]);
  const tail = { twoSided, greater: binomialAtLeast, less: binomialAtMost }[alternative];
  return { statistic: k / n, pValue: tail(k, n, p) };
}
