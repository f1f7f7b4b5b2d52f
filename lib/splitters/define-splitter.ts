import { checkDataset } from "../core/dataset";
import { formatCount, InputError, LIMITS, warn } from "../core/errors";
import type { Dataset, Split, Splitter } from "../core/types";

/** How a splitter will divide one data set, once it has checked that it can. */
export interface Plan {
  nSplits: number;
  /** Makes the splits one at a time, from the start on every call. */
  splits(): Iterator<Split>;
}

/** For a way of splitting that takes no notice of groups. */
export function warnOfGroups(where: string, { groups }: Dataset): void {
  const problem =
    "the data has groups, but they are ignored, so rows of one group can fall on both sides. Use " +
    "groupKFold() or groupShuffleSplit(), or pass { X: data.X, y: data.y } to ignore them on purpose.";
  if (groups) warn(where, problem, "ignored groups");
}

/** What all splitters share: bad data is refused at once, and splits are made only when they are asked for. */
export function defineSplitter(
  where: string,
  plan: (data: Dataset) => Plan,
  { usesGroups = false } = {},
): Required<Splitter> {
  function checkedPlan(data: Dataset): Plan {
    checkDataset(where, data);
    const planned = plan(data);
    if (planned.nSplits <= LIMITS.splits) return planned;
    throw new InputError(
      where,
      `this data would give ${formatCount(planned.nSplits)} splits, but the limit is ` +
        `${formatCount(LIMITS.splits)}. Use ${usesGroups ? "groupKFold" : "kFold"}().`,
    );
  }

  return {
    usesGroups,
    getNSplits: (data) => checkedPlan(data).nSplits,
    split(data) {
      const { splits } = checkedPlan(data);
      if (!usesGroups) warnOfGroups(where, data);
      return { [Symbol.iterator]: splits };
    },
  };
}

/** Tests on the rows for which `isTest` holds and trains on all the others, both in the data's order. */
export function holdOut(nRows: number, isTest: (row: number) => boolean): Split {
  const split: Split = { train: [], test: [] };
  for (let row = 0; row < nRows; row++) (isTest(row) ? split.test : split.train).push(row);
  return split;
}

/** Given the fold of every row, lets each fold be the test set in turn. */
export function* holdOutEachFold(foldOf: ArrayLike<number>, nFolds: number): Generator<Split> {
  for (let fold = 0; fold < nFolds; fold++) yield holdOut(foldOf.length, (row) => foldOf[row] === fold);
}
