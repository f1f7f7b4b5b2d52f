import { describe, expect, test } from "vitest";
import { comparePredictions, DataFrame, evaluatePredictions, holm, mean, range } from "../../../lib/index";
import { MEASURES, metricsFor } from "../../../lib/own-data/results/measures";
import { expectClose } from "../../evaluation/helpers";
import reference from "../../reference/expected/results.json";

const { binary, severalClasses, regression } = reference;
const run = ({ data }, options) => evaluatePredictions({ data: new DataFrame(data), truth: "y", ...options });

function expectMetrics({ metrics, intervals }, expected): void {
  expect(Object.keys(metrics)).toEqual(Object.keys(expected));
  expectClose(Object.values(metrics), Object.values(expected));
  for (const name of Object.keys(metrics)) {
    expect(intervals[name].low, name).toBeLessThan(metrics[name]);
    expect(intervals[name].high, name).toBeGreaterThan(metrics[name]);
  }
}

describe("holm", () => {
  test("equals statsmodels', in the order given", () => {
    for (const { given, adjusted } of reference.holm) expectClose(holm(given), adjusted);
    expect(holm([])).toEqual([]);
  });

  test("refuses what is no p-value", () => {
    expect(() => holm([0.1, NaN])).toThrow("pValues[1] is NaN");
    expect(() => holm(0.1)).toThrow("Use an array");
  });
});

describe("evaluatePredictions equals scikit-learn, SciPy and statsmodels", () => {
  const roles = { models: ["a", "b", "c"], scores: ["a_p", "b_p", "c_p"] };

  test("on two classes with scores", async () => {
    const { models, comparisons, baseline, questions } = await run(binary, roles);
    const [a] = models;
    expectMetrics(a, binary.metrics);
    expectClose([a.low, a.high], binary.accuracyInterval);
    expectClose(Object.values(a.intervals.recall), binary.recallInterval);
    expect(a.confusion.map((row) => row.slice(0, 2))).toEqual(binary.confusion);
    expectClose(
      comparisons.map(({ pValue }) => pValue),
      binary.pValues,
    );
    expectClose(baseline, 1 - mean(binary.data.y));
    expect(questions).toEqual([]);
  });

  test("on scores alone, by DeLong's test, however they are named", async () => {
    for (const named of [
      { models: ["a_p", "b_p"] },
      { scores: ["a_p", "b_p"] },
      { scores: { 甲: "a_p", 乙: "b_p" } },
    ]) {
      const { metric, baseline, models, comparisons } = await run(binary, named);
      expect([metric, baseline, models[0].metrics.accuracy]).toEqual(["rocAuc", 0.5, undefined]);
      expectClose(models[0].estimate, binary.metrics.rocAuc);
      // DeLong divides each class's variance by its own size less one.
      expect(comparisons[0].pValue / binary.delong).toBeCloseTo(1, 1);
    }
  });

  test("on several classes, with one that only the model names", async () => {
    const { models, handling } = await run(severalClasses, { models: "a" });
    expectMetrics(models[0], severalClasses.metrics);
    expect(handling.join()).toContain("不是真实值里的任何一类");
  });

  test("on quantities, where the smaller error is better", async () => {
    const { models, comparisons, baseline } = await run(regression, { models: ["a", "b"] });
    expectMetrics(models[0], regression.metrics);
    const [{ pValue, low, high, difference, verdict }] = comparisons;
    expectClose([baseline, pValue, low, high], [regression.baseline, ...regression.paired]);
    expect([difference < 0, verdict, models[0].againstBaseline.verdict]).toEqual([true, "better", "better"]);
  });

  test("on groups", async () => {
    const { models, comparisons, units } = await run(regression, { models: ["a", "b"], group: "group" });
    expectClose([units, models[0].low, models[0].high], [10, ...regression.clusteredInterval]);
    expectClose(comparisons[0].pValue, regression.signFlip);
  });
});

test("two accuracies are compared as comparePredictions compares them", async () => {
  const data = { ...binary.data, group: range(150).map((i) => i % 30) };
  for (const group of [undefined, "group"]) {
    const { comparisons } = await run({ data }, { models: ["a", "c"], group });
    const { low, high, pValue } = await comparePredictions(data.y, data.a, data.c, {
      groups: data[group],
      randomState: 0,
    });
    expect(comparisons[0]).toMatchObject({ low, high, pValue });
  }
});

test("each row's value says how far one more such row moves the metric", () => {
  const copies = (values) => range(40).flatMap(() => values);
  const exams = [
    { kind: "classes", positive: 1, truth: binary.data.y, predicted: binary.data.a, scores: binary.data.a_p },
    { kind: "quantities", truth: regression.data.y, predicted: regression.data.a },
  ];
  for (const given of exams) {
    const [truth, predicted, scores] = [given.truth, given.predicted, given.scores ?? given.truth].map(
      copies,
    );
    for (const metric of metricsFor(given).filter((name) => name !== "medianAbsoluteError")) {
      const { estimate, values } = MEASURES[metric]({ ...given, truth }, { predicted, scores });
      expectClose(mean(values), estimate);
      for (const i of range(12)) {
        const more = (column) => [...column, column[i]];
        const moved = MEASURES[metric](
          { ...given, truth: more(truth) },
          { predicted: more(predicted), scores: more(scores) },
        );
        expectClose(estimate + (moved.estimate - estimate) * (truth.length + 1), values[i], 0.01);
      }
    }
  }
});
