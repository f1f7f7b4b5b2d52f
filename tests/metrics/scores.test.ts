import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultBundle } from "../../lib/display/results";
import {
  averagePrecision,
  balancedAccuracy,
  bootstrapInterval,
  brierScore,
  calibrationCurve,
  cohenKappa,
  comparePredictions,
  crossValidate,
  defineMetric,
  fbeta,
  gaussianNB,
  gridSearch,
  loadIris,
  logLoss,
  precisionRecallCurve,
  recall,
  rocAuc,
  rocCurve,
  sum,
} from "../../lib/index";
import reference from "../reference/expected/scores.json";
import { collectWarnings, expectClose } from "../evaluation/helpers";

describe.each(reference.binary)("$name", ({ y, p, options, ...expected }) => {
  test("the curves equal scikit-learn's, or say why there is none", () => {
    for (const { drop, fpr, tpr, finite } of expected.roc) {
      const curve = rocCurve(y, p, { ...options, dropIntermediate: drop });
      expect(curve).toEqual({ fpr, tpr, thresholds: [Infinity, ...finite] });
    }
    for (const { drop, curve } of expected.pr) {
      const { precision, recall, thresholds } = precisionRecallCurve(y, p, {
        ...options,
        dropIntermediate: drop,
      });
      expect([precision, recall, thresholds]).toEqual(curve);
    }
    if (expected.roc.length === 0) expect(() => rocCurve(y, p)).toThrow(/every row is of class .* 0 ÷ 0/);
    if (expected.pr.length === 0) expect(() => precisionRecallCurve(y, p)).toThrow("no row is of class 1");
    for (const { curve, ...bins } of expected.calibration) {
      const { probTrue, probPred, counts } = calibrationCurve(y, p, { ...options, ...bins });
      expectClose([probTrue, probPred], curve);
      expect(sum(counts)).toBe(y.length);
    }
  });

  test("the metrics equal scikit-learn's", () => {
    const warnings = collectWarnings();
    // scikit-learn's log_loss has no pos_label, and takes the larger.
    const larger = options.posLabel === undefined ? {} : { posLabel: [...y].sort().at(-1) };
    expectClose([brierScore(y, p, options), logLoss(y, p, larger)], [expected.brierScore, expected.logLoss]);
    const area = averagePrecision(y, p, options);
    if (expected.averagePrecision !== null) return expectClose(area, expected.averagePrecision);
    expect([area, warnings]).toEqual([undefined, [expect.stringContaining("no row is of class 1")]]);
  });
});

test.each(reference.classes)("case %# of several classes equals scikit-learn's", (expected) => {
  const { y, predicted, proba } = expected;
  expectClose(
    [averagePrecision, logLoss, brierScore].map((metric) => metric(y, proba)),
    [expected.averagePrecision, expected.logLoss, expected.brierScore],
  );
  const balanced = [false, true].map((adjusted) => balancedAccuracy(y, predicted, { adjusted }));
  const kappa = [undefined, "linear", "quadratic"].map((weights) => cohenKappa(y, predicted, { weights }));
  expectClose([balanced, kappa], [expected.balanced, expected.kappa]);
  for (const { score, ...options } of expected.fbeta) expectClose(fbeta(y, predicted, options), score);
  const average = "macro";
  expect(fbeta(y, predicted, { beta: Infinity, average })).toBe(recall(y, predicted, { average }));
});

test("the area under the ROC curve is rocAuc", () => {
  const scores = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 1 });
  const property = fc.property(scores, scores, (positives, negatives) => {
    const y = [...positives.map(() => 1), ...negatives.map(() => 0)];
    const { fpr, tpr } = rocCurve(y, [...positives, ...negatives]);
    const area = sum(fpr.slice(1).map((x, i) => ((x - fpr[i]) * (tpr[i] + tpr[i + 1])) / 2));
    expectClose(area, rocAuc(y, [...positives, ...negatives]));
  });
  fc.assert(property, { seed: 0 });
});

test("of two columns of probabilities, a curve takes the positive class's", () => {
  const [y, p] = [
    ["a", "b", "a", "b"],
    [0.25, 0.5, 0.75, 1],
  ];
  const rows = p.map((value) => [value, 1 - value]);
  expect(rocCurve(y, rows, { posLabel: "a" })).toEqual(rocCurve(y, p, { posLabel: "a" }));
});

