import fc from "fast-check";
import { expect, test } from "vitest";
import { point632, point632Plus, relativeOverfitting } from "../../lib/evaluation/point-632";
import {
  bootstrap,
  bootstrapEstimate,
  createRandom,
  kNeighbors,
  linearRegression,
  majorityClass,
  mean,
  range,
} from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { expectClose } from "./helpers";

test.each([
  ["errorRate", kNeighbors({ nNeighbors: 1 }), reference.classification],
  ["meanSquaredError", linearRegression(), reference.regression],
])("every estimate of the %s follows Efron and Tibshirani", async (metric, learner, { X, y, bootstrap }) => {
  const result = await bootstrapEstimate(learner, { X, y }, { nSplits: 40, randomState: 5 });
  expect(result.metric).toBe(metric);
  for (const [name, value] of Object.entries(bootstrap)) expectClose(Reflect.get(result, name), value);
});

test("1-NN on labels without information gives the errors of ESL §7.11: 0.184, 0.5, 0.316 and 0.5", async () => {
  const random = createRandom(0);
  const results = [];
  for (let i = 0; i < 20; i++) {
    const data = {
      X: range(200).map(() => [random.normal(), random.normal()]),
      y: range(200).map((row) => row % 2),
    };
    results.push(
      await bootstrapEstimate(kNeighbors({ nNeighbors: 1 }), data, { nSplits: 20, randomState: i }),
    );
  }
  const estimates = results.map(({ naive, outOfBag, point632, point632Plus }) => [
    naive,
    outOfBag,
    point632,
    point632Plus,
  ]);
  expectClose(
    range(4).map((j) => mean(estimates.map((row) => row[j]))),
    [0.184, 0.5, 0.316, 0.5],
    0.025,
  );
});

test("the relative overfitting rate is clipped, so .632+ lies between .632 and the larger of its errors", () => {
  const error = fc.integer({ min: 0, max: 20 }).map((n) => n / 20);
  const property = fc.property(
    fc.record({ apparent: error, outOfBag: error, noInformation: error }),
    (errors) => {
      expect(relativeOverfitting(errors)).toBeGreaterThanOrEqual(0);
      expect(relativeOverfitting(errors)).toBeLessThanOrEqual(1);
      expect(point632Plus(errors)).toBeGreaterThanOrEqual(point632(errors));
      expect(point632Plus(errors)).toBeLessThanOrEqual(Math.max(errors.apparent, errors.outOfBag) + 1e-12);
    },
  );
  fc.assert(property, { seed: 0, numRuns: 1000 });
  expectClose(point632Plus({ apparent: 0, outOfBag: 0.6, noInformation: 0.5 }), 0.632 * 0.6 + 0.368 * 0.5);
});

test("a round that leaves no row out of the bag is skipped and counted", async () => {
  const data = { X: [[0], [1], [2]], y: ["a", "b", "b"] };
  const options = { nSplits: 100, randomState: 1 };
  const empty = [...bootstrap(options).split(data)].filter(({ test }) => test.length === 0).length;
  const result = await bootstrapEstimate(majorityClass(), data, options);
  expect(empty).toBeGreaterThan(0);
  expect([result.nSkipped, result.roundErrors.length]).toEqual([empty, 100 - empty]);
  expect(result.point632Plus).toBeGreaterThan(0);
});

test("one class, one row and an absurd number of rounds are refused", async () => {
  const data = { X: [[0], [1]], y: [1, 1] };
  await expect(bootstrapEstimate(majorityClass(), data)).rejects.toThrow("at least 2 classes");
  await expect(bootstrapEstimate(linearRegression(), { X: [[0]], y: [1] })).rejects.toThrow("only 1 row");
  await expect(bootstrapEstimate(majorityClass(), data, { nSplits: 1e9 })).rejects.toThrow("1,000,000");
});
