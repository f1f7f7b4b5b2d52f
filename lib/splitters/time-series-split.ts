import { formatCount, InputError, LIMITS } from "../core/errors";
import { checkInteger, checkOptions } from "../core/options";
import { range } from "../core/statistics";
import type { Splitter } from "../core/types";
import { defineSplitter } from "./define-splitter";

export interface TimeSeriesSplitOptions {
  /** The number of test periods. Default 5. */
  nSplits?: number;
  /** Train on at most this many of the latest rows. By default on all earlier rows. */
  maxTrainSize?: number;
  /** The number of rows in each test period. By default the rows divided by nSplits + 1, rounded down. */
  testSize?: number;
  /** The number of rows left out between the training rows and the test period. Default 0. */
  gap?: number;
}

/**
 * Forward splits for rows in time order: each tests on one period after training only on what came before
 * it, as a forecast must. The test periods follow one another and end at the last row.
 *
 * @example
 * for (const { train, test } of timeSeriesSplit({ nSplits: 5 }).split(loadCo2())) {
 *   console.log(`train on 0–${train.at(-1)}, test on ${test[0]}–${test.at(-1)}`);
 * }
 */
export function timeSeriesSplit(options: TimeSeriesSplitOptions = {}): Required<Splitter> {
  const where = "timeSeriesSplit";
  checkOptions(where, options, ["nSplits", "maxTrainSize", "testSize", "gap"]);
  const { nSplits = 5, maxTrainSize, testSize, gap = 0 } = options;
  checkInteger(where, "nSplits", nSplits, 2, LIMITS.splits);
  if (maxTrainSize !== undefined) checkInteger(where, "maxTrainSize", maxTrainSize, 1);
  if (testSize !== undefined) checkInteger(where, "testSize", testSize, 1);
  checkInteger(where, "gap", gap, 0);

  return defineSplitter(where, ({ X: { length: nRows } }) => {
    const period = testSize ?? Math.max(1, Math.floor(nRows / (nSplits + 1)));
    const needed = 1 + gap + nSplits * period;
    if (nRows < needed) {
      throw new InputError(
        where,
        `nSplits is ${formatCount(nSplits)}, testSize is ${formatCount(period)} and gap is ${formatCount(gap)}. ` +
          `With a row to train on that takes ${formatCount(needed)} rows, but the data has only ` +
          `${formatCount(nRows)}. Lower one of the three.`,
      );
    }
    return {
      nSplits,
      *splits() {
        for (let start = nRows - nSplits * period; start < nRows; start += period) {
          const trainEnd = start - gap;
          const trainStart = Math.max(0, trainEnd - (maxTrainSize ?? trainEnd));
          yield { train: range(trainStart, trainEnd), test: range(start, start + period) };
        }
      },
    };
  });
}
