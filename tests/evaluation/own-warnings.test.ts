import { expect, onTestFinished, test } from "vitest";
import * as lib from "../../lib";
import { setHost } from "../../lib/core/host";
import { collectWarnings } from "./helpers";

const { crossValidate, decisionTree, gridSearch, kFold, leaveOneOut, linearRegression, r2, range } = lib;

const X = range(12).map((i) => [i]);
const sorted = { X, y: range(12).map((i) => +(i >= 6)) };
const oneClass = { X, y: X.map(() => 0) };
const grouped = { X, y: range(12).map((i) => i % 2), groups: range(12).map((i) => i % 3) };
const tree = decisionTree({ randomState: 0 });
const halves = kFold({ nSplits: 2 });

test("a fit on one class throws while an evaluation is running, as it does alone", async () => {
  let [begin, finish] = [() => {}, () => {}];
  const begun = new Promise((resolve) => (begin = resolve));
  const finished = new Promise((resolve) => (finish = resolve));
  const waiting = { ...tree, fit: (data) => (begin(), finished.then(() => tree.fit(data))) };
  const evaluation = crossValidate(waiting, sorted, { cv: 2 });
  await begun;
  await expect(tree.fit(oneClass)).rejects.toThrow("at least 2 classes");
  finish();
  await evaluation;
});

test("rows that a learner kept are ordinary rows once the evaluation is over", async () => {
  collectWarnings();
  const kept = [];
  await crossValidate({ fit: (data) => (kept.push(data), tree.fit(data)) }, sorted, { cv: halves });
  await expect(tree.fit(kept[0])).rejects.toThrow("at least 2 classes");
});

test.each([
  ["the tree", tree],
  ["its data passed on", { fit: (data) => tree.fit(data) }],
  ["its data taken apart", { fit: ({ X, y }) => tree.fit({ X, y }) }],
  ["new rows", { fit: ({ X, y }) => tree.fit({ X: X.map((row) => [...row]), y }) }],
  ["new labels", { fit: ({ X, y }) => tree.fit({ X, y: [...y] }) }],
  ["a subset", { fit: (data) => tree.fit(lib.subset(data, [0, 1, 2])) }],
  ["a pipeline", lib.pipeline(lib.standardScaler(), tree)],
])("two evaluations at once each warn once of one class: %s", async (_, learner) => {
  const warnings = collectWarnings();
  await Promise.all([0, 1].map(() => crossValidate(learner, sorted, { cv: halves })));
  expect(warnings).toEqual([0, 1].map(() => expect.stringContaining("predict nothing else")));
});

test.each(["a script", "a cell"])(
  "in %s, nested searches that share a splitter warn once each",
  async (place) => {
    if (place === "a cell") setHost({ send() {}, progress() {}, signal: new AbortController().signal });
    onTestFinished(() => setHost(undefined));
    const warnings = collectWarnings();
    const search = gridSearch(decisionTree, { paramGrid: { maxDepth: [1, 2] }, cv: halves });
    await Promise.all([0, 1].map(() => crossValidate(search, grouped, { cv: halves })));
    expect(warnings).toEqual([0, 1].map(() => expect.stringContaining("has groups")));
  },
);

test.each([
  ["r2", r2],
  ["a pass-through", (y, p) => r2(y, p)],
  ["new predictions", (y, p) => r2(y, p.map(Math.round))],
])("an undefined score gives its cause and one warning: %s", async (_, scoring) => {
  const warnings = collectWarnings();
  const result = await crossValidate(linearRegression(), sorted, { cv: leaveOneOut(), scoring });
  expect(result.undefinedCause).toBe("a single row has no variance to explain");
  expect(warnings).toHaveLength(1);
});

test("the caller's arrays are left as they were, and may be frozen", async () => {
  const data = { X: Object.freeze([...X]), y: [...sorted.y] };
  await crossValidate(tree, data, { cv: 2 });
  expect(Object.getOwnPropertySymbols(data.y)).toEqual([]);
});

test("a record with a missing value in a column called indices is a record", async () => {
  const rows = [{ indices: null }, { indices: 1 }, { indices: 3 }];
  const imputer = await lib.simpleImputer().fit({ X: rows, y: [0, 1, 0] });
  const other = await lib
    .simpleImputer()
    .fit({ X: rows.map(({ indices }) => ({ a: indices })), y: [0, 1, 0] });
  expect(Object.values(imputer.transform(rows)[0])).toEqual([2]);
  expect(Object.values(other.transform([{ a: null }])[0])).toEqual([2]);
});
