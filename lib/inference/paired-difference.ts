/** How uncertain a difference between two sets of predictions is. A unit is a row, or a group of rows. */
import { std, sum } from "../core/statistics";
import { type Ends, student } from "./interval";
import { signFlipPValue } from "./sign-flip";
import { effectiveCount } from "./units";

export interface Uncertainty extends Ends {
  pValue: number;
}

function degreesOfFreedom(units: number[][]): number {
  return Math.max(1, Math.round(effectiveCount(units.map((unit) => unit.length))) - 1);
}

function totalsOf(values: number[], units: number[][]): number[] {
  return units.map((unit) => unit.reduce((total, row) => total + values[row], 0));
}

/** Student's interval and test for the mean of all rows, from each unit's total and size. */
function overUnits(totals: number[], sizes: number[], degrees: number, level: number): Uncertainty {
  const rows = sum(sizes);
  const centre = sum(totals) / rows;
  // A unit pulls the centre towards itself, so its own deviation looks smaller than it is.
  const squares = totals.map((total, k) => (total - centre * sizes[k]) ** 2 / (1 - sizes[k] / rows));
  const { low, high, pValue } = student(centre, Math.sqrt(sum(squares)) / rows, degrees, level);
  return { low, high, pValue };
}

/** The chance that so many units would all fall to one side. No p-value that rests on them can be smaller. */
function allToOneSide(informative: number[][]): number {
  return Math.min(1, 2 ** (1 - informative.length));
}

/**
 * For accuracy. `gains` is 1 where only A is right, −1 where only B is, and otherwise 0. The test flips the
 * signs of whole units, which for single rows is McNemar's exact test. The interval is Bonett and Price's
 * (2012): one made-up row for each side keeps it from shrinking to a point when the two seldom disagree.
 */
export function ofAccuracy(gains: number[], units: number[][], level: number, seed: number): Uncertainty {
  const [totals, sizes] = [totalsOf(gains, units), units.map((unit) => unit.length)];
  const { low, high } = overUnits(totals.concat(1, -1), sizes.concat(1, 1), degreesOfFreedom(units), level);
  return { low: Math.max(-1, low), high: Math.min(1, high), pValue: signFlipPValue(totals, seed) };
}

/**
 * For the mean of a value that each row has. Over single rows it is the ordinary t interval and test.
 * `informative` are the units that the mean rests on, such as those with a row of a rare class.
 */
export function ofMean(
  values: number[],
  units: number[][],
  informative: number[][],
  level: number,
): Uncertainty {
  if (units.length < 2) return { low: -Infinity, high: Infinity, pValue: 1 };
  const sizes = units.map((unit) => unit.length);
  return overUnits(totalsOf(values, units), sizes, degreesOfFreedom(informative), level);
}

/**
 * For the mean of each row's gain. Single rows get the paired t-test. Groups are often few and unequal, which
 * that test does not bear, so their signs are flipped.
 */
export function ofGains(
  gains: number[],
  units: number[][],
  informative: number[][],
  level: number,
  seed: number,
): Uncertainty {
  const { low, high, pValue } = ofMean(gains, units, informative, level);
  const totals = totalsOf(gains, units);
  const tested = units.length < gains.length ? signFlipPValue(totals, seed) : pValue;
  const differing = units.filter((_, k) => totals[k] !== 0);
  return { low, high, pValue: Math.max(tested, allToOneSide(informative), allToOneSide(differing)) };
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
  const { low, high, pValue } = student(difference, standardError, degreesOfFreedom(informative), level);
  return { low, high, pValue: Math.max(pValue, allToOneSide(informative)) };
}
