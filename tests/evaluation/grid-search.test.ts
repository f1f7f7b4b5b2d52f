import { expect, test } from "vitest";
import { bestCandidate } from "../../lib/evaluation/best-candidate";
import {
  accuracy,
  crossValidate,
  gridSearch,
  groupKFold,
  kFold,
  kNeighbors,
  kNeighborsRegressor,
  type Learner,
  leaveOneOut,
  meanSquaredError,
  precision,
  rocAuc,
  type Splitter,
} from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { collectWarnings, expectClose } from "./helpers";

const expected = reference.classification;
const data = { X: expected.X, y: expected.y };
const grouped = { ...data, groups: expected.groups };
const quantities = { X: reference.regression.X, y: reference.regression.y };
const shuffled = kFold({ nSplits: 4, shuffle: true, randomState: 2 });
const paramGrid = { nNeighbors: [1, 5, 9], metric: ["euclidean", "cosine"] as const };
const search = (cv: Splitter | number) => gridSearch((params) => kNeighbors(params), { paramGrid, cv });
const always = (label: number): Learner<number[], number> => ({
  task: "classification",
  fit: async () => ({ predict: async (X) => X.map(() => label) }),
});

test("the candidates, their order, their scores and the winner are scikit-learn's", async () => {
  const { cvResults, bestIndex, bestParams, bestScore } = await search(shuffled).fit(data);
  const { params, means } = expected.search;
  expect(cvResults.map((one) => one.params)).toEqual(
    params.map(({ metric, n_neighbors }) => ({ metric, nNeighbors: n_neighbors })),
  );
  expectClose(
    cvResults.map(({ mean }) => mean),
    means,
  );
  expect(bestIndex).toBe(expected.search.bestIndex);
  expect([bestParams, bestScore]).toEqual([cvResults[bestIndex].params, cvResults[bestIndex].mean]);
});

test("the winner is refitted on all the rows, and gives probabilities", async () => {
  const model = await search(shuffled).fit(data);
  const direct = await kNeighbors(model.bestParams).fit(data);
  expect(await model.predictProba!(data.X)).toEqual(await direct.predictProba(data.X));
  expect((await crossValidate(search(3), data, { scoring: rocAuc })).mean).toBeGreaterThan(0.6);
});

test("nested cross-validation is composition, and equals scikit-learn's", async () => {
  expectClose((await crossValidate(search(3), data, { cv: shuffled })).scores, expected.nested);
});

test("the inner splitter gets the groups of the outer training rows", async () => {
  const warnings = collectWarnings();
  const inner = groupKFold({ nSplits: 3, shuffle: true, randomState: 0 });
  const cv = groupKFold({ nSplits: 4, shuffle: true, randomState: 1 });
  expectClose((await crossValidate(search(inner), grouped, { cv })).scores, expected.nestedByGroup);
  expect(warnings).toEqual([]);
});

test.each([
  ["a library metric", meanSquaredError],
  ["a student's own", (a: number[], b: number[]) => meanSquaredError(a, b)],
  ["a negated one", (a: number[], b: number[]) => -meanSquaredError(a, b)],
])("the smallest error wins, with %s", async (_, scoring) => {
  const tuned = gridSearch(({ k }) => kNeighborsRegressor({ nNeighbors: k }), {
    paramGrid: { k: [1, 3, 20] },
    scoring,
  });
  expect((await tuned.fit(quantities)).bestIndex).toBe(reference.regression.search.bestIndex);
});

test("a tie goes to the earlier candidate", async () => {
  const tuned = gridSearch(() => kNeighbors(), { paramGrid: { unused: ["b", "a", "c"] } });
  expect((await tuned.fit(data)).bestParams).toEqual({ unused: "b" });
});

test.each(reference.nearTies)(
  "where only rounding separates candidates on $folds folds, the winner is NumPy's",
  ({ hits, bestIndex }) => {
    const candidates = hits.map((row) => ({
      params: {},
      scores: row.map((n) => n / 7),
      mean: 0,
      std: 0,
      nUndefined: 0,
    }));
    expect(bestCandidate(candidates, true)).toBe(bestIndex);
  },
);

test("a candidate does not win by having no score", async () => {
  const warnings = collectWarnings();
  const tuned = gridSearch(({ label }) => always(label), {
    paramGrid: { label: [0, 1, 0] },
    scoring: precision,
  });
  expect((await tuned.fit(data)).bestParams).toEqual({ label: 1 });
  expect(warnings).toEqual([
    expect.stringContaining("no row was predicted"),
    expect.stringContaining("5 of 5"),
  ]);
  const hopeless = gridSearch(() => kNeighborsRegressor(), { paramGrid: { k: [1] }, cv: leaveOneOut() });
  await expect(hopeless.fit(quantities)).rejects.toThrow("r2 is undefined on every split");
});

test.each([
  [() => gridSearch(kNeighbors() as never, { paramGrid }), "Use a function that makes a learner"],
  [() => gridSearch(() => kNeighbors(), { scoring: accuracy } as never), "paramGrid is undefined"],
  [() => gridSearch(() => kNeighbors(), { paramGrid: { k: [] } }), "paramGrid.k is []"],
  [() => gridSearch(() => undefined as never, { paramGrid }), "what the function returned is undefined"],
  [
    () => gridSearch(({ k }) => kNeighbors({ nNeighbors: k }), { paramGrid: { k: [1, 0] } }),
    "nNeighbors is 0",
  ],
  [
    () => gridSearch(() => kNeighbors(), { paramGrid: { a: Array(999).fill(0), b: Array(999).fill(0) } }),
    "100,000",
  ],
])("a bad search is refused before any fitting (%#)", (make, message) => {
  expect(make).toThrow(message);
});
