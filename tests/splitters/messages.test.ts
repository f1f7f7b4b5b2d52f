import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { InputError } from "../../lib/core/errors";
import { range } from "../../lib/core/statistics";
import * as lib from "../../lib/splitters/index";

const labelled = (y: unknown[], groups?: unknown[]) => ({ X: y.map((_, i) => [i]), y, groups });
const rows = (n: number) => labelled(range(n).map((i) => i % 2));
const grouped = (n: number, nGroups: number) => ({ ...rows(n), groups: range(n).map((i) => i % nGroups) });

let warnings: string[];
beforeEach(() => {
  warnings = [];
  vi.spyOn(console, "warn").mockImplementation((text) => warnings.push(text));
});
afterEach(() => vi.restoreAllMocks());

function messageOf(call: () => unknown): string {
  try {
    call();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  throw new Error(`${call} was accepted.`);
}

const { trainTestSplit, ...splitters } = lib;

test.each(Object.keys(splitters))(
  "%s refuses bad data and unknown options before the first split",
  (name) => {
    const split = (data) => () => splitters[name]().split(data);
    expect(messageOf(split({ X: [], y: [] }))).toMatch(`${name}: the data has no rows`);
    expect(messageOf(split({ ...rows(9), y: [0] }))).toMatch("X has 9 rows, but y has 1");
    expect(messageOf(split({ ...rows(9), groups: [0] }))).toMatch("X has 9 rows, but groups has 1");
    expect(messageOf(split([[1], [2]]))).toMatch("must be { X, y }");
    expect(messageOf(split(grouped(1, 1)))).toMatch(/only 1\b/);
    expect(messageOf(() => splitters[name]({ seed: 1 }))).toMatch('there is no option "seed"');
    expect(messageOf(() => splitters[name]({ nSplits: 1e9 }))).toMatch("nSplits");
  },
);

test("bad options are explained", () => {
  const calls = [
    () => lib.kFold(10),
    () => lib.kFold({ n_splits: 10 }),
    () => lib.kFold({ nSplits: 1 }),
    () => lib.kFold({ nSplits: 2.5 }),
    () => lib.kFold({ nSplits: 10, randomState: 7 }),
    () => lib.kFold({ shuffle: "yes" }),
    () => lib.stratifiedKFold({ shuffle: true, randomState: -1 }),
    () => lib.groupKFold({ randomState: 0 }),
    () => lib.repeatedKFold({ nRepeats: 1e9 }),
    () => lib.repeatedStratifiedKFold({ nSplits: 1000, nRepeats: 1001 }),
    () => lib.shuffleSplit({ testSize: 0 }),
    () => lib.shuffleSplit({ testSize: 33.3 }),
    () => lib.shuffleSplit({ trainSize: NaN }),
    () => lib.shuffleSplit({ testSize: "0.3" }),
    () => lib.shuffleSplit({ testSize: 0.5, trainSize: 0.6 }),
    () => lib.timeSeriesSplit({ testSize: 0.2 }),
    () => lib.timeSeriesSplit({ gap: -1 }),
    () => lib.bootstrap({ randomState: 0.5 }),
    () => trainTestSplit(rows(9), { testsize: 0.3 }),
    () => trainTestSplit(rows(9), { shuffle: false, randomState: 0 }),
    () => trainTestSplit(rows(9), { shuffle: false, stratify: true }),
    () => trainTestSplit(rows(9), { stratify: rows(9).y }),
  ];
  expect(calls.map(messageOf).join("\n")).toMatchSnapshot();
});

test("data that cannot be split as asked is explained", () => {
  const million = range(1_000_001);
  const calls = [
    () => lib.kFold({ nSplits: 20 }).split(rows(14)),
    () => lib.groupKFold().split(grouped(20, 3)),
    () => lib.groupKFold().split(rows(20)),
    () => lib.leaveOneGroupOut().split(labelled([0, 1], ["a", null])),
    () => lib.groupShuffleSplit({ testSize: 4 }).split(grouped(20, 4)),
    () => lib.stratifiedKFold().split(rows(8)),
    () => lib.stratifiedKFold().split(labelled([0.1, 0.2, 0.3, 0.4, 0.5])),
    () => lib.stratifiedKFold().split(labelled([..."aaaaa"])),
    () => lib.stratifiedKFold().split(labelled([0, 1, NaN, 0, 1])),
    () => lib.stratifiedKFold().split(labelled([0, 1, "1", 0, 1])),
    () => lib.stratifiedShuffleSplit().split(rows(10)),
    () => lib.timeSeriesSplit({ testSize: 4, gap: 2 }).split(rows(20)),
    () => lib.leaveOneOut().split({ X: million, y: million }),
    () => trainTestSplit(rows(10), { testSize: 0.95 }),
    () => trainTestSplit(rows(10), { testSize: 33 }),
    () => trainTestSplit(rows(10), { trainSize: 10 }),
    () => trainTestSplit(rows(10), { trainSize: 0.05 }),
    () => trainTestSplit(rows(10), { trainSize: 8, testSize: 0.3 }),
    () => trainTestSplit(labelled([..."aaaabbbbc"]), { stratify: true }),
    () => trainTestSplit(labelled(range(20)), { stratify: true }),
    () => trainTestSplit({ X: [], y: [] }),
  ];
  expect(calls.map(messageOf).join("\n")).toMatchSnapshot();
});

test("a class smaller than the number of folds is named, once for all repeats", () => {
  const splits = [...lib.repeatedStratifiedKFold().split(labelled([..."猫猫猫猫猫猫狗狗鸟"]))];
  expect(splits).toHaveLength(50);
  expect(warnings).toMatchSnapshot();
});

test.each(Object.keys(splitters))("%s warns once if it ignores groups, and never without them", (name) => {
  const splitter = splitters[name]();
  if (!splitter.usesGroups) Array.from(splitter.split(rows(40)));
  expect(warnings).toEqual([]);
  for (let call = 0; call < 2; call++) Array.from(splitter.split(grouped(40, 8)));
  expect(warnings).toHaveLength(splitter.usesGroups ? 0 : 1);
});

test("trainTestSplit warns of ignored groups once, however often it is repeated", () => {
  const data = grouped(40, 8);
  for (const randomState of range(5)) trainTestSplit(data, { randomState });
  expect(warnings).toMatchSnapshot();
});
