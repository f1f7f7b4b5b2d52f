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

/**
 * For accuracy. `gains` is 1 where only A is right, −1 where only B is, and otherwise 0. The test flips the
 * signs of whole units, which for single rows is McNemar's exact test. The interval is Bonett and Price's
 * (2012): one made-up row for each side keeps it from shrinking to a point when the two seldom disagree.
 */
export function ofAccuracy(gains: number[], units: number[][], level: number, seed: number): Uncertainty {
  const seen = units.map((unit) => ({ gain: sum(unit.map((row) => gains[row])), size: unit.length }));
  const padded = [...seen, { gain: 1, size: 1 }, { gain: -1, size: 1 }];
  const rows = gains.length + 2;
  const centre = sum(gains) / rows;
  // A unit pulls the centre towards itself, so its own deviation looks smaller than it is.
  const squares = padded.map(({ gain, size }) => (gain - centre * size) ** 2 / (1 - size / rows));
  const { low, high } = student(centre, Math.sqrt(sum(squares)) / rows, degreesOfFreedom(units), level);
  const totals = seen.map(({ gain }) => gain);
  return { low: Math.max(-1, low), high: Math.min(1, high), pValue: signFlipPValue(totals, seed) };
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
  const allToOneSide = Math.min(1, 2 ** (1 - informative.length));
  return { low, high, pValue: Math.max(pValue, allToOneSide) };
}
