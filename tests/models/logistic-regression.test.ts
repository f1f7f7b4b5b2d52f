import { afterEach, expect, test, vi } from "vitest";
import {
  bootstrapEstimate,
  createRandom,
  crossValidate,
  crossValPredict,
  kFold,
  leaveOneOut,
  loadIris,
  loadTf,
  logisticRegression,
  makeReviews,
  ngramFeaturizer,
  pipeline,
  range,
} from "../../lib/index";
import { collectWarnings } from "../evaluation/helpers";
import { hurryClock, useFakeHost } from "../support/fake-host";
import { largestGap, toSparse } from "../support/rows";

const kernel = useFakeHost();
afterEach(() => vi.restoreAllMocks());

const iris = loadIris();
const reviews = makeReviews({ n: 200, randomState: 0 });
const sentiment = (options = {}) => pipeline(ngramFeaturizer(), logisticRegression(options));
const KINDS = [
  ["dense rows", logisticRegression(), iris],
  ["sparse rows with values", logisticRegression(), { X: toSparse(iris.X), y: iris.y }],
  ["texts", sentiment(), reviews],
];

test.each(KINDS)("a fit on %s does its products in tfjs, and leaves no tensor", async (_, learner, data) => {
  const tf = await loadTf();
  const before = [tf.memory().numTensors, tf.backend().numDataIds()];
  const { kernels } = await tf.profile(async () => void (await learner.fit(data)));
  expect(kernels.filter(({ name }) => /MatMul|SegmentSum/.test(name)).length).toBeGreaterThan(10);
  await crossValidate(learner, data, { cv: 3 });
  expect([tf.memory().numTensors, tf.backend().numDataIds()]).toEqual(before);
});

test.each(KINDS)(
  "an interrupt or a failure amid a batch of %s leaves no tensor",
  async (kind, learner, data) => {
    const tf = await loadTf();
    const before = [tf.memory().numTensors, tf.backend().numDataIds()];
    const engine = tf.engine();
    const runKernel = engine.runKernel.bind(engine);
    function onTenthKernel(act) {
      let calls = 0;
      const spy = vi.spyOn(engine, "runKernel").mockImplementation((...args) => {
        if (++calls === 10) act();
        return runKernel(...args);
      });
      return spy.mockClear();
    }

    onTenthKernel(() => {
      throw new Error("out of memory");
    });
    await expect(crossValidate(learner, data, { cv: leaveOneOut() })).rejects.toThrow("out of memory");
    const spy = onTenthKernel(() => kernel.cell.abort(new Error("interrupted")));
    await expect(crossValidate(learner, data, { cv: leaveOneOut() })).rejects.toThrow("interrupted");
    // It stopped before the first step of conjugate gradients: four products and two sums come before that.
    const perProduct = kind === "sparse rows with values" && tf.getBackend() === "wasm" ? 2 : 1;
    const run = spy.mock.calls.filter(([name]) => /MatMul|SegmentSum/.test(name));
    expect(run.length).toBeLessThanOrEqual(4 * perProduct + 2);
    expect([tf.memory().numTensors, tf.backend().numDataIds()]).toEqual(before);
  },
);

// Run on each backend against the same figures, so they agree with each other.
test("on text, every backend takes the same steps to the same weights, to rounding", async () => {
  const { coef, intercept, nIter } = (await sentiment().fit(reviews)).steps[1];
  expect(nIter).toBe(5);
  expect(
    largestGap([coef[0].slice(0, 4), intercept], [-0.276397, 0.33357, -0.17451, -0.039393, 0.386072]),
  ).toBeLessThan(1e-5);
});

test("a batched evaluation moves the progress bar", async () => {
  hurryClock(5);
  await crossValidate(sentiment(), reviews, { cv: leaveOneOut() });
  const fractions = kernel.reports.filter(Boolean).map(({ fraction }) => fraction);
  expect(fractions.some((fraction) => fraction > 0 && fraction < 1)).toBe(true);
  expect(kernel.reports.at(-1)).toBeUndefined();
});

