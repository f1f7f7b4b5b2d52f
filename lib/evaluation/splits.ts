import { checkpoint } from "../core/cancellation";
import { describe, formatCount, InputError, LIMITS } from "../core/errors";
import type { AnySplitter } from "../core/loose-types";
import type { Dataset, Split } from "../core/types";

/** The splits of one data set, checked. Those with no test rows, as a bootstrap's may be, are left out. */
export interface Splits extends Iterable<Split> {
  /** How many to expect, where that is known. */
  readonly count: number | undefined;
  /** How many have been left out so far. */
  readonly nSkipped: number;
}

/** Refuses a malformed split: students write splitters of their own. */
function checkSplit(where: string, split: Split, number: number, rows: number): void {
  for (const side of ["train", "test"] as const) {
    const indices = split?.[side];
    if (!Array.isArray(indices)) {
      throw new InputError(
        where,
        `${side} of split ${number} is ${describe(indices)}. Use an array of row indices.`,
      );
    }
    for (let i = 0; i < indices.length; i++) {
      if (Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < rows) continue;
      throw new InputError(
        where,
        `${side} of split ${number} has ${describe(indices[i])}. Use rows 0 to ${rows - 1}.`,
      );
    }
  }
  if (split.train.length === 0) {
    throw new InputError(where, `split ${number} has no training rows. Give it at least one.`);
  }
}

function noTestRows(where: string, nSplits: number): InputError {
  return new InputError(
    where,
    `none of the ${nSplits} splits left a row to test on. Use more rows or more splits.`,
  );
}

async function callSplit(where: string, cv: AnySplitter, data: Dataset) {
  const splits = await cv.split(data);
  if (Symbol.iterator in Object(splits) || Symbol.asyncIterator in Object(splits)) return splits;
  throw new InputError(
    where,
    `cv.split() gave ${describe(splits)}. It must return an array of { train, test }, or yield them.`,
  );
}

/** The splits of `cv` for one pass. Each is drawn when it is needed, and none is kept. */
export async function drawAsNeeded(where: string, cv: AnySplitter, data: Dataset): Promise<Splits> {
  const count = await cv.getNSplits?.(data);
  const source = await callSplit(where, cv, data);
  if (!(Symbol.iterator in source)) return keep(where, source, data);
  const splits = {
    count,
    nSkipped: 0,
    *[Symbol.iterator]() {
      let nSplits = 0;
      for (const split of source) {
        checkSplit(where, split, nSplits++, data.X.length);
        // Copies, since a learner may read ahead while the splitter reuses its arrays.
        if (split.test.length > 0) yield { train: split.train.slice(), test: split.test.slice() };
        else splits.nSkipped++;
      }
      if (splits.nSkipped === nSplits) throw noTestRows(where, nSplits);
    },
  };
  return splits;
}

/** The splits of `cv` for many passes, so that learners meet the same rows even if it draws anew each time. */
export async function drawOnce(where: string, cv: AnySplitter, data: Dataset): Promise<Splits> {
  return keep(where, await callSplit(where, cv, data), data);
}

async function keep(
  where: string,
  source: Iterable<Split> | AsyncIterable<Split>,
  data: Dataset,
): Promise<Splits> {
  const kept: Int32Array[][] = [];
  let nSplits = 0;
  for await (const split of source) {
    checkSplit(where, split, nSplits++, data.X.length);
    if (nSplits > LIMITS.splits) {
      throw new InputError(
        where,
        `cv gives more than ${formatCount(LIMITS.splits)} splits. Does its loop end?`,
      );
    }
    if (split.test.length > 0) kept.push([pack(split.train), pack(split.test)]);
    await checkpoint();
  }
  if (kept.length === 0) throw noTestRows(where, nSplits);
  return {
    count: kept.length,
    nSkipped: nSplits - kept.length,
    *[Symbol.iterator]() {
      for (const [train, test] of kept) yield { train: unpack(train), test: unpack(test) };
    },
  };
}

/** Writes the run 3, 4, 5, 6 as 3, −6. Leave-one-out on n rows then keeps about 5n numbers, not n². */
function pack(rows: number[]): Int32Array {
  const packed: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const first = rows[i];
    while (rows[i + 1] === rows[i] + 1) i++;
    packed.push(first);
    if (rows[i] > first) packed.push(-rows[i]);
  }
  return new Int32Array(packed);
}

function unpack(packed: Int32Array): number[] {
  const rows: number[] = [];
  for (let i = 0; i < packed.length; i++) {
    if (packed[i] >= 0) rows.push(packed[i]);
    else for (let row = packed[i - 1] + 1; row <= -packed[i]; row++) rows.push(row);
  }
  return rows;
}
