import { expect, test } from "vitest";
import {
  compareModels,
  comparePredictions,
  kNeighbors,
  linearRegression,
  majorityClass,
  pairedTTest,
  range,
  repeatedStratifiedKFold,
  shuffleSplit,
} from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { expectClose } from "../evaluation/helpers";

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

test("a difference that never varies gives a p-value, and no interval of no width", () => {
  expect(pairedTTest([0.5, 0.75, 1], [0.25, 0.5, 0.75])).toMatchObject({
    pValue: 0,
    low: -Infinity,
    high: Infinity,
  });
  expect(pairedTTest([0.3, 0.4, 0.8], [0.2, 0.3, 0.7]).high).toBe(Infinity);
});

test("fitted models are compared as their predictions are, groups included", async () => {
  const [a, b] = [await kNeighbors().fit(data), await majorityClass().fit(data)];
  const direct = await comparePredictions(y, await a.predict(X), await b.predict(X), {
    groups,
    randomState: 0,
  });
  expect(await compareModels(a, b, { X, y, groups })).toMatchObject({ ...direct, test: "signFlip" });
});

test("comparisons that make no sense are refused", async () => {
  const model = await kNeighbors().fit(data);
  await expect(compareModels(model as never, kNeighbors(), data)).rejects.toThrow("two of the same kind");
  await expect(compareModels(model as never, model as never, data, { cv: 5 })).rejects.toThrow(
    "Leave out cv",
  );
  await expect(compareModels(kNeighbors(), linearRegression(), data)).rejects.toThrow("like with like");
  const both = { ...kNeighbors(), ...model };
  await expect(compareModels(both, both, data)).rejects.toThrow("learners or fitted models");
  const cv = shuffleSplit({ nSplits: 1 });
  await expect(compareModels(kNeighbors(), majorityClass(), data, { cv })).rejects.toThrow(
    "at least 2 splits",
  );
});
