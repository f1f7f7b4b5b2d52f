import { expect, test } from "vitest";
import { bootstrapInterval, f1, range, rocAuc, wilsonInterval } from "../../lib/index";
import { measureOn } from "../../lib/own-data/verdict/measure";
import reference from "../reference/expected/evaluation.json";
import { collectWarnings, expectClose } from "../evaluation/helpers";

const { y, predicted, proba } = reference.classificationMetrics[0];

test.each(reference.wilson)(
  "Wilson's interval for $successes of $n at $level equals statsmodels'",
  ({ successes, n, level, interval }) => {
    const { low, high, estimate } = wilsonInterval(successes, n, { confidenceLevel: level });
    expectClose([low, high], interval);
    expect(0 <= low && low <= estimate && estimate <= high && high <= 1).toBe(true);
  },
);

test("the percentile interval equals SciPy's for the same seed", async () => {
  const options = { nResamples: 300, randomState: 4 };
  const ofF1 = await bootstrapInterval(y, predicted, { ...options, scoring: f1 });
  expectClose([ofF1.low, ofF1.high], reference.percentile.f1);
  expect(ofF1.estimate).toBe(f1(y, predicted));
  const ofAuc = await bootstrapInterval(y, proba, { ...options, scoring: rocAuc, confidenceLevel: 0.9 });
  expectClose([ofAuc.low, ofAuc.high], reference.percentile.rocAuc);
});

test("copies of a row, given as one group, do not narrow the interval", async () => {
  const groups = range(10 * y.length).map((i) => i % y.length);
  const options = { nResamples: 200, randomState: 0 };
  const copied = await bootstrapInterval(
    groups.map((i) => y[i]),
    groups.map((i) => predicted[i]),
    { ...options, groups },
  );
  expect(copied).toEqual(await bootstrapInterval(y, predicted, options));
});

test("resamples on which the metric is undefined are left out and counted", async () => {
  const warnings = collectWarnings();
  const result = await bootstrapInterval([0, 0, 0, 0, 1], [0.1, 0.2, 0.3, 0.9, 0.8], {
    scoring: rocAuc,
    randomState: 0,
  });
  expectClose(result.nUndefined / 2000, 0.8 ** 5 + 0.2 ** 5, 0.04);
  expect(warnings).toEqual([
    expect.stringContaining("all of one class"),
    expect.stringContaining("left out"),
  ]);
});

test("where all resamples score alike, accuracy gets Wilson's interval and another metric an unbounded one", async () => {
  expect(await bootstrapInterval(y, y, { nResamples: 20 })).toMatchObject(wilsonInterval(60, 60));
  const groups = y.map((_, i) => i % 6);
  expect(await bootstrapInterval(y, y, { nResamples: 20, groups })).toMatchObject(wilsonInterval(6, 6));
  expect(await bootstrapInterval(y, y, { nResamples: 20, scoring: f1 })).toMatchObject({
    low: -Infinity,
    high: Infinity,
  });
});

test.each([
  [async () => wilsonInterval(0.9, 50), "a count, not a share"],
  [async () => wilsonInterval(51, 50), "from 0 to 50"],
  [async () => wilsonInterval(0, 0), "the number of rows"],
  [async () => wilsonInterval(5, 10, { confidenceLevel: 95 }), "such as 0.95"],
  [() => bootstrapInterval([1, 1], [0.2, 0.4], { scoring: rocAuc }), "undefined for these rows"],
  [() => bootstrapInterval(y, predicted, { groups: [1] }), "each of the 60 rows"],
  [() => bootstrapInterval(y, predicted, { groups: y.map(() => "a") }), "only one group"],
])("bad input to an interval gets a clear error (%#)", async (run, message) => {
  collectWarnings();
  await expect(run()).rejects.toThrow(message);
});

test("accuracy times the number of rows counts as a whole number", () => {
  expect(wilsonInterval(0.29 * 100, 100)).toEqual(wilsonInterval(29, 100));
});

test("a verdict's errors that are all the same have no upper bound, and its hits Wilson's interval", () => {
  const truths = range(10).map((i) => i % 2);
  const rows = [{ name: "", parts: truths.map((_, i) => [i]) }];
  const halves = truths.map(() => 0.5);
  expect(measureOn("meanAbsoluteError", truths).intervalOf(halves, rows)).toEqual({
    estimate: 0.5,
    low: 0,
    high: Infinity,
  });
  expect(wilsonInterval(10, 10)).toMatchObject(measureOn("accuracy", truths).intervalOf(truths, rows));
});
