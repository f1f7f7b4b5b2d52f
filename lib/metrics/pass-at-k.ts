import { InputError, LIMITS } from "../core/errors";
import { checkInteger } from "../core/options";

const WHERE = "passAtK";

/**
 * The chance that at least one of `k` attempts at a problem is right, estimated from `n` attempts of which `c`
 * were: 1 − C(n − c, k) / C(n, k) (Chen et al. 2021). It is unbiased, where 1 − (1 − c/n)^k is too low. A
 * benchmark's pass@k is the mean of this over its problems.
 *
 * @example
 * passAtK(10, 3, 1); // about 0.3
 * passAtK(10, 3, 5); // about 0.917
 */
export function passAtK(n: number, c: number, k: number): number {
  checkInteger(WHERE, "n (the number of attempts)", n, 1, LIMITS.rows);
  checkInteger(WHERE, "c (the number that were right)", c, 0, n);
  checkInteger(WHERE, "k", k, 1);
  if (k > n) {
    throw new InputError(
      WHERE,
      `k is ${k}, but there were only ${n} attempts, from which no unbiased estimate exists. Use ${n} or fewer.`,
    );
  }
  // Draw k of the n without putting any back. Each must be one of the wrong ones that are left.
  let allWrong = 1;
  for (let drawn = 0; drawn < k && allWrong > 0; drawn++) allWrong *= (n - c - drawn) / (n - drawn);
  return 1 - allWrong;
}
