import { expect, test } from "vitest";
import {
  bootstrap,
  bootstrapEstimate,
  createRandom,
  crossValidate,
  decisionTree,
  kFold,
  kNeighbors,
  leaveOneOut,
  linearRegression,
  loadCars,
  loadIris,
  majorityClass,
  mean,
  meanSquaredError,
  pipeline,
  polynomialFeatures,
  range,
  shuffleSplit,
  standardScaler,
  trainTestSplit,
} from "../../lib/index";

const iris = loadIris();
const evaluate = (randomState, cv) => crossValidate(decisionTree({ randomState }), iris, { cv });
const printed = ({ mean, std }) => `${(100 * mean).toFixed(3)}% (${(100 * std).toFixed(3)})`;

test("the lecture's hold-out split has the shapes (100, 4) and (50, 4)", () => {
  const { train, test } = trainTestSplit(iris, { testSize: 0.33, randomState: 4 });
  expect([train, test].map(({ X }) => `(${X.length}, ${X[0].length})`)).toEqual(["(100, 4)", "(50, 4)"]);
});

test("the lecture's 10-fold run prints 94.000% (6.960)", async () => {
  expect(printed(await evaluate(3, kFold({ nSplits: 10 })))).toBe("94.000% (6.960)");
});

test("the lecture's ten random splits print 94.200% (2.750)", async () => {
  const cv = shuffleSplit({ nSplits: 10, testSize: 0.33, randomState: 7 });
  expect(printed(await evaluate(452, cv))).toBe("94.200% (2.750)");
});

test("the lecture's leave-one-out run prints 95.333% (21.092), and misses the same seven flowers", async () => {
  const result = await evaluate(2, leaveOneOut());
  expect(printed(result)).toBe("95.333% (21.092)");
  expect(range(150).filter((row) => result.scores[row] === 0)).toEqual([70, 77, 83, 106, 119, 129, 133]);
});

test("the tree's seed alone moves the 10-fold figure from 92.7% to 96.0%", async () => {
  const means = [];
  for (const seed of range(300)) means.push(100 * (await evaluate(seed, kFold({ nSplits: 10 }))).mean);
  expect([Math.min(...means).toFixed(1), Math.max(...means).toFixed(1)]).toEqual(["92.7", "96.0"]);
});

test("on iris, unshuffled 3-fold scores 0, and so does the baseline under leave-one-out", async () => {
  expect((await evaluate(0, kFold({ nSplits: 3 }))).mean).toBe(0);
  expect((await crossValidate(majorityClass(), iris, { cv: leaveOneOut() })).mean).toBe(0);
});

test("leave-one-out gives the errors of ISLP chapter 5 for polynomials of degree 1 to 5", async () => {
  const errors = [];
  for (const degree of range(1, 6)) {
    const learner = pipeline(standardScaler(), polynomialFeatures({ degree }), linearRegression());
    const result = await crossValidate(learner, loadCars(), { cv: leaveOneOut(), scoring: meanSquaredError });
    errors.push(result.mean.toFixed(4));
  }
  expect(errors).toEqual(["24.2315", "19.2482", "19.3350", "19.4244", "19.0332"]);
});

test("a bootstrap sample leaves out 1/e of the rows", () => {
  const rows = range(10_000);
  const splits = [...bootstrap({ nSplits: 20, randomState: 0 }).split({ X: rows, y: rows })];
  expect(mean(splits.map(({ test }) => test.length / rows.length))).toBeCloseTo(1 / Math.E, 2);
});

test("with 1-NN on uninformative labels, the bootstrap estimates approach those of ESL §7.11", async () => {
  const random = createRandom(0);
  const estimates = [];
  for (const randomState of range(30)) {
    const noise = { X: range(300).map(() => [random.random()]), y: range(300).map(() => random.randint(2)) };
    estimates.push(
      await bootstrapEstimate(kNeighbors({ nNeighbors: 1 }), noise, { nSplits: 15, randomState }),
    );
  }
  for (const [name, limit] of Object.entries({
    naive: 0.184,
    outOfBag: 0.5,
    point632: 0.316,
    point632Plus: 0.5,
  })) {
    expect(Math.abs(mean(estimates.map((estimate) => estimate[name])) - limit), name).toBeLessThan(0.025);
  }
});
