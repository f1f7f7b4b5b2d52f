import { expect, test } from "vitest";
import { present } from "../../lib/display/present";
import * as lib from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { collectWarnings, expectClose } from "./helpers";

const { accuracy, crossValidate, defineMetric, f1, gaussianNB, kNeighbors, mean, range, rocAuc } = lib;
const expected = reference.classification;
const data = { X: expected.X, y: expected.y };
const cv = lib.kFold({ nSplits: 4, shuffle: true, randomState: 2 });
const squaredGap = (yTrue, p) => mean(yTrue.map((label, i) => (label - p[i]) ** 2));
const shown = (value) => present(value)[0]["text/plain"].replace(/ +/g, " ");

test("defineMetric gives a new function that says what it is", () => {
  const brier = defineMetric(squaredGap, { name: "Brier", needs: "probabilities", greaterIsBetter: false });
  expect([brier.name, brier.needs, brier.greaterIsBetter]).toEqual(["Brier", "probabilities", false]);
  expect(brier([0, 1], [0.5, 1])).toBe(0.125);
  expect([squaredGap.name, squaredGap.needs]).toEqual(["squaredGap", undefined]);
  expect(defineMetric(squaredGap).name).toBe("squaredGap");
  expect({ ...defineMetric(rocAuc, { name: "AUC" }) }).toEqual({
    needs: "probabilities",
    greaterIsBetter: true,
    isSymmetric: true,
  });
});

test("several metrics equal scikit-learn's, from one fit and one call of each method a split", async () => {
  const calls = { fit: 0, predict: 0, predictProba: 0 };
  const counted = {
    async fit(train) {
      calls.fit++;
      const model = await kNeighbors().fit(train);
      const count = (method) => (X) => (calls[method]++, model[method](X));
      return { ...model, predict: count("predict"), predictProba: count("predictProba") };
    },
  };
  const brier = defineMetric(squaredGap, { needs: "probabilities" });
  const { metrics } = await crossValidate(counted, data, {
    cv,
    scoring: { f1, auc: rocAuc, accuracy, brier },
  });
  expectClose(metrics.f1.scores, expected.f1);
  expectClose(metrics.auc.scores, expected.rocAuc);
  expect(calls).toEqual({ fit: 4, predict: 4, predictProba: 4 });
});

test("each of several metrics is what it would be alone, even after one that sorts its arguments", async () => {
  const scoring = {
    rude: (y, p) => y.sort()[0] + p.sort()[0],
    accuracy,
    rocAuc,
    late: async (y, p) => f1(y, p),
  };
  const options = { cv, returnTrainScore: true };
  const { metrics, trainSize } = await crossValidate(kNeighbors(), data, { ...options, scoring });
  for (const [name, metric] of Object.entries(scoring)) {
    const alone = await crossValidate(kNeighbors(), data, { ...options, scoring: metric });
    expect(alone).toMatchObject({ ...metrics[name], trainSize });
  }
  expectClose(metrics.late.scores, expected.f1);
});

test("a metric that is undefined leaves the others whole, and the table says so", async () => {
  const warnings = collectWarnings();
  const y = [0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1];
  const options = { cv: lib.kFold({ nSplits: 3 }), scoring: { accuracy, rocAuc } };
  const result = await crossValidate(lib.majorityClass(), { X: y, y }, options);
  expect(result.metrics.accuracy.scores).toEqual([0, 0.5, 0]);
  expect(result.metrics.rocAuc.scores).toEqual([undefined, 0.5, undefined]);
  expect(warnings).toEqual([
    expect.stringContaining("one class"),
    expect.stringContaining("rocAuc is undefined on 2 of 3"),
  ]);
  expect(shown(result)).toMatch(
    /3 次划分.*未计入[^]*准确率 16\.7% 23\.6% 0\.0% 50\.0% 0\n.*AUC 0\.5000 .* 2/,
  );
});

test("the table names each metric, and its key where that says more", async () => {
  const scoring = { a: accuracy, auc: rocAuc, b: defineMetric(squaredGap, { name: "差距" }), 常数: () => 1 };
  const lines = shown(await crossValidate(kNeighbors(), data, { scoring })).split("\n");
  const names = lines.slice(2).map((line) => line.trim().split(" ")[0]);
  expect(names).toEqual(["a（准确率）", "AUC", "b（差距）", "常数"]);
});

test("no caption or column says 平均 twice", async () => {
  const options = { scoring: lib.meanAbsoluteError };
  const search = lib.gridSearch(lib.ridge, { paramGrid: { alpha: [1, 2] }, ...options });
  for (const result of [
    await crossValidate(lib.ridge(), lib.loadCars(), options),
    await search.fit(lib.loadCars()),
  ]) {
    expect(shown(result)).toContain("平均绝对误差的均值");
    expect(shown(result)).not.toContain("平均平均");
  }
});

test.each([rocAuc, lib.averagePrecision, lib.brierScore, lib.logLoss])(
  "a function that would hand predicted labels to %o is refused, with advice that works",
  async (metric) => {
    const scoresBy = async (scoring) => (await crossValidate(kNeighbors(), data, { cv, scoring })).scores;
    const wrapped = (y, p) => metric(y, p);
    for (const scoring of [wrapped, async (y, p) => 2 * metric([...y], p.map(Number)) - 1]) {
      await expect(scoresBy(scoring)).rejects.toThrow(`calls ${metric.name}, which scores probabilities`);
    }
    const right = await scoresBy(metric);
    expect(await scoresBy(defineMetric(wrapped, { needs: "probabilities" }))).toEqual(right);
    expect(await scoresBy(defineMetric(wrapped, { needs: "labels" }))).not.toEqual(right);
  },
);

