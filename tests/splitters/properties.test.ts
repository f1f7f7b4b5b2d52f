import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { range } from "../../lib/core/statistics";
import * as lib from "../../lib/splitters/index";

beforeAll(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));

/** 2–4 classes of at least 6 rows each, in any order, in at least 6 groups of uneven size. */
const datasets = fc
  .array(fc.integer({ min: 6, max: 30 }), { minLength: 2, maxLength: 4 })
  .chain((counts) => {
    const labels = counts.flatMap((count, c) => Array(count).fill(c));
    const length = { minLength: labels.length, maxLength: labels.length };
    return fc.tuple(fc.shuffledSubarray(labels, length), fc.array(fc.nat(14), length), fc.boolean());
  })
  .map(([y, groups, asText]) => ({
    X: range(y.length),
    y: asText ? y.map((label) => `类${label}`) : y,
    groups: groups.map((group, row) => (row < 6 ? row : group)),
  }));

const settings = fc.record({
  nSplits: fc.integer({ min: 2, max: 6 }),
  testSize: fc.double({ min: 0.25, max: 0.6, noNaN: true }),
  randomState: fc.nat(),
});

const folds = ({ nSplits, randomState }) => ({ nSplits, shuffle: true, randomState });
const repeats = ({ nSplits, randomState }) => ({ nSplits, nRepeats: 3, randomState });
const make = {
  kFold: (s) => lib.kFold(folds(s)),
  stratifiedKFold: (s) => lib.stratifiedKFold(folds(s)),
  groupKFold: (s) => lib.groupKFold(s.randomState % 2 ? folds(s) : { nSplits: s.nSplits }),
  repeatedKFold: (s) => lib.repeatedKFold(repeats(s)),
  repeatedStratifiedKFold: (s) => lib.repeatedStratifiedKFold(repeats(s)),
  shuffleSplit: lib.shuffleSplit,
  stratifiedShuffleSplit: lib.stratifiedShuffleSplit,
  groupShuffleSplit: lib.groupShuffleSplit,
  leaveOneOut: () => lib.leaveOneOut(),
  leaveOneGroupOut: () => lib.leaveOneGroupOut(),
  timeSeriesSplit: ({ nSplits }) => lib.timeSeriesSplit({ nSplits, gap: 1, testSize: 1 }),
  bootstrap: ({ nSplits, randomState }) => lib.bootstrap({ nSplits, randomState }),
};

function always(name: string, holds: (splits, data, chosen, splitter) => void): void {
  const property = fc.property(datasets, settings, (data, chosen) => {
    const splitter = make[name](chosen);
    holds([...splitter.split(data)], data, chosen, splitter);
  });
  fc.assert(property, { seed: 0, numRuns: 40 });
}

const ascending = (rows: number[]) => rows.toSorted((a, b) => a - b);
const count = (rows: number[], y: unknown[], label: unknown) => rows.filter((row) => y[row] === label).length;
const spread = (values: number[]) => Math.max(...values) - Math.min(...values);

describe.each(Object.keys(make))("%s", (name) => {
  test("never puts a row on both sides, and gives as many splits as it announces", () => {
    always(name, (splits, data, _, splitter) => {
      expect(splits.length).toBe(splitter.getNSplits(data));
      expect(splits.some(({ train, test }) => test.some((row) => train.includes(row)))).toBe(false);
    });
  });

  test("gives the same splits on every call and every pass, even unseeded, whatever is done to them", () => {
    const data = { X: range(40), y: range(40).map((i) => i % 2), groups: range(40).map((i) => i % 9) };
    const splitter = make[name]({ nSplits: 3 });
    const splits = splitter.split(data);
    const first = structuredClone([...splits]);
    for (const { train, test } of splits) train.length = test.length = 0;
    expect([...splits]).toEqual(first);
    expect([...splitter.split(data)]).toEqual(first);
  });

  test("says whether it uses groups", () => {
    expect(make[name]({ nSplits: 3 }).usesGroups).toBe(/group/i.test(name));
  });
});

test.each(["kFold", "stratifiedKFold", "groupKFold", "leaveOneOut", "leaveOneGroupOut"])(
  "%s tests every row once, and trains on all the others",
  (name) =>
    always(name, (splits, { X }) => {
      expect(ascending(splits.flatMap(({ test }) => test))).toEqual(X);
      expect(splits.every(({ train, test }) => new Set([...train, ...test]).size === X.length)).toBe(true);
    }),
);