test("it warns when it has not converged", async () => {
  const warnings = collectWarnings();
  expect((await logisticRegression().fit(iris)).converged).toBe(true);
  expect(warnings).toEqual([]);
  expect(await logisticRegression({ maxIter: 1 }).fit(iris)).toMatchObject({ converged: false, nIter: 1 });
  expect(warnings).toEqual([expect.stringMatching(/not converged.*maxIter = 1.*Raise maxIter/)]);
});

test.each([
  ["crossValidate", () => crossValidate(sentiment({ maxIter: 1 }), reviews, { cv: leaveOneOut() })],
  [
    "bootstrapEstimate",
    () => bootstrapEstimate(logisticRegression({ maxIter: 1 }), iris, { nSplits: 150, randomState: 0 }),
  ],
])("it warns of that once in a whole %s", async (_, evaluate) => {
  const warnings = collectWarnings();
  await evaluate();
  expect(warnings).toEqual([expect.stringContaining("not converged")]);
});

test("a tolerance finer than float32 ends at float32's limit, with a sound model and no warning", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  for (const [, , data] of KINDS) {
    const steps = data === reviews ? [ngramFeaturizer()] : [];
    const fit = async (tol) =>
      (await pipeline(...steps, logisticRegression({ tol, maxIter: 30 })).fit(data)).predictProba(data.X);
    expect(largestGap(await fit(1e-30), await fit(1e-8))).toBeLessThan(1e-5);
  }
  expect(warn).not.toHaveBeenCalled();
});

test("columns that float32 can't tell apart draw a warning, and are not called converged", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const random = createRandom(0);
  const X = range(500)
    .map(() => random.normal(0, 1e5))
    .map((a) => [a, a + random.normal()]);
  const y = X.map(([a, b]) => Number(b - a + random.normal() > 0));
  expect((await logisticRegression().fit({ X, y })).converged).toBe(false);
  expect(warn).toHaveBeenCalledOnce();
});

test("a column of years, dense or sparse, gives the model of the same column counted from 2010", async () => {
  const random = createRandom(0);
  const X = range(1000).map(() => [random.randint(-10, 10), random.normal()]);
  const y = X.map(([year, x]) => Number(year / 4 + x + random.normal() > 0));
  const expected = await (await logisticRegression({ tol: 1e-10 }).fit({ X, y })).predictProba(X);
  const years = X.map(([year, x]) => [2010 + year, x]);
  for (const rows of [years, toSparse(years)]) {
    const model = await logisticRegression().fit({ X: rows, y });
    expect(model.converged).toBe(true);
    expect(largestGap(await model.predictProba(rows), expected)).toBeLessThan(1e-3);
  }
});

test("string labels give the same model as numbers, with the classes in order", async () => {
  const names = ["甲", "b", "a"];
  const named = await logisticRegression({ tol: 1e-8 }).fit({ X: iris.X, y: iris.y.map((k) => names[k]) });
  const numbered = await logisticRegression({ tol: 1e-8 }).fit(iris);
  expect(named.classes).toEqual(["a", "b", "甲"]);
  expect(await named.predict(iris.X)).toEqual((await numbered.predict(iris.X)).map((k) => names[k]));
});

test("features that say nothing leave the classes' shares as the probabilities", async () => {
  const y = [0, 1, 1, 1];
  for (const row of [[], [5, 0], { indices: [], size: 3 }, { indices: [0, 2], size: 3 }]) {
    const model = await logisticRegression({ tol: 1e-9 }).fit({ X: y.map(() => row), y });
    expect(largestGap(await model.predictProba([row]), [0.25, 0.75])).toBeLessThan(1e-6);
    expect(await model.predict([])).toEqual([]);
  }
});

test("a far outlier and a rare class do not throw Newton's method off", async () => {
  const X = [...range(200).map((i) => [i / 200, (i * 7) % 11]), [1e6, 3], [-1e4, 5]];
  const y = [...range(200).map((i) => Number(i > 197)), 1, 0];
  for (const rows of [X, toSparse(X)]) {
    const model = await logisticRegression({ C: 1000, tol: 1e-10 }).fit({ X: rows, y });
    // At the minimum the residuals sum to zero, and each weight is −C times their product with its column.
    const residuals = (await model.predictProba(rows)).map(([, p], i) => p - y[i]);
    const balance = [0, 1].map((j) => -1000 * residuals.reduce((total, r, i) => total + r * X[i][j], 0));
    expect(model.converged).toBe(true);
    expect(largestGap(model.coef, balance)).toBeLessThan(0.05);
  }
});

