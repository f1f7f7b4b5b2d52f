import { expect, test, vi } from "vitest";
import {
  kNeighbors,
  kNeighborsRegressor,
  loadIris,
  logisticRegression,
  makeReviews,
  ngramFeaturizer,
  pipeline,
  randomFeatureSubset,
  range,
  standardScaler,
} from "../../lib/index";
import { largestGap, toSparse } from "../support/rows";

const iris = loadIris();
const reviews = makeReviews({ n: 100, randomState: 0 });

test("each step is fitted on the output of the one before, with the labels and groups", async () => {
  const double = { fit: async () => ({ transform: (X) => X.map(([x]) => [2 * x]) }) };
  const fit = vi.fn(async () => ({ predict: async (X) => X.flat() }));
  const model = await pipeline(double, double, { fit }).fit({
    X: [[1]],
    y: [0],
    groups: ["a"],
    featureNames: ["x"],
  });
  expect(fit.mock.calls).toEqual([[{ X: [[4]], y: [0], groups: ["a"] }]]);
  expect(await model.predict([[2]])).toEqual([8]);
  expect(model.steps).toHaveLength(3);
  expect(model.predictProba).toBeUndefined();
});

test("a pipeline takes its task and classes from its learner, and holds no fitted state", async () => {
  expect(pipeline(standardScaler(), kNeighborsRegressor()).task).toBe("regression");
  const learner = pipeline(standardScaler(), kNeighbors({ nNeighbors: 1 }));
  const first = await learner.fit(iris);
  await learner.fit({ X: [[0], [1]], y: ["a", "b"] });
  expect(first.classes).toEqual([0, 1, 2]);
  expect(await first.predict(iris.X)).toEqual(iris.y);
});

test("a pipeline of transformers is a transformer, and can be a step of another", async () => {
  const steps = [standardScaler(), randomFeatureSubset({ randomState: 0 })];
  const predict = async (learner) => (await learner.fit(iris)).predictProba(iris.X);
  expect((await pipeline(...steps).fit(iris)).transform(iris.X)[0]).toHaveLength(2);
  expect(await predict(pipeline(pipeline(...steps), kNeighbors()))).toEqual(
    await predict(pipeline(...steps, kNeighbors())),
  );
});

test.each([2, 3])(
  "predicting %i classes straight from texts equals going through the steps",
  async (classes) => {
    const data = { X: reviews.X, y: reviews.y.map((label, i) => (i % 5 === 0 ? classes - 1 : label)) };
    const subsets = [1, 2].map((randomState) => randomFeatureSubset({ fraction: 0.7, randomState }));
    const model = await pipeline(ngramFeaturizer(), ...subsets, logisticRegression()).fit(data);
    const texts = ["", ...makeReviews({ n: 300, randomState: 1, domain: "restaurant" }).X];
    for (const edit of [
      () => {},
      () => (texts[5] = reviews.X[0]),
      () => texts.reverse(),
      () => texts.pop(),
    ]) {
      edit(); // the same array each time, so a remembered reading of it would be stale
      const rows = model.steps.slice(0, -1).reduce((X, step) => step.transform(X), texts);
      expect(
        largestGap(await model.predictProba(texts), await model.steps[3].predictProba(rows)),
      ).toBeLessThan(1e-12);
      expect(await model.predict(texts)).toEqual(await model.steps[3].predict(rows));
    }
    texts[7] = 7;
    await expect(model.predict(texts)).rejects.toThrow("row 7 is 7, but it must be a text");
    await expect(model.predict("good")).rejects.toThrow("Use an array of texts");
  },
);

test("a linear model after a random subset predicts as its steps do, also once one is replaced", async () => {
  for (const X of [iris.X, toSparse(iris.X)]) {
    const model = await pipeline(randomFeatureSubset({ randomState: 1 }), logisticRegression()).fit({
      X,
      y: iris.y,
    });
    const [half, linear] = model.steps;
    const { transform } = half;
    const inTurn = await linear.predict(transform(X));
    expect(await model.predict(X)).toEqual(inTurn);
    await expect(model.predict([[1, 2]])).rejects.toThrow("it was fitted on 4");

    half.transform = (rows) => transform(rows).reverse();
    expect(await model.predict(X)).toEqual(inTurn.toReversed());
    half.transform = transform;
    linear.predict = async (rows) => rows.map(() => 7);
    expect(await model.predict(X)).toEqual(X.map(() => 7));
  }
});

