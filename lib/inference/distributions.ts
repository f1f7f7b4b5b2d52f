/** The distributions behind intervals and tests. They come from Cephes, loaded on first use. */
import { packages } from "../core/platform/packages";
import { range } from "../core/statistics";

interface Cephes {
  ndtr(z: number): number;
  lgam(x: number): number;
  igamc(a: number, x: number): number;
  ndtri(p: number): number;
  stdtri(degrees: number, p: number): number;
  incbet(a: number, b: number, x: number): number;
}

function cephes(): Cephes {
  return packages.cephes() as Cephes;
}

/** The z for which a standard normal value lies within ±z with probability `level`. */
export function normalCriticalValue(level: number): number {
  return -cephes().ndtri((1 - level) / 2);
}

/** The same for Student's t. */
export function tCriticalValue(level: number, degrees: number): number {
  return -cephes().stdtri(degrees, (1 - level) / 2);
}

/** The probability that Student's t lies at least as far from 0 as `t` does. */
export function tTwoSided(t: number, degrees: number): number {
  return cephes().incbet(degrees / 2, 0.5, degrees / (degrees + t * t));
}

/** The probability of at most `k` successes in `n` trials that each succeed with probability `p`. */
export function binomialAtMost(k: number, n: number, p: number): number {
  return k < 0 ? 0 : k >= n ? 1 : cephes().incbet(n - k, k + 1, 1 - p);
}

/** The probability of at least `k`. It is not taken from 1, which would lose a small one. */
export function binomialAtLeast(k: number, n: number, p: number): number {
  return k <= 0 ? 1 : k > n ? 0 : cephes().incbet(k, n - k + 1, p);
}

/** The logarithm of the probability of exactly `k`, for a `p` strictly between 0 and 1. */
export function binomialLogChance(k: number, n: number, p: number): number {
  const { lgam } = cephes();
  return lgam(n + 1) - lgam(k + 1) - lgam(n - k + 1) + k * Math.log(p) + (n - k) * Math.log1p(-p);
}

/** An upper bound on the probability that a Poisson count with this mean reaches `count`. */
export function poissonTail(count: number, mean: number): number {
  if (count <= mean) return 1;
  const logTerm = range(1, count + 1).reduce((total, k) => total + Math.log(mean / k), -mean);
  return Math.exp(logTerm) / (1 - mean / (count + 1));
}

/** The probability that χ² exceeds `x`. */
export function chiSquaredAbove(x: number, degrees: number): number {
  // Cephes throws where the answer is too small for a number to hold.
  return x > 1200 + 4 * degrees ? 0 : x <= 0 ? 1 : cephes().igamc(degrees / 2, x / 2);
}

/** The probability that F exceeds `f`. */
export function fAbove(f: number, degreesAbove: number, degreesBelow: number): number {
  return cephes().incbet(
    degreesBelow / 2,
    degreesAbove / 2,
    degreesBelow / (degreesBelow + degreesAbove * f),
  );
}

/**
 * The q that the range of `k` standard normal values stays below with probability `level`: the studentized
 * range with infinite degrees of freedom, which textbooks tabulate (divided by √2) for Nemenyi's test.
 */
export function rangeCriticalValue(level: number, k: number): number {
  const { ndtr } = cephes();
  const STEP = 1 / 16;
  /** Any of the k may be the largest, at z; the others must then lie between z − q and z. */
  function rangeBelow(q: number): number {
    let total = 0;
    for (let z = -9; z <= 9; z += STEP) total += Math.exp(-(z * z) / 2) * (ndtr(z) - ndtr(z - q)) ** (k - 1);
    return (k * total * STEP) / Math.sqrt(2 * Math.PI);
  }
  let [low, high] = [0, 20];
  while (high - low > 1e-11) {
    const middle = (low + high) / 2;
    if (rangeBelow(middle) < level) low = middle;
    else high = middle;
  }
  return low;
}