describe.each([
  ["恶性", "良性"],
  [1, 2],
])("where the positive class is %s, and sorts before %s", (posLabel, other) => {
  const ones = [0, 0, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1];
  const p = ones.map((_, i) => (i + 1) / 13);
  const y = ones.map((label) => (label ? posLabel : other));
  const X = p.map((value) => [value]);
  const metrics = [rocAuc, averagePrecision, brierScore, logLoss];

  test.each([...metrics, rocCurve, precisionRecallCurve, calibrationCurve])("%o asks for it", (fn) => {
    expect(() => fn(y, p)).toThrow(`{ posLabel: ${JSON.stringify(posLabel)} } or`);
    expect(fn(y, p, { posLabel })).toEqual(fn(ones, p));
  });

  test.each(metrics)("intervals and comparisons by %o ask too", async (metric) => {
    collectWarnings();
    await expect(bootstrapInterval(y, p, { scoring: metric })).rejects.toThrow(`defineMetric(${metric.name}`);
    await expect(comparePredictions(y, p, p, { scoring: metric })).rejects.toThrow("posLabel");
    const options = { scoring: defineMetric(metric, { posLabel }), nResamples: 20, randomState: 0 };
    expect((await bootstrapInterval(y, p, options)).estimate).toBe(metric(ones, p));
  });

  test.each(metrics)("an evaluation by %o asks only if the answer matters", async (metric) => {
    const scoresOf = async (y, scoring) =>
      (await crossValidate(gaussianNB(), { X, y }, { cv: 2, scoring })).scores;
    const right = await scoresOf(ones, metric);
    expectClose(await scoresOf(y, defineMetric(metric, { posLabel })), right);
    if (metric === averagePrecision) await expect(scoresOf(y, metric)).rejects.toThrow("posLabel");
    else expectClose(await scoresOf(y, metric), right, 1e-6); // 1 − p loses digits where p is near 1.
    const own = defineMetric((y, p) => metric(y, p, { posLabel }), { needs: "probabilities" });
    await expect(scoresOf(y, own)).rejects.toThrow("posLabel");
    expectClose(await scoresOf(y, defineMetric(own, { posLabel })), right);
  });
});

describe("in an evaluation", () => {
  const iris = loadIris();
  const scoring = { averagePrecision, logLoss, brierScore, balancedAccuracy, cohenKappa };

  test.each([
    ["three", iris.y],
    ["two", iris.y.map((label) => +(label === 2))],
  ])("%s classes score as in scikit-learn, under Chinese names", async (classes, y) => {
    const result = await crossValidate(gaussianNB(), { X: iris.X, y }, { scoring });
    for (const [name, scores] of Object.entries(reference.crossValidated[classes])) {
      expectClose(result.metrics[name].scores, scores);
    }
    expect(resultBundle(result)["text/plain"]).toMatch(
      /平均查准率.*对数损失.*Brier 分数.*平衡准确率.*κ 系数/s,
    );
  });

  test.each(Object.entries(scoring))("a search by %s picks the better learner", async (_, metric) => {
    const search = gridSearch(gaussianNB, { paramGrid: { varSmoothing: [100, 1e-9, 10] }, scoring: metric });
    expect((await search.fit(iris)).bestParams).toEqual({ varSmoothing: 1e-9 });
  });
});

test("agreement is undefined where there is only one class", () => {
  const warnings = collectWarnings();
  expect(cohenKappa([1, 1], [1, 1])).toBeUndefined();
  expect(balancedAccuracy([1, 1], [1, 0], { adjusted: true })).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining("same label"), expect.stringContaining("one class")]);
});

test.each([
  [() => rocCurve([0, 1], [0, 1], { posLabel: 2 }), "posLabel is 2, but the classes are"],
  [() => precisionRecallCurve([0, 1, 2], [0, 1, 1]), "there are 3 classes, but it takes two"],
  [() => rocCurve([0, 1], [0, NaN]), "yScore[1] is NaN"],
  [() => rocCurve([0.2, 0.7], [0, 1]), "a class must be a whole number or a string"],
  [() => calibrationCurve([0, 1], [0, 1.2]), "row 1 has the probability 1.2"],
  [
    () =>
      logLoss(
        [0, 1],
        [
          [0.5, 0.5],
          [0.9, 0.9],
        ],
      ),
    "row 1 add up to 1.8",
  ],
  [() => logLoss(["a", "a"], [0.5, 0.5]), '{ posLabel: "a" }'],
  [() => logLoss([0, 1, 2], [0.5, 0.5, 0.5]), "Give it the rows of predictProba"],
  [() => fbeta([0, 1], [0, 1]), "fbeta(yTrue, yPred, { beta: 2 })"],
  [() => cohenKappa([0, 1], [0]), "cohenKappa: yTrue has 2 values"],
])("bad input %# is refused with its cause", (call, message) => {
  expect(call).toThrow(message);
});