test("a step whose transform is async works in a pipeline, and in one inside another", async () => {
  const double = { fit: () => ({ transform: async (X) => X.map(([x]) => [2 * x]) }) };
  const echo = { fit: () => ({ predict: (X) => X.flat() }) };
  const model = await pipeline(double, pipeline(double, double), echo).fit({ X: [[1]], y: [0] });
  expect(await model.predict([[2]])).toEqual([16]);
});

test("a bad row far into a long input is named by its true position", async () => {
  const model = await pipeline(ngramFeaturizer(), kNeighbors()).fit(reviews);
  await expect(model.predict([...range(4500).map(String), null])).rejects.toThrow("row 4500 is null");
});

test("mistakes in the list of steps get clear errors", async () => {
  const fitted = await standardScaler().fit(iris);
  expect(() => pipeline()).toThrow("it has no steps");
  expect(() => pipeline(standardScaler, kNeighbors())).toThrow("Call it: standardScaler().");
  expect(() => pipeline([standardScaler(), kNeighbors()])).toThrow("List transformers and then a learner");
  expect(() => pipeline(fitted, kNeighbors())).toThrow("already fitted");
  await expect(pipeline(kNeighbors(), standardScaler()).fit(iris)).rejects.toThrow("step 1 is a learner");
  await expect(pipeline({ fit: async () => {} }).fit(iris)).rejects.toThrow(
    "must give an object with predict()",
  );
});

test("a random subset keeps NumPy's columns for the seed, of dense and sparse rows alike", async () => {
  const X = [range(10), range(10).map((j) => j % 2)];
  const step = randomFeatureSubset({ fraction: 0.3, randomState: 0 });
  const { columns, transform } = await step.fit({ X, y: [0, 1] });
  expect(columns).toEqual([2, 4, 8]); // RandomState(0).permutation(10) begins 2, 8, 4
  expect(transform(X)).toEqual([
    [2, 4, 8],
    [0, 0, 0],
  ]);
  expect(transform(toSparse(X))).toEqual(toSparse(transform(X)));
  expect(() => transform([[1]])).toThrow("it was fitted on 10");
});

test("a random subset keeps at least one column, and refuses a fraction outside (0, 1]", async () => {
  expect((await randomFeatureSubset({ fraction: 0.01 }).fit(iris)).columns).toHaveLength(1);
  for (const fraction of [0, 30, NaN])
    expect(() => randomFeatureSubset({ fraction })).toThrow(`fraction is ${fraction}`);
});

test.each([2, 3])(
  "a text pipeline with %i classes predicts many texts as its steps do in turn",
  async (classes) => {
    const train = { X: reviews.X, y: reviews.y.map((label, i) => (i % 5 === 0 ? classes - 1 : label)) };
    const steps = [ngramFeaturizer(), randomFeatureSubset({ randomState: 0 }), logisticRegression()];
    const model = await pipeline(...steps).fit(train);
    const [featurizer, half, classifier] = model.steps;
    const unseen = makeReviews({ n: 500, randomState: 1 }).X;
    for (const size of [2000, 10_000]) {
      const X = range(size).map((i) => (i % 100 === 0 ? "" : `${unseen[i % 500]} new${i % 7}`));
      const inTurn = async () => classifier.predictProba(half.transform(featurizer.transform(X)));
      expect(largestGap(await model.predictProba(X), await inTurn())).toBeLessThan(1e-12);
      X[1] = "wonderful";
      expect(largestGap(await model.predictProba(X), await inTurn())).toBeLessThan(1e-12);
      X[2] = "awful";
      expect(largestGap(await model.predictProba(X), await inTurn())).toBeLessThan(1e-12);
      X[3] = null;
      await expect(model.predict(X)).rejects.toThrow("row 3 is null");
    }
  },
);

test("fitMany does not fit ahead a step that keeps its state in itself", async () => {
  const centre = {
    by: 0,
    async fit({ X }) {
      centre.by = X[1][0];
      return { transform: (rows) => rows.map(([x]) => [x - centre.by]) };
    },
  };
  const sets = [0, 100].map((at) => ({ X: [[at - 1], [at], [at + 1], [at + 2]], y: [0, 0, 1, 1] }));
  const predicted = [];
  for await (const model of pipeline(centre, logisticRegression()).fitMany(sets)) {
    predicted.push(await model.predict(sets[predicted.length].X));
  }
  expect(predicted).toEqual(sets.map(({ y }) => y));
});