test.each(["repeatedKFold", "repeatedStratifiedKFold"])("%s tests every row once in each repeat", (name) =>
  always(name, (splits, { X }, { nSplits }) => {
    while (splits.length > 0)
      expect(ascending(splits.splice(0, nSplits).flatMap(({ test }) => test))).toEqual(X);
  }),
);

test.each(["kFold", "stratifiedKFold"])("the folds of %s differ in size by at most one row", (name) =>
  always(name, (splits) => expect(spread(splits.map(({ test }) => test.length))).toBeLessThanOrEqual(1)),
);

test.each(["stratifiedKFold", "repeatedStratifiedKFold"])("%s spreads each class evenly", (name) =>
  always(name, (splits, { y }) => {
    for (const label of new Set(y))
      expect(spread(splits.map(({ test }) => count(test, y, label)))).toBeLessThanOrEqual(1);
  }),
);

test("stratifiedShuffleSplit keeps each class within one row of its share, on both sides", () => {
  always("stratifiedShuffleSplit", ([{ train, test }], { X, y }) => {
    for (const label of new Set(y)) {
      const share = count(X, y, label) / y.length;
      for (const side of [train, test])
        expect(Math.abs(count(side, y, label) - share * side.length)).toBeLessThanOrEqual(1);
    }
  });
});

test.each(["groupKFold", "groupShuffleSplit", "leaveOneGroupOut"])(
  "%s lets no group straddle a split",
  (name) =>
    always(name, (splits, { groups }) => {
      for (const { train, test } of splits) {
        const tested = new Set(test.map((row) => groups[row]));
        expect(train.filter((row) => tested.has(groups[row]))).toEqual([]);
      }
    }),
);

test("groupKFold deals equal groups from the last name to the first, by code point", () => {
  const groups = ["b", "张", "B", "a"];
  const splits = [...lib.groupKFold({ nSplits: 4 }).split({ X: groups, y: groups, groups })];
  expect(splits.map(({ test }) => groups[test[0]])).toEqual(["张", "b", "a", "B"]);
});

test("timeSeriesSplit trains only on rows before the gap", () => {
  always("timeSeriesSplit", (splits) => {
    for (const { train, test } of splits) expect(train).toEqual(range(test[0] - 1));
  });
});

test("bootstrap draws as many rows as there are, and tests on exactly the rest", () => {
  always("bootstrap", (splits, { X }) => {
    for (const { train, test } of splits) {
      expect(train.length).toBe(X.length);
      expect(ascending([...new Set<number>(train), ...test])).toEqual(X);
    }
  });
});

test("bootstrap still gives a draw that leaves no row out, so that it can be counted", () => {
  const splits = [...lib.bootstrap({ nSplits: 50, randomState: 0 }).split({ X: [0, 1], y: [0, 1] })];
  expect(splits).toHaveLength(50);
  expect(splits.some(({ test }) => test.length === 0)).toBe(true);
});

test("the first of a million splits comes without the others being made", () => {
  const rows = range(100_000);
  for (const splitter of [
    lib.leaveOneOut(),
    lib.bootstrap({ nSplits: 1e6 }),
    lib.shuffleSplit({ nSplits: 1e6 }),
    lib.repeatedKFold({ nRepeats: 2e5 }),
  ]) {
    const [{ train, test }] = splitter.split({ X: rows, y: rows });
    expect(new Set(train).size + test.length).toBe(rows.length);
  }
});

test("trainTestSplit keeps each row with its label and group, and passes the names on", () => {
  const property = fc.property(
    datasets,
    settings,
    fc.boolean(),
    (data, { testSize, randomState }, stratify) => {
      const named = { ...data, featureNames: ["row"], targetNames: ["a", "b"] };
      const { train, test } = lib.trainTestSplit(named, { testSize, randomState, stratify });
      expect(ascending([...train.X, ...test.X])).toEqual(data.X);
      for (const side of [train, test]) {
        const pick = (column) => side.X.map((row) => column[row]);
        expect(side).toEqual({ ...named, X: side.X, y: pick(data.y), groups: pick(data.groups) });
      }
    },
  );
  fc.assert(property, { seed: 0, numRuns: 40 });
});