test("a regressor's predictions are scores, so a function may hand them to rocAuc", async () => {
  const scoring = (y, p) => rocAuc(y, p);
  expect((await crossValidate(lib.linearRegression(), data, { cv, scoring })).mean).toBeGreaterThan(0.6);
});

const logLoss = (y, p) =>
  -mean(y.map((label, i) => label * Math.log(p[i]) + (1 - label) * Math.log(1 - p[i])));
const count = (y, p, truth, guess) => y.filter((label, i) => label === truth && p[i] === guess).length;
const ofProbabilities = (fn) => Object.assign((y, p) => fn(y, p), { needs: "probabilities" });
const balanced = { X: lib.range(80), y: lib.range(80).map((i) => i % 2) };

/** Right about every row but one in `every`, which is odd so that both classes suffer. */
const mistaken = ({ every }) => ({
  task: "classification",
  fit() {
    const predict = (X) => X.map((i) => (i + (i % every === 0)) % 2);
    const predictProba = (X) => predict(X).map((label) => (label ? [0.2, 0.8] : [0.8, 0.2]));
    return { classes: [0, 1], predict, predictProba };
  },
});

test.each([
  ["Brier", ofProbabilities(squaredGap)],
  ["negated Brier", ofProbabilities((y, p) => -squaredGap(y, p))],
  ["unclipped log loss", ofProbabilities(logLoss)],
  ["wrapped AUC", ofProbabilities(rocAuc)],
  ["a count of hits", (y, p) => count(y, p, 0, 0) + count(y, p, 1, 1)],
  ["a count of errors", (y, p) => count(y, p, 0, 1) + count(y, p, 1, 0)],
  ["an async error", async (y, p) => squaredGap(y, p)],
])("gridSearch finds which way is better: %s", async (_, scoring) => {
  const search = lib.gridSearch(mistaken, { paramGrid: { every: [3, 9, 5] }, cv: 2, scoring });
  expect((await search.fit(balanced)).bestParams).toEqual({ every: 9 });
});

test("it asks where perfect predictions score as shuffled ones do, or have no score", async () => {
  const shifted = ({ by }) => ({
    task: "regression",
    fit: () => ({ predict: (X) => X.map((i) => (i % 2) + by) }),
  });
  const best = async (scoring) =>
    (await lib.gridSearch(shifted, { paramGrid: { by: [2, 0.1, -3] }, scoring }).fit(balanced)).bestParams.by;
  const bias = (y, p) => mean(p) - mean(y);
  await expect(best((y, p) => 1 / squaredGap(y, p))).rejects.toThrow("Say which");
  await expect(best(bias)).rejects.toThrow("defineMetric(yourFunction, { greaterIsBetter");
  expect(await best(defineMetric(bias, { greaterIsBetter: false }))).toBe(-3);
});

test.each([
  [() => defineMetric("f1"), "Use a function"],
  [() => defineMetric(f1, { needs: "proba" }), '"labels" or "probabilities"'],
  [() => defineMetric(f1, { greaterIsBetter: "no" }), "true or false"],
  [() => defineMetric(f1, { greater_is_better: true }), 'Did you mean "greaterIsBetter"'],
  [() => defineMetric(f1, { name: "" }), "not empty"],
  [() => crossValidate(kNeighbors(), data, { scoring: {} }), "scoring is empty"],
  [() => crossValidate(kNeighbors(), data, { scoring: [f1, accuracy] }), "Give each metric a name"],
  [() => crossValidate(kNeighbors(), data, { scoring: { a: "f1" } }), 'scoring.a is "f1"'],
  [() => crossValidate(kNeighbors(), data, { scoring: null }), "scoring is null"],
  [() => lib.compareModels(kNeighbors(), kNeighbors(), data, { scoring: { f1 } }), "one metric"],
  [() => lib.gridSearch(kNeighbors, { paramGrid: { nNeighbors: [1] }, scoring: { f1 } }), "one metric"],
])("a bad metric gets a clear error (%#)", async (run, message) => {
  await expect(async () => run()).rejects.toThrow(message);
});

test("a wrapper whose inner metric has another positive class than its own is refused", async () => {
  const data = { X: range(40).map((i) => [i % 2 ? i : i + 25]), y: range(40).map((i) => i % 2) };
  const meanBy = async (fn, posLabel?) => {
    const scoring = defineMetric(fn, { needs: "probabilities", posLabel });
    return (await crossValidate(gaussianNB(), data, { scoring })).mean;
  };
  const [ofZero, ofDefault] = [(y, p) => rocAuc(y, p, { posLabel: 0 }), (y, p) => rocAuc(y, p)];
  await expect(meanBy(ofZero)).rejects.toThrow(
    "probabilities of 1, but its call of rocAuc takes them for those of 0",
  );
  await expect(meanBy(ofDefault, 0)).rejects.toThrow("Give the same posLabel");
  const right = await meanBy(ofDefault);
  expect(right).toBeGreaterThan(0.5);
  for (const fn of [ofZero, rocAuc, (y, p, options) => rocAuc(y, p, options)]) {
    expect(await meanBy(fn, 0)).toBeCloseTo(right, 12);
  }
});
