/** The distributions behind intervals and tests. They come from Cephes, loaded on first use. */
import { packages } from "../core/platform/packages";

interface Cephes {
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

/** The probability of at most `heads` heads in `tosses` tosses of a fair coin. */
export function fairCoinAtMost(heads: number, tosses: number): number {
  return heads >= tosses ? 1 : cephes().incbet(tosses - heads, heads + 1, 0.5);
}
