import fc from "fast-check";
import { expect, test } from "vitest";
import { resultBundle } from "../../lib/display/results";
import {
  accuracy,
  comparePredictions,
  createRandom,
  defineMetric,
  meanAbsoluteError,
  pairedTTest,
  precision,
  range,
  rocAuc,
} from "../../lib/index";
import reference from "../reference/expected/significance.json";
import { collectWarnings, expectClose } from "../evaluation/helpers";

/** The key and two sets of answers, from how many only A, only B and both got right. */
function answers(onlyA, onlyB, both) {
  const column = (...letters) => [onlyA, onlyB, both].flatMap((count, i) => Array(count).fill(letters[i]));
  return [column("甲", "甲", "甲"), column("甲", "乙", "甲"), column("丙", "甲", "甲")];
}

test("for accuracy the p-value is statsmodels' exact McNemar", async () => {
  for (const { a, b, answer } of reference.mcnemar.filter(({ options }) => options.exact)) {
    const result = await comparePredictions(...answers(a, b, 50));
    expectClose([result.pValue, result.difference], [answer[1], (a - b) / (a + b + 50)]);
    expect(resultBundle(result)["text/plain"]).toMatch(/McNemar.*置信区间/s);
  }
});

test("the interval holds the estimate, leaves out 0 only if significant, and turns round with A and B", async () => {
  const count = fc.integer({ min: 0, max: 25 });
  const property = fc.asyncProperty(
    count,
    count,
    count,
    fc.integer({ min: 2, max: 12 }),
    async (x, y, z, g) => {
      const [key, a, b] = answers(x, y, z + 2);
      for (const groups of [undefined, key.map((_, i) => i % g)]) {
        const { difference, low, high, pValue } = await comparePredictions(key, a, b, { groups });
        expect(-1 <= low && low <= difference && difference <= high && high <= 1 && low < high).toBe(true);
        if (pValue > 0.05) expect(low <= 0 && high >= 0).toBe(true);
        const turned = await comparePredictions(key, b, a, { groups });
        expectClose([turned.low, turned.high, turned.pValue], [-high, -low, pValue]);
      }
    },
  );
  await fc.assert(property, { seed: 0 });
});

test("copies of a row add no evidence once they are grouped", async () => {
  const once = answers(7, 2, 20);
  const copies = once.map((column) => column.flatMap((value) => Array(10).fill(value)));
  const groups = range(290).map((i) => Math.floor(i / 10));
  expect((await comparePredictions(...copies)).pValue).toBeLessThan(1e-6);
  expect((await comparePredictions(...copies, { groups })).pValue).toBe(
    (await comparePredictions(...once)).pValue,
  );
});

test("for a mean of losses it comes close to the paired t-test, and a seed repeats it", async () => {
  const random = createRandom(0);
  const [a, b] = [1, 1.4].map((spread) => range(60).map(() => Math.abs(random.normal(0, spread))));
  const run = () =>
    comparePredictions(Array(60).fill(0), a, b, { scoring: meanAbsoluteError, randomState: 1 });
  const [result, expected] = [await run(), pairedTTest(a, b)];
  expectClose([result.low, result.high], [expected.low, expected.high], 0.02);
  expect(await run()).toEqual(result);
});

test("AUC is compared whatever the scale of the scores", async () => {
  const random = createRandom(0);
  const y = range(80).map((i) => (i % 2 ? "spam" : "ham"));
  const [a, b] = [2, 0.3].map((gap) => y.map((label) => random.normal(label === "spam" ? gap : 0)));
  const options = { scoring: defineMetric(rocAuc, { posLabel: "spam" }), nResamples: 200, randomState: 0 };
  const result = await comparePredictions(y, a, b, options);
  expect(result.low).toBeGreaterThan(0);
  expect(
    await comparePredictions(
      y,
      a,
      b.map((score) => 100 * score + 7),
      options,
    ),
  ).toEqual(result);
});

test("a few rows prove nothing, however alike their differences", async () => {
  const result = await comparePredictions([0, 0, 0], [1, 1, 1], [2, 2, 2], { scoring: meanAbsoluteError });
  expect(result).toMatchObject({ difference: -1, low: -Infinity, high: Infinity, pValue: 0.25 });
});

test("two perfect models get an interval with a width, or none", async () => {
  const y = range(40).map((i) => i % 2);
  expect((await comparePredictions(y, y, y)).high).toBeGreaterThan(0.05);
  const result = await comparePredictions(y, y, y, { scoring: rocAuc, nResamples: 100, randomState: 0 });
  expect(result).toMatchObject({ low: -Infinity, high: Infinity, pValue: 1 });
  expect(resultBundle(result)["text/plain"]).toContain("无法估计");
});

test("the test follows what the metric declares, and the result names it", async () => {
  const by = (scoring) => comparePredictions(...answers(5, 1, 30), { scoring, nResamples: 100 });
  const wrapped = (y, p) => accuracy(y, p);
  for (const scoring of [accuracy, defineMetric(accuracy), defineMetric(wrapped, { isAccuracy: true })]) {
    expect(await by(scoring)).toMatchObject({ test: "mcnemar", pValue: expect.closeTo(14 / 64, 12) });
  }
  const plain = await by(wrapped);
  expect(plain.test).toBe("bootstrap");
  expect(resultBundle(plain)["text/plain"]).toMatch(/配对自助法.*isAccuracy/);
  const errorRate = defineMetric((y, p) => 1 - accuracy(y, p), { isAccuracy: true });
  await expect(by(errorRate)).rejects.toThrow("not the accuracy");
});

test.each([
  [[[1, 0], [1, 0], [1]], "but b has 1"],
  [
    [
      [1, 0],
      [1, 0],
      ["1", "0"],
    ],
    'b[0] is "1"',
  ],
  [
    [
      ["A", "B"],
      ["A", null],
      ["A", "B"],
    ],
    "a[1] is null",
  ],
  [[[1, 0], [1, 0], [1, 1], { groups: ["x", "x"] }], "only one group"],
  [[[1, 0], [1, 0], [0, 0], { scoring: precision }], "precision is undefined for b"],
])("bad input %# is refused with its cause", async (args, message) => {
  collectWarnings();
  await expect(comparePredictions(...args)).rejects.toThrow(message);
});
