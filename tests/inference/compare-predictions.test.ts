import fc from "fast-check";
import { expect, test } from "vitest";
import { resultBundle } from "../../lib/display/results";
import {
  comparePredictions,
  createRandom,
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
  const options = { scoring: rocAuc, nResamples: 200, randomState: 0 };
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
  const warnings = collectWarnings();
  const result = await comparePredictions([0, 0, 0], [1, 1, 1], [2, 2, 2], { scoring: meanAbsoluteError });
  expect(result).toMatchObject({ difference: -1, high: 0, pValue: 0.25 });
  expect(warnings).toEqual([expect.stringContaining("That is not certainty")]);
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
  [[[1, 0], [1, 0], [0, 0], { scoring: precision }], "undefined for b, because no row was predicted"],
])("bad input %# is refused with its cause", async (args, message) => {
  await expect(comparePredictions(...args)).rejects.toThrow(message);
});
