import { createRandom, type Random } from "../core/random";
import type { Split, Splitter } from "../core/types";
import { defineSplitter, type Plan } from "./define-splitter";
import {
  readShuffleOptions,
  type ShuffleSettings,
  type ShuffleSplitOptions,
  type Sizes,
} from "./split-sizes";

/** One hold-out split: shuffle n items, test on the first ones and train on the next. */
export function drawSplit(n: number, { nTrain, nTest }: Sizes, random: Random): Split {
  const order = random.permutation(n);
  return { train: order.slice(nTest, nTest + nTrain), test: order.slice(0, nTest) };
}

/** A plan that calls `draw` once for each split, on one stream of random numbers. */
export function repeatDraw(
  { nSplits, seed }: Pick<ShuffleSettings, "nSplits" | "seed">,
  draw: (random: Random) => Split,
): Plan {
  return {
    nSplits,
    *splits() {
      const random = createRandom(seed);
      for (let i = 0; i < nSplits; i++) yield draw(random);
    },
  };
}

/**
 * Repeated hold-out: each split shuffles the rows anew and sets some aside for testing. Unlike the folds of
 * `kFold`, the test sets overlap, and some rows may never be tested. By default 10 splits that test on 10%.
 *
 * @example
 * const cv = shuffleSplit({ nSplits: 10, testSize: 0.33, randomState: 7 });
 * for (const { train, test } of cv.split(loadIris())) console.log(train.length, test.length); // 100 50
 */
export function shuffleSplit(options: ShuffleSplitOptions = {}): Required<Splitter> {
  const settings = readShuffleOptions("shuffleSplit", options, { nSplits: 10, testSize: 0.1 });
  return defineSplitter("shuffleSplit", ({ X: { length: nRows } }) => {
    const sizes = settings.sizesFor(nRows);
    return repeatDraw(settings, (random) => drawSplit(nRows, sizes, random));
  });
}
