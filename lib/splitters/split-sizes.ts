import { describe, formatCount, InputError, LIMITS } from "../core/errors";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { freshSeed } from "../core/random";

export interface SizeOptions {
  /** Below 1, a share of the data, rounded up; from 1, a count. By default what `trainSize` leaves. */
  testSize?: number;
  /** Below 1, a share of the data, rounded down; from 1, a count. By default what `testSize` leaves. */
  trainSize?: number;
}

export interface ShuffleSplitOptions extends SizeOptions {
  /** How many splits to draw. */
  nSplits?: number;
  /** The seed of the draws. */
  randomState?: number;
}

/** How many rows, or groups, go to each side. */
export interface Sizes {
  nTrain: number;
  nTest: number;
}

/** The checked options of a splitter that draws random hold-out splits. */
export interface ShuffleSettings {
  nSplits: number;
  seed: number;
  sizesFor(total: number, unit?: "row" | "group"): Sizes;
}

function checkSize(where: string, name: string, size: number | undefined): void {
  if (size === undefined) return;
  if (typeof size === "number" && size > 0 && (size < 1 || Number.isInteger(size))) return;
  throw new InputError(
    where,
    `${name} is ${describe(size)}. Use a share between 0 and 1, such as 0.25, or a whole count of at least 1.`,
  );
}

function countSides(where: string, { testSize, trainSize }: SizeOptions, total: number, unit: string): Sizes {
  if (total === 1) throw new InputError(where, `the data has only 1 ${unit}. A split needs at least 2.`);
  const count = (size: number | undefined, round: (x: number) => number): number | undefined =>
    size !== undefined && size < 1 ? round(size * total) : size;
  const askedTest = count(testSize, Math.ceil);
  const nTrain = count(trainSize, Math.floor) ?? total - askedTest!;
  const nTest = askedTest ?? total - nTrain;
  if (nTrain > 0 && nTest > 0 && nTrain + nTest <= total) return { nTrain, nTest };

  const given = Object.entries({ testSize, trainSize })
    .filter(([, size]) => size !== undefined)
    .map(([name, size]) => `${name} is ${size}`)
    .join(" and ");
  const all = `${formatCount(total)} ${unit}s`;
  throw new InputError(
    where,
    nTrain > 0 && nTest > 0
      ? `${given}, which makes ${formatCount(nTrain + nTest)} ${unit}s, but the data has only ${all}. ` +
          "Lower one of them, or leave one out."
      : `${given}, which leaves none of the ${all} to ${nTrain > 0 ? "test" : "train"} on. ` +
          `Use a share or a count that gives each side 1 to ${formatCount(total - 1)}.`,
  );
}

export function readShuffleOptions(
  where: string,
  options: ShuffleSplitOptions,
  defaults: { nSplits: number; testSize: number },
): ShuffleSettings {
  checkOptions(where, options, ["nSplits", "testSize", "trainSize", "randomState"]);
  const { nSplits = defaults.nSplits, trainSize, randomState } = options;
  const { testSize = trainSize === undefined ? defaults.testSize : undefined } = options;
  checkInteger(where, "nSplits", nSplits, 1, LIMITS.splits);
  checkSize(where, "testSize", testSize);
  checkSize(where, "trainSize", trainSize);
  checkSeed(where, randomState);
  if (testSize && trainSize && testSize < 1 && trainSize < 1 && testSize + trainSize > 1) {
    throw new InputError(
      where,
      `testSize is ${testSize} and trainSize is ${trainSize}, but the shares may add up to at most 1. ` +
        "Lower one of them, or leave one out.",
    );
  }
  return {
    nSplits,
    seed: randomState ?? freshSeed(),
    sizesFor: (total, unit = "row") => countSides(where, { testSize, trainSize }, total, unit),
  };
}
