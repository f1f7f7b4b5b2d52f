import type { Random } from "../core/random";
import { range } from "../core/statistics";
import type { Splitter } from "../core/types";
import { defineSplitter, holdOutEachFold } from "./define-splitter";
import { checkEnoughFor, readKFoldOptions, readRepeatedOptions } from "./fold-options";
import type { FoldSettings, KFoldOptions, RepeatedKFoldOptions } from "./fold-options";

/** The fold of each of n items: k consecutive blocks, the first n mod k of them one item longer. */
export function cutIntoFolds(n: number, k: number, random: Random | undefined): Int32Array {
  const order = random ? random.permutation(n) : range(n);
  const foldOf = new Int32Array(n);
  let next = 0;
  for (let fold = 0; fold < k; fold++) {
    const size = Math.floor(n / k) + (fold < n % k ? 1 : 0);
    for (let i = 0; i < size; i++) foldOf[order[next++]] = fold;
  }
  return foldOf;
}

function plainFolds(where: string, { nFolds, nRepeats, startRandom }: FoldSettings): Required<Splitter> {
  return defineSplitter(where, ({ X: { length: nRows } }) => {
    checkEnoughFor(where, nFolds, nRows, "row");
    return {
      nSplits: nFolds * nRepeats,
      *splits() {
        const random = startRandom();
        for (let repeat = 0; repeat < nRepeats; repeat++) {
          yield* holdOutEachFold(cutIntoFolds(nRows, nFolds, random), nFolds);
        }
      },
    };
  });
}

/**
 * k-fold cross-validation: cuts the rows into k folds of nearly equal size, and tests on each in turn after
 * training on the other k − 1. Every row is tested exactly once, at the cost of k fits. It does not shuffle
 * unless asked, so on data sorted by class use `shuffle: true` or `stratifiedKFold`.
 *
 * @example
 * const cv = kFold({ nSplits: 10, shuffle: true, randomState: 7 });
 * for (const { train, test } of cv.split(loadIris())) console.log(train.length, test.length); // 135 15
 */
export function kFold(options: KFoldOptions = {}): Required<Splitter> {
  return plainFolds("kFold", readKFoldOptions("kFold", options));
}

/**
 * k-fold cross-validation p times over, shuffled anew each time. Averaging the p × k scores removes most of
 * the luck of the shuffle, though none of the luck of the data set.
 *
 * @example
 * repeatedKFold({ nSplits: 10, nRepeats: 10, randomState: 0 }).getNSplits(loadIris()); // 100
 */
export function repeatedKFold(options: RepeatedKFoldOptions = {}): Required<Splitter> {
  return plainFolds("repeatedKFold", readRepeatedOptions("repeatedKFold", options));
}
