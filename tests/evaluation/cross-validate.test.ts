import { describe, expect, onTestFinished, test } from "vitest";
import { type Host, setHost } from "../../lib/core/host";
import {
  bootstrap,
  crossValidate,
  crossValPredict,
  defineMetric,
  f1,
  kFold,
  kNeighbors,
  type Learner,
  leaveOneOut,
  linearRegression,
  majorityClass,
  mean,
  r2,
  range,
  rocAuc,
  shuffleSplit,
  type Splitter,
  timeSeriesSplit,
} from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { collectWarnings, expectClose } from "./helpers";

const expected = reference.classification;
const data = { X: expected.X, y: expected.y };
const quantities = { X: reference.regression.X, y: reference.regression.y };
const cv = kFold({ nSplits: 4, shuffle: true, randomState: 2 });
const rows = (y: number[]) => ({ X: y.map((_, i) => [i]), y });

describe("as in scikit-learn", () => {
  test("a classifier gets five stratified folds and accuracy by default", async () => {
    const result = await crossValidate(kNeighbors(), data);
    expectClose(result.scores, expected.default);
    expect(result).toMatchObject({ metric: "accuracy", nUndefined: 0, trainSize: 64, testSize: 16 });
  });

  test("a regressor gets five plain folds and R² by default", async () => {
    expectClose((await crossValidate(linearRegression(), quantities)).scores, reference.regression.default);
  });

  test("metrics of labels and of probabilities, the baseline and training scores agree", async () => {
    expectClose((await crossValidate(kNeighbors(), data, { cv, scoring: f1 })).scores, expected.f1);
    expectClose((await crossValidate(kNeighbors(), data, { cv, scoring: rocAuc })).scores, expected.rocAuc);
    expectClose((await crossValidate(majorityClass(), data, { cv })).scores, expected.baseline);
    const { trainScores } = await crossValidate(kNeighbors(), data, { cv: 3, returnTrainScore: true });
    expectClose(trainScores, expected.trainScores);
  });

  test("out-of-fold labels and probabilities come back in the rows' order", async () => {
    expect(await crossValPredict(kNeighbors(), data, { cv })).toEqual(expected.predictions);
    expectClose(
      await crossValPredict(kNeighbors(), data, { cv, method: "predictProba" }),
      expected.probabilities,
    );
  });
});

test("a plain function of (yTrue, yPred) works as scoring", async () => {
  const { scores, metric } = await crossValidate(kNeighbors(), data, {
    scoring: (yTrue, yPred) => mean(yTrue.map((label, i) => Number(label === yPred[i]))),
  });
  expectClose(scores, expected.default);
  expect(metric).toBe("score");
});

describe("a metric that is undefined on a fold", () => {
  test("stays undefined, is left out of the mean, and the warnings give the cause and the way out", async () => {
    const warnings = collectWarnings();
    const sorted = rows([0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1]);
    const result = await crossValidate(majorityClass(), sorted, {
      cv: kFold({ nSplits: 3 }),
      scoring: rocAuc,
    });
    expect(result).toMatchObject({ scores: [undefined, 0.5, undefined], mean: 0.5, nUndefined: 2 });
    expect(warnings).toEqual([
      expect.stringContaining("the rows are all of one class"),
      expect.stringMatching(/2 of 3 splits.*crossValPredict.*predictProba/),
    ]);
  });

  test("leaves no mean when it is so on every fold, and pooling gives it a value", async () => {
    const warnings = collectWarnings();
    const result = await crossValidate(linearRegression(), quantities, { cv: leaveOneOut() });
    expect([result.mean, result.std, result.nUndefined]).toEqual([undefined, undefined, 43]);
    expect(warnings).toEqual([expect.stringContaining("a single row"), expect.stringContaining("no mean")]);
    const pooled = await crossValPredict(linearRegression(), quantities, { cv: leaveOneOut() });
    expect(r2(quantities.y, pooled)).toBeGreaterThan(0.5);
  });

  test("may be NaN", async () => {
    collectWarnings();
    expect((await crossValidate(majorityClass(), data, { scoring: () => NaN })).mean).toBeUndefined();
  });
});

