import { InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkOptions } from "../core/options";
import { range } from "../core/statistics";
import type { Splitter } from "../core/types";
import { defineSplitter, holdOutEachFold, type Plan } from "./define-splitter";
import { checkEnoughFor, readKFoldOptions, type KFoldOptions } from "./fold-options";
import { cutIntoFolds } from "./k-fold";
import { drawSplit, repeatDraw } from "./shuffle-split";
import { readShuffleOptions, type ShuffleSplitOptions } from "./split-sizes";

/** A splitter that divides groups, not rows. Groups are numbered in ascending order of their names. */
function defineGroupSplitter(
  where: string,
  plan: (groupOf: number[], nGroups: number) => Plan,
): Required<Splitter> {
  return defineSplitter(
    where,
    ({ groups }) => {
      if (!groups) {
        throw new InputError(
          where,
          "the data has no groups. Pass { X, y, groups }, with the group (user, patient, …) of each row.",
        );
      }
      const { classes, codes } = encodeLabels(where, groups, "groups");
      if (classes.length === 1)
        throw new InputError(where, "the data has only 1 group. A split needs at least 2.");
      return plan(codes, classes.length);
    },
    { usesGroups: true },
  );
}

/**
 * The fold of each group: from the largest group down, each joins the fold with the fewest rows so far.
 * Among equal groups the last goes first, and among equal folds the first is filled.
 */
function balanceFolds(groupOf: number[], nGroups: number, k: number): Int32Array {
  const groupSize = new Int32Array(nGroups);
  for (const group of groupOf) groupSize[group]++;
  const foldSize = new Int32Array(k);
  const foldOf = new Int32Array(nGroups);
  for (const group of range(nGroups).sort((a, b) => groupSize[b] - groupSize[a] || b - a)) {
    let lightest = 0;
    for (let fold = 1; fold < k; fold++) if (foldSize[fold] < foldSize[lightest]) lightest = fold;
    foldOf[group] = lightest;
    foldSize[lightest] += groupSize[group];
  }
  return foldOf;
}

/**
 * k-fold cross-validation that keeps each group (one user's reviews, one patient's scans) within one fold,
 * so that it measures how a model does on groups it has never seen. Folds get nearly equal numbers of rows,
 * or with `shuffle: true` nearly equal numbers of groups.
 *
 * @example
 * const countries = loadGapminder();
 * const [first] = groupKFold({ nSplits: 5 }).split(countries);
 * new Set(subset(countries, first.test).groups); // countries that the training rows never mention
 */
export function groupKFold(options: KFoldOptions = {}): Required<Splitter> {
  const { nFolds, startRandom } = readKFoldOptions("groupKFold", options);
  return defineGroupSplitter("groupKFold", (groupOf, nGroups) => {
    checkEnoughFor("groupKFold", nFolds, nGroups, "group");
    return {
      nSplits: nFolds,
      splits() {
        const random = startRandom();
        const foldOf = random
          ? cutIntoFolds(nGroups, nFolds, random)
          : balanceFolds(groupOf, nGroups, nFolds);
        const foldOfRow = groupOf.map((group) => foldOf[group]);
        return holdOutEachFold(foldOfRow, nFolds);
      },
    };
  });
}

/**
 * Repeated hold-out of whole groups. `testSize` and `trainSize` count groups, not rows. By default 5 splits
 * that test on 20% of the groups.
 *
 * @example
 * const countries = loadGapminder();
 * const [{ test }] = groupShuffleSplit({ nSplits: 1, testSize: 10, randomState: 0 }).split(countries);
 * new Set(subset(countries, test).groups).size; // 10
 */
export function groupShuffleSplit(options: ShuffleSplitOptions = {}): Required<Splitter> {
  const settings = readShuffleOptions("groupShuffleSplit", options, { nSplits: 5, testSize: 0.2 });
  return defineGroupSplitter("groupShuffleSplit", (groupOf, nGroups) => {
    const sizes = settings.sizesFor(nGroups, "group");
    const rowsOf = (groups: number[]): number[] => {
      const chosen = new Set(groups);
      return range(groupOf.length).filter((row) => chosen.has(groupOf[row]));
    };
    return repeatDraw(settings, (random) => {
      const { train, test } = drawSplit(nGroups, sizes, random);
      return { train: rowsOf(train), test: rowsOf(test) };
    });
  });
}

/**
 * Tests on each group in turn, in ascending order of their names, after training on all the others.
 *
 * @example
 * leaveOneGroupOut().getNSplits(loadGapminder()); // 62, one for each country
 */
export function leaveOneGroupOut(options: Record<string, never> = {}): Required<Splitter> {
  checkOptions("leaveOneGroupOut", options, []);
  return defineGroupSplitter("leaveOneGroupOut", (groupOf, nGroups) => ({
    nSplits: nGroups,
    splits: () => holdOutEachFold(groupOf, nGroups),
  }));
}
