/** How uncertain a difference between two sets of predictions is. A unit is a row, or a group of rows. */
import { withProgress } from "../core/progress";
import { createRandom } from "../core/random";
import { std, sum } from "../core/statistics";
import { tCriticalValue, tTwoSided } from "./distributions";
import { signFlipPValue } from "./sign-flip";

export interface Uncertainty {
  low: number;
  high: number;
  pValue: number;
}

/** One less than the number of units, where a few large units count as few (Kish's effective number). */
function degreesOfFreedom(units: number[][]): number {
  const sizes = units.map((unit) => unit.length);
  const effective = sum(sizes) ** 2 / (sum(sizes.map((size) => size ** 2)) || 1);
  return Math.max(1, Math.round(effective) - 1);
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
  const radius = (tCriticalValue(level, degreesOfFreedom(units)) * Math.sqrt(sum(squares))) / rows;
  return {
    low: Math.max(-1, centre - radius),
    high: Math.min(1, centre + radius),
    pValue: signFlipPValue(
      seen.map(({ gain }) => gain),
      seed,
    ),
  };
}

/** Draws the units again with replacement, and gives the difference on each draw that has one. */
export async function resampleDifferences(
  differenceOn: (rows: number[]) => Promise<number | undefined>,
  units: number[][],
  nResamples: number,
  seed: number,
): Promise<number[]> {
  const random = createRandom(seed);
  const differences: number[] = [];
  await withProgress("配对自助采样", nResamples, async (step) => {
    for (let round = 0; round < nResamples; round++) {
      const rows: number[] = [];
      for (let i = 0; i < units.length; i++) for (const row of random.choice(units)) rows.push(row);
      const difference = await differenceOn(rows);
      if (difference !== undefined) differences.push(difference);
      await step();
    }
  });
  return differences;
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
  const degrees = degreesOfFreedom(informative);
  const radius = tCriticalValue(level, degrees) * standardError;
  const pValue = difference === 0 ? 1 : tTwoSided(difference / standardError, degrees);
  const allToOneSide = Math.min(1, 2 ** (1 - informative.length));
  return { low: difference - radius, high: difference + radius, pValue: Math.max(pValue, allToOneSide) };
}
