import { describe, InputError, LIMITS } from "./errors";
import { checkBetween, checkInteger } from "./options";

function checkNumbers(where: string, values: ArrayLike<number>, atLeast: number): void {
  if (typeof values !== "object" || !(values?.length >= atLeast)) {
    const needed = atLeast > 0 ? "an array of at least one number" : "an array of numbers";
    throw new InputError(where, `it needs ${needed}, but it was given ${describe(values)}.`);
  }
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] === "number" && !Number.isNaN(values[i])) continue;
    throw new InputError(where, `value ${i} is ${describe(values[i])}, not a number.`);
  }
}

/**
 * The whole numbers from `start` (0 if left out) up to but not including `stop`.
 *
 * @example
 * range(3); // [0, 1, 2]
 * range(1, 4); // [1, 2, 3]
 */
export function range(start: number, stop?: number): number[] {
  const [from, to] = stop === undefined ? [0, start] : [start, stop];
  checkInteger("range", "the length", to - from, 0, LIMITS.rows);
  const values = new Array<number>(to - from);
  for (let i = 0; i < values.length; i++) values[i] = from + i;
  return values;
}

/**
 * The total of `values`.
 *
 * @example
 * sum([1, 2, 3]); // 6
 */
export function sum(values: ArrayLike<number>): number {
  checkNumbers("sum", values, 0);
  return addUp(values);
}

function addUp(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/**
 * The arithmetic mean.
 *
 * @example
 * mean([0.9, 1, 0.8]); // 0.9
 */
export function mean(values: ArrayLike<number>): number {
  checkNumbers("mean", values, 1);
  return addUp(values) / values.length;
}

/**
 * The population standard deviation, as NumPy's `std`: it divides by n, not n − 1.
 *
 * @example
 * std([0, 1]); // 0.5
 */
export function std(values: ArrayLike<number>): number {
  checkNumbers("std", values, 1);
  const centre = mean(values);
  return Math.sqrt(mean(Array.from(values, (value) => (value - centre) ** 2)));
}

/**
 * The value below which a share `q` of `values` lies, interpolated as NumPy's `quantile` does.
 *
 * @example
 * quantile([1, 2, 3, 4], 0.5); // 2.5
 */
export function quantile(values: ArrayLike<number>, q: number): number {
  checkNumbers("quantile", values, 1);
  checkBetween("quantile", "q", q, 0, 1);
  const sorted = Float64Array.from(values).sort();
  const position = q * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

/**
 * The index of the largest value; the first one, if there is a tie.
 *
 * @example
 * argmax([0.7, 0.9, 0.9]); // 1
 */
export function argmax(values: ArrayLike<number>): number {
  checkNumbers("argmax", values, 1);
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}
