import { expect, test } from "vitest";
import { correctedTTest } from "../../lib/inference/significance";
import {
  compareModels,
  kNeighbors,
  linearRegression,
  majorityClass,
  range,
  repeatedStratifiedKFold,
  shuffleSplit,
} from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { collectWarnings, expectClose } from "../evaluation/helpers";

const { X, y, groups, correctedT } = reference.classification;
const data = { X, y };

test.each(reference.mcnemar)(
  "McNemar's test of $onlyA against $onlyB equals statsmodels'",
  async ({ onlyA, onlyB, pValue }) => {
    const rows = (count: number, row: number[]): number[][] => range(count).map(() => row);
    const X = [...rows(3, [1, 1]), ...rows(onlyA, [1, 0]), ...rows(onlyB, [0, 1]), ...rows(2, [0, 0])];
    const [a, b] = [0, 1].map((column) => ({
      predict: async (X: number[][]) => X.map((row) => row[column]),
    }));
    const result = await compareModels(a, b, { X, y: X.map(() => 1) });
    expect(result).toMatchObject({ test: "mcnemar", bothRight: 3, onlyA, onlyB, bothWrong: 2 });
    expectClose(result.pValue / pValue, 1, 1e-9);
    expectClose(result.difference, result.scoreA - result.scoreB);
  },
);

test("the corrected resampled t-test follows Nadeau and Bengio", async () => {
  const cv = repeatedStratifiedKFold({ nSplits: 4, nRepeats: 5, randomState: 1 });
  const { t, pValue, low, high, degreesOfFreedom } = await compareModels(
    kNeighbors(),
    kNeighbors({ nNeighbors: 1 }),
    data,
    { cv },
  );
  expectClose(
    [t, pValue, low, high, degreesOfFreedom],
    [correctedT.t, correctedT.pValue, ...correctedT.interval, 19],
  );
});

test("both learners get the same splits even without a seed, so a learner ties with itself", async () => {
  const result = await compareModels(kNeighbors(), kNeighbors(), data, { cv: shuffleSplit() });
  expect(result).toMatchObject({ difference: 0, t: 0, pValue: 1 });
});

test("a difference that never varies gives a p-value, not NaN", () => {
  expect(correctedTTest([0.25, 0.25, 0.25], 0.5, 0.95)).toMatchObject({ pValue: 0, low: 0.25, high: 0.25 });
});

test("ignored groups draw one warning in either test", async () => {
  const warnings = collectWarnings();
  await compareModels(kNeighbors(), majorityClass(), { X, y, groups });
  expect(warnings).toHaveLength(1);
  const model = await majorityClass().fit(data);
  await compareModels(model, model, { X, y, groups });
  expect(warnings.slice(1)).toEqual([expect.stringContaining("independent")]);
});

test("comparisons that make no sense are refused", async () => {
  const model = await kNeighbors().fit(data);
  await expect(compareModels(model as never, kNeighbors(), data)).rejects.toThrow("two of the same kind");
  await expect(compareModels(model as never, model as never, data, { cv: 5 })).rejects.toThrow(
    "Leave out cv",
  );
  await expect(compareModels(kNeighbors(), linearRegression(), data)).rejects.toThrow("like with like");
  const cv = shuffleSplit({ nSplits: 1 });
  await expect(compareModels(kNeighbors(), majorityClass(), data, { cv })).rejects.toThrow(
    "at least 2 splits",
  );
});