test("bad options and bad data get clear errors", async () => {
  expect(() => logisticRegression({ c: 1 })).toThrow('Did you mean "C"?');
  expect(() => logisticRegression({ C: 0 })).toThrow("C is 0. Use a finite number above 0.");
  expect(() => logisticRegression({ tol: -1 })).toThrow("tol is -1");
  expect(() => logisticRegression({ maxIter: 1.5 })).toThrow("maxIter is 1.5");
  const fit = (X, y = [0, 1]) => logisticRegression().fit({ X, y });
  const sparse = (indices, values?) => [
    { indices: [0], size: 3 },
    { indices, values, size: 3 },
  ];
  await expect(fit([], [])).rejects.toThrow("no rows");
  await expect(fit([[1]])).rejects.toThrow("X has 1 rows, but y has 2");
  await expect(fit([[1], [1, 2]])).rejects.toThrow("row 1 has 2 columns");
  await expect(fit([[1], [NaN]])).rejects.toThrow("row 1, column 0 is NaN");
  await expect(fit([[1], [2]], [1, 1])).rejects.toThrow("at least 2 classes");
  await expect(fit([[1], [2]], [1, "a"])).rejects.toThrow("numbers or strings, not both");
  await expect(fit([[1], [2]], [0.5, 1.25])).rejects.toThrow("linearRegression()");
  await expect(fit(["good", "bad"])).rejects.toThrow("ngramFeaturizer()");
  await expect(fit(sparse([3]))).rejects.toThrow("ascending indices from 0 to 2");
  await expect(fit(sparse([1, 1]))).rejects.toThrow("ascending indices");
  await expect(fit(sparse([1], [1, 2]))).rejects.toThrow("one value for each");
  await expect(fit([[1e200], [-1e200]])).rejects.toThrow("features of a more usual size");
  await expect(
    fit(
      range(2000).map((i) => [i]),
      range(2000),
    ),
  ).rejects.toThrow("2000 different labels");
  await expect((await fit([[1], [2]])).predict([[1, 2]])).rejects.toThrow("it was fitted on 1");
});

test("class weights that make no sense are refused", async () => {
  expect(() => logisticRegression({ classWeight: "auto" })).toThrow(/Use "balanced"/);
  expect(() => logisticRegression({ classWeight: [1, 5] })).toThrow(/a weight for each label/);
  expect(() => logisticRegression({ classWeight: { 1: 0 } })).toThrow(/classWeight of 1 is 0/);
  await expect(logisticRegression({ classWeight: { yes: 2 } }).fit(iris)).rejects.toThrow(/names "yes"/);
});

test("balanced weights come from each fold's own training rows", async () => {
  const learner = sentiment({ classWeight: "balanced", tol: 1e-8 });
  const skewed = { X: reviews.X, y: reviews.y.map((label, i) => (i < 120 ? 0 : label)) };
  const options = { cv: kFold({ nSplits: 4 }), method: "predictProba" };
  const together = await crossValPredict(learner, skewed, options);
  const singly = await crossValPredict({ fit: (data) => learner.fit(data) }, skewed, options);
  expect(largestGap(together, singly)).toBeLessThan(1e-5);
});

test("a TensorFlow without compressed rows gives the same model", async () => {
  const usual = await sentiment().fit(reviews);
  const engine = (await loadTf()).engine();
  const runKernel = engine.runKernel.bind(engine);
  vi.spyOn(engine, "runKernel").mockImplementation((name, ...rest) => {
    if (/CSR|SparseMatrixMatMul/.test(name)) throw new Error("Op type not registered");
    return runKernel(name, ...rest);
  });
  const model = await sentiment().fit(reviews);
  expect(largestGap(model.steps[1].coef, usual.steps[1].coef)).toBeLessThan(1e-4);
});
