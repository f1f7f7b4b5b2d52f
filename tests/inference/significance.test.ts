import { describe, expect, test } from "vitest";
import { resultBundle } from "../../lib/display/results";
import {
  binomialTest,
  compareModels,
  decisionTree,
  friedmanTest,
  gaussianNB,
  loadWine,
  majorityClass,
  mcNemarTest,
  pairedTTest,
  passAtK,
  r2,
  range,
  subset,
  sum,
} from "../../lib/index";
import reference from "../reference/expected/significance.json";
import { collectWarnings, expectClose } from "../evaluation/helpers";

test("the binomial test equals SciPy's", () => {
  const pValues = reference.binomial.map(
    ({ k, n, p, alternative }) => binomialTest(k, n, { p, alternative }).pValue,
  );
  expectClose(
    pValues,
    reference.binomial.map(({ pValue }) => pValue),
    1e-9,
  );
});

test.each(reference.mcnemar)("McNemar's test of $a and $b with $options equals statsmodels'", (expected) => {
  const { statistic, pValue } = mcNemarTest(expected.a, expected.b, expected.options);
  expectClose([statistic, pValue], expected.answer);
});

test("the paired t-test equals SciPy's", () => {
  const { t, pValue, low, high } = pairedTTest(reference.pairedT.a, reference.pairedT.b);
  expectClose([t, pValue, low, high], reference.pairedT.answer);
});

describe("5x2cv", () => {
  const wine = subset(loadWine(), range(177));
  const learners = [gaussianNB(), decisionTree({ maxDepth: 2, randomState: 0 })];

  test.each([0, 1, 2])("with seed %i equals mlxtend's", async (randomState) => {
    const result = await compareModels(...learners, wine, { method: "5x2cv", randomState });
    expectClose([result.t, result.pValue], reference.fiveByTwo[randomState]);
    expect(resultBundle(result)["text/plain"]).toContain("5×2 交叉验证");
  });

  test("finds no difference between a learner and itself, even unseeded", async () => {
    expect((await compareModels(gaussianNB(), gaussianNB(), wine, { method: "5x2cv" })).pValue).toBe(1);
  });

  test("keeps a group in one half", async () => {
    const groups = range(40).map((i) => i % 10);
    const memory = {
      task: "classification",
      fit: ({ X }) => ({
        predict: (rows) => rows.map(([group]) => (X.flat().includes(group) ? group % 2 : -1)),
      }),
    };
    const data = { X: groups.map((group) => [group]), y: groups.map((group) => group % 2), groups };
    expect((await compareModels(memory, majorityClass(), data, { method: "5x2cv" })).scoreA).toBe(0);
  });

  test.each([
    [{ method: "5x2cv", cv: 5 }, "makes its own splits"],
    [{ method: "5x2" }, 'Use "correctedT" or "5x2cv"'],
    [{ randomState: 0 }, "give the seed to the splitter"],
  ])("refuses %o", async (options, message) => {
    await expect(compareModels(...learners, wine, options)).rejects.toThrow(message);
  });

  test("says that a half has no score", async () => {
    collectWarnings();
    const data = { X: range(8).map((i) => [i]), y: range(8).map((i) => +(i === 0)) };
    const run = compareModels(majorityClass(), majorityClass(), data, { method: "5x2cv", scoring: r2 });
    await expect(run).rejects.toThrow("needs all ten scores, but on one half r2 is undefined");
  });
});

describe("friedmanTest", () => {
  test("reproduces the textbook's example", () => {
    const ranks = [
      [1, 2, 3],
      [1, 2.5, 2.5],
      [1, 2, 3],
      [1, 2, 3],
    ];
    const result = friedmanTest(ranks, { greaterIsBetter: false, tieCorrection: false });
    expect(result.meanRanks).toEqual([1, 2.125, 2.875]);
    expect(resultBundle(result)["text/plain"]).toMatch(/F = 24\.429.*CD = 1\.657/);
  });

  test.each(reference.friedman)("case %# equals SciPy's", ({ scores, ...expected }) => {
    const { meanRanks, chiSquared, pValue, f, fPValue } = friedmanTest(scores);
    expectClose([meanRanks, chiSquared, pValue, f, fPValue], [expected.meanRanks, expected.statistics]);
    const differences = [0.05, 0.1].map((alpha) => friedmanTest(scores, { alpha }).criticalDifference);
    expectClose(differences, expected.differences, 1e-8);
  });

  test("gives the exact chance where all the data sets agree", () => {
    expect(
      friedmanTest([
        [1, 2],
        [3, 4],
      ]),
    ).toMatchObject({ f: Infinity, fPValue: 1 / 2 });
    expectClose(
      friedmanTest([
        [1, 1, 2],
        [3, 3, 4],
        [0, 0, 1],
      ]).fPValue,
      1 / 9,
    );
  });

  test("takes rounding error for a tie", () => {
    expect(
      friedmanTest([
        [0.1 + 0.2, 0.3],
        [1, 0],
      ]).ranks[0],
    ).toEqual([1.5, 1.5]);
  });
});

test("pass@k equals the formula in whole numbers, and is unbiased", () => {
  for (const [n, c, k, expected] of reference.passAtK) expectClose(passAtK(n, c, k), expected);
  const chances = [1, 4, 6, 4, 1].map((ways, c) => ways * 0.3 ** c * 0.7 ** (4 - c));
  expectClose(sum(chances.map((chance, c) => chance * passAtK(4, c, 3))), 1 - 0.7 ** 3);
});

test.each([
  [() => passAtK(5, 2, 10), "only 5 attempts"],
  [() => passAtK(5, 6, 1), "from 0 to 5"],
  [() => binomialTest(0.3, 10), "a count, not a share"],
  [() => mcNemarTest(0, 0, { exact: false }), "never disagree"],
  [() => pairedTTest([1, 2], [1]), "two arrays of one length"],
  [() => friedmanTest([[1, 2, 3]]), "2 or more data sets"],
  [() => friedmanTest([[1, 2], [1]]), "Give every row 2 scores"],
  [
    () =>
      friedmanTest([
        [1, 2],
        [1, undefined],
      ]),
    "scores[1][1] is undefined",
  ],
  [
    () =>
      friedmanTest([
        [1, 1],
        [2, 2],
      ]),
    "tie on every data set",
  ],
])("bad input %# is refused with its cause", (call, message) => {
  expect(call).toThrow(message);
});
