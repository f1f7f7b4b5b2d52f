import { checkDataset, subset } from "../core/dataset";
import { InputError } from "../core/errors";
import type { Untyped } from "../core/loose-types";
import { checkChoice, checkOptions } from "../core/options";
import { createRandom } from "../core/random";
import { range } from "../core/statistics";
import type { Dataset, Split } from "../core/types";
import { checkShuffle } from "./fold-options";
import { drawSplit } from "./shuffle-split";
import { readShuffleOptions, type SizeOptions } from "./split-sizes";
import { drawStratifiedSplit, strataToSplit } from "./stratified-shuffle-split";
import { warnOfGroups } from "./define-splitter";

export interface TrainTestSplitOptions extends SizeOptions {
  /** The seed of the shuffle. Without one, every call gives another split. */
  randomState?: number;
  /** With false, the first rows train and the rows after them test. Default true. */
  shuffle?: boolean;
  /** Whether both sides keep the class shares of `y`. Default false. */
  stratify?: boolean;
}

/**
 * The hold-out method: divides a data set into a training set and a test set that share no row. By default
 * it shuffles, and tests on 25%.
 *
 * @example
 * const { train, test } = trainTestSplit(loadIris(), { testSize: 0.33, randomState: 4 });
 * [train.X.length, test.X.length]; // [100, 50]
 */
export function trainTestSplit<
  Row = Untyped,
  Label = Untyped,
  Data extends Dataset<Row, Label> = Dataset<Row, Label>,
>(
  data: Data,
  options: TrainTestSplitOptions = {},
): {
  train: Dataset<Data["X"][number], Data["y"][number]>;
  test: Dataset<Data["X"][number], Data["y"][number]>;
} {
  const where = "trainTestSplit";
  checkDataset(where, data);
  checkOptions(where, options, ["testSize", "trainSize", "randomState", "shuffle", "stratify"]);
  const { shuffle = true, stratify = false, ...drawOptions } = options;
  checkShuffle(where, shuffle, options.randomState);
  checkChoice(where, "stratify", stratify, [true, false]);
  if (stratify && !shuffle) {
    throw new InputError(where, "stratify is true, but shuffle is false. Stratifying needs shuffle: true.");
  }
  const { seed, sizesFor } = readShuffleOptions(where, drawOptions, { nSplits: 1, testSize: 0.25 });
  const sizes = sizesFor(data.X.length);

  let split: Split;
  if (stratify) split = drawStratifiedSplit(strataToSplit(where, data.y, sizes), sizes, createRandom(seed));
  else if (shuffle) split = drawSplit(data.X.length, sizes, createRandom(seed));
  else split = { train: range(sizes.nTrain), test: range(sizes.nTrain, sizes.nTrain + sizes.nTest) };

  warnOfGroups(where, data);
  return { train: subset(data, split.train), test: subset(data, split.test) };
}
