import { formatCount, InputError, LIMITS } from "../core/errors";
import { checkChoice, checkInteger, checkOptions, checkSeed } from "../core/options";
import { createRandom, freshSeed, type Random } from "../core/random";

export interface KFoldOptions {
  /** The number of folds, k. Default 5. */
  nSplits?: number;
  /** Whether to shuffle before dividing into folds. Default false. */
  shuffle?: boolean;
  /** The seed of the shuffle; needs `shuffle: true`. */
  randomState?: number;
}

export interface RepeatedKFoldOptions {
  /** The number of folds, k. Default 5. */
  nSplits?: number;
  /** How many times to shuffle and divide, p. Default 10. */
  nRepeats?: number;
  /** The seed of the shuffles. */
  randomState?: number;
}

/** The checked options of a k-fold splitter, repeated or not. */
export interface FoldSettings {
  nFolds: number;
  nRepeats: number;
  /** The shuffle's random numbers from their start, or undefined where there is no shuffle. */
  startRandom(): Random | undefined;
}

/** Refuses a seed that would do nothing. */
export function checkShuffle(where: string, shuffle: boolean, randomState: number | undefined): void {
  checkChoice(where, "shuffle", shuffle, [true, false]);
  checkSeed(where, randomState);
  if (shuffle || randomState === undefined) return;
  throw new InputError(
    where,
    `randomState is ${randomState}, but shuffle is false, so the seed would do nothing. ` +
      "Set shuffle: true, or remove randomState.",
  );
}

export function readKFoldOptions(where: string, options: KFoldOptions): FoldSettings {
  checkOptions(where, options, ["nSplits", "shuffle", "randomState"]);
  const { nSplits = 5, shuffle = false, randomState } = options;
  checkInteger(where, "nSplits", nSplits, 2, LIMITS.splits);
  checkShuffle(where, shuffle, randomState);
  // Drawn now, so that even an unseeded splitter compares two learners on the same splits.
  const seed = randomState ?? freshSeed();
  return { nFolds: nSplits, nRepeats: 1, startRandom: () => (shuffle ? createRandom(seed) : undefined) };
}

export function readRepeatedOptions(where: string, options: RepeatedKFoldOptions): FoldSettings {
  checkOptions(where, options, ["nSplits", "nRepeats", "randomState"]);
  const { nRepeats = 10, ...once } = options;
  const settings = readKFoldOptions(where, { ...once, shuffle: true });
  checkInteger(where, "nRepeats", nRepeats, 1, Math.floor(LIMITS.splits / settings.nFolds));
  return { ...settings, nRepeats };
}

/** Refuses more folds than there are rows, or groups, to put in them. */
export function checkEnoughFor(where: string, nFolds: number, count: number, unit: "row" | "group"): void {
  if (nFolds <= count) return;
  const leaveOne = unit === "row" ? "leaveOneOut" : "leaveOneGroupOut";
  const problem =
    count === 1
      ? `1 ${unit}. A split needs at least 2`
      : `${formatCount(count)} ${unit}s. Use ${formatCount(count)} or fewer, or ${leaveOne}()`;
  throw new InputError(where, `nSplits is ${formatCount(nFolds)}, but the data has only ${problem}.`);
}