test("a class missing from a training fold gets probability 0 in its own column", async () => {
  const options = { cv: kFold({ nSplits: 3 }), method: "predictProba" } as const;
  const proba = await crossValPredict(majorityClass(), rows([0, 1, 2]), options);
  expect(proba).toEqual([
    [0, 0.5, 0.5],
    [0.5, 0, 0.5],
    [0.5, 0.5, 0],
  ]);
});

test("an empty out-of-bag set is skipped and counted", async () => {
  const draws = bootstrap({ nSplits: 50, randomState: 0 });
  const tiny = rows([0, 1, 1]);
  const empty = [...draws.split(tiny)].filter(({ test }) => test.length === 0).length;
  const { scores, nSkipped } = await crossValidate(majorityClass(), tiny, { cv: draws });
  expect(empty).toBeGreaterThan(0);
  expect([scores.length, nSkipped]).toEqual([50 - empty, empty]);
});

test("splits are drawn as they are needed, and a model sees its training rows alone", async () => {
  let drawn = 0;
  const seen: number[][] = [];
  const lazy: Splitter = {
    *split() {
      for (; drawn < 5000; drawn++) yield { train: [drawn % 3], test: [3] };
    },
  };
  const spy: Learner<number[], number> = {
    task: "classification",
    async fit({ X }) {
      seen.push([drawn, ...X.flat()]);
      return { predict: async () => [0] };
    },
  };
  await crossValidate(spy, rows([0, 1, 0, 1]), { cv: lazy });
  expect(seen).toEqual(range(5000).map((i) => [i, i % 3]));
});

test("an interrupt stops the folds", async () => {
  const controller = new AbortController();
  const host: Host = { send() {}, progress() {}, signal: controller.signal };
  setHost(host);
  onTestFinished(() => setHost(undefined));
  let scored = 0;
  const scoring = defineMetric(() => (++scored === 3 && controller.abort(new Error("stopped")), 1), {
    needs: "labels",
  });
  await expect(crossValidate(majorityClass(), data, { cv: leaveOneOut(), scoring })).rejects.toThrow(
    "stopped",
  );
  expect(scored).toBe(3);
});

test.each([
  [() => crossValidate(kNeighbors as never, data), "Call it: kNeighbors()"],
  [async () => crossValidate((await kNeighbors().fit(data)) as never, data), "is a fitted model"],
  [() => crossValidate(kNeighbors(), data, { cv: kFold as never }), "Call it: kFold()"],
  [() => crossValidate(kNeighbors(), data, { cv: 1 }), "cv is 1"],
  [() => crossValidate(kNeighbors(), data, { scoring: "f1" as never }), "without quotes"],
  [() => crossValidate(kNeighbors(), data, { scoring: (async () => "1") as never }), "must return a number"],
  [() => crossValidate(kNeighbors(), data, { scorring: f1 } as never), 'Did you mean "scoring"?'],
  [() => crossValidate(kNeighbors(), data, cv as never), "{ cv: "],
  [() => crossValidate(kNeighbors(), { X: [], y: [] }), "no rows"],
  [() => crossValidate(majorityClass(), rows([1, 1, 1, 1, 1])), "at least 2 classes"],
  [() => crossValidate(linearRegression(), data, { scoring: rocAuc }), "no predictProba"],
  [
    () => crossValidate(kNeighbors(), data, { cv: { split: () => [{ train: [0], test: [80] }] } }),
    "rows 0 to 79",
  ],
  [() => crossValidate(kNeighbors(), data, { cv: { split: () => [] } }), "left a row to test on"],
  [() => crossValPredict(kNeighbors(), data, { cv: shuffleSplit({ randomState: 0 }) }), "twice"],
  [() => crossValPredict(kNeighbors(), data, { cv: timeSeriesSplit() }), "row 0 in no split"],
])("bad input to cross-validation gets a clear error (%#)", async (run, message) => {
  await expect(run()).rejects.toThrow(message);
});
