/** How uncertain a difference between two sets of predictions is. A unit is a row, or a group of rows. */
import { std, sum } from "../core/statistics";
import { type Ends, student } from "./interval";
import { signFlipPValue } from "./sign-flip";
import { effectiveCount } from "./units";

export interface Uncertainty extends Ends {
  pValue: number;
}

/** Each unit's total of some value, and its number of rows. */
export interface Totals {
  totals: Float64Array;
  sizes: Float64Array;
}

/** The units that a result rests on: how many they are, and how many equal ones they are worth. */
export interface Support {
  count: number;
  worth: number;
}

export function totalsOf(values: number[], units: number[][]): Totals {
  const totals = Float64Array.from(units, (unit) => sum(unit.map((row) => values[row])));
  return { totals, sizes: Float64Array.from(units, (unit) => unit.length) };
}

function degreesOfFreedom(worth: number): number {
  return Math.max(1, Math.round(worth) - 1);
}

/** Student's interval and test for the mean of all rows. Each of `madeUp` is one more row, a unit by itself. */
function overUnits(
  { totals, sizes }: Totals,
  worth: number,
  level: number,
  madeUp: number[] = [],
): Uncertainty {
  let [rows, total, squares] = [madeUp.length, sum(madeUp), 0];
  for (let k = 0; k < totals.length; k++) {
    rows += sizes[k];
    total += totals[k];
  }
  const centre = total / rows;
  // A unit pulls the centre towards itself, so its own deviation looks smaller than it is.
  const square = (own: number, size: number): number => (own - centre * size) ** 2 / (1 - size / rows);
  for (let k = 0; k < totals.length; k++) squares += square(totals[k], sizes[k]);
  for (const value of madeUp) squares += square(value, 1);
  const { low, high, pValue } = student(centre, Math.sqrt(squares) / rows, degreesOfFreedom(worth), level);
  return { low, high, pValue };
}

/** The chance that so many units would all fall to one side. No p-value that rests on them can be smaller. */
function allToOneSide(count: number): number {
  return Math.min(1, 2 ** (1 - count));
}

const decisive = (totals: Float64Array): number[] => Array.from(totals.filter((total) => total !== 0));

/**
 * For accuracy. A row gains 1 where only A is right, −1 where only B is, and otherwise 0. The test flips the
 * signs of whole units, which for single rows is McNemar's exact test. The interval is Bonett and Price's
 * (2012): one made-up row for each side keeps it from shrinking to a point when the two seldom disagree.
 */
export function ofAccuracy(gains: Totals, level: number, seed: number): Uncertainty {
  const { low, high } = overUnits(gains, effectiveCount(gains.sizes), level, [1, -1]);
  return {
    low: Math.max(-1, low),
    high: Math.min(1, high),
    pValue: signFlipPValue(decisive(gains.totals), seed),
  };
}

/** For the mean of a value that each row has. Over single rows it is the ordinary t interval and test. */
export function ofMean(values: Totals, { worth }: Support, level: number): Uncertainty {
  return values.totals.length < 2
    ? { low: -Infinity, high: Infinity, pValue: 1 }
    : overUnits(values, worth, level);
}

/**
 * For the mean of each row's gain. Single rows get the paired t-test. Groups are often few and unequal, which
 * that test does not bear, so their signs are flipped.
 */
export function ofGains(gains: Totals, support: Support, level: number, seed: number): Uncertainty {
  const { low, high, pValue } = ofMean(gains, support, level);
  const tested = gains.sizes.some((size) => size > 1) ? signFlipPValue(decisive(gains.totals), seed) : pValue;
  const differing = gains.totals.reduce((count, total) => count + Number(total !== 0), 0);
  return { low, high, pValue: Math.max(tested, allToOneSide(Math.min(support.count, differing))) };
}

/** An interval is an approximation. It must hold the estimate, and never claim more than the test does. */
export function heldToTest(
  { low, high, pValue }: Uncertainty,
  difference: number,
  level: number,
): Uncertainty {
  const held = pValue < 1 - level ? [difference] : [difference, 0];
  return { low: Math.min(low, ...held), high: Math.max(high, ...held), pValue };
}

/**
 * For any metric: a t-test and interval, with the spread of the resampled differences as the standard error.
 * `informative` are the units that the difference rests on. With few of them the degrees of freedom are few,
 * and the p-value is never below the chance that they would all fall to one side.
 */
export function ofResamples(
  difference: number,
  resampled: number[],
  units: number[][],
  informative: number[][],
  level: number,
): Uncertainty {
  const standardError = std(resampled) * Math.sqrt(units.length / (units.length - 1));
  const worth = effectiveCount(informative.map((unit) => unit.length));
  const { low, high, pValue } = student(difference, standardError, degreesOfFreedom(worth), level);
  return { low, high, pValue: Math.max(pValue, allToOneSide(informative.length)) };
}
