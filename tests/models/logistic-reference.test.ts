import { describe, expect, test } from "vitest";
import {
  loadGapminder,
  loadIris,
  loadSentences,
  logisticRegression,
  ngramFeaturizer,
  pipeline,
  range,
  subset,
} from "../../lib/index";
import expected from "../reference/expected/learners.json";
import { largestGap, toSparse } from "../support/rows";

const iris = loadIris();
const gapminder = loadGapminder();
const [imdb, yelp] = [loadSentences({ source: "imdb" }), loadSentences({ source: "yelp" })];
const { unscaled, counts, two, three } = expected.synthetic;
const mixed = range(60).flatMap((i) => [
  [imdb.X[i], imdb.y[i]],
  [imdb.X[60 + i], imdb.y[60 + i]],
  [yelp.X[i], 2],
  [yelp.X[60 + i], 2],
]);

const DATA = {
  iris,
  separable: subset(iris, range(100)),
  gapminder: { X: gapminder.X.map(([people, ...rest]) => [people / 1e6, ...rest]), y: gapminder.y },
  unscaledTwo: { X: unscaled, y: two },
  unscaledThree: { X: unscaled, y: three },
  countsTwo: { X: toSparse(counts), y: two },
  countsThree: { X: toSparse(counts), y: three },
  textTwo: subset(yelp, range(600)),
  textThree: { X: mixed.map(([text]) => text), y: mixed.map(([, label]) => label) },
};

describe.each(Object.entries(DATA))("on %s", (name, data) => {
  const rows = range(data.X.length);
  const train = subset(
    data,
    rows.filter((i) => i % 2 === 0),
  );
  const unseen = data.X.filter((_, i) => i % 2 === 1).slice(0, 40);
  const steps = name.startsWith("text") ? [ngramFeaturizer()] : [];

  test.each(expected.logistic[name])(
    "the probabilities are scikit-learn's at C = $C",
    async ({ C, probabilities }) => {
      const model = await pipeline(...steps, logisticRegression({ C, tol: 1e-10 })).fit(train);
      expect(model.steps.at(-1).converged).toBe(true);
      expect(largestGap(await model.predictProba(unseen), probabilities)).toBeLessThan(1e-4);
    },
  );

  test("the default settings converge at every C, and come close at C = 1", async () => {
    for (const { C, probabilities } of expected.logistic[name]) {
      const model = await pipeline(...steps, logisticRegression({ C })).fit(train);
      expect(model.steps.at(-1).converged).toBe(true);
      if (C === 1) expect(largestGap(await model.predictProba(unseen), probabilities)).toBeLessThan(0.02);
    }
  });
});

test("coef and intercept are scikit-learn's", async () => {
  const { coef, intercept } = await logisticRegression({ tol: 1e-10 }).fit(iris);
  const reference = expected.logistic.irisWeights;
  expect(largestGap([coef, intercept], [reference.coef, reference.intercept])).toBeLessThan(1e-5);
});

test("a raw population, up to a billion, is no harder than one in hundreds", async () => {
  // At these sizes the penalty on the population is negligible.
  const [raw, scaled] = [
    gapminder,
    { ...gapminder, X: gapminder.X.map(([people, ...rest]) => [people / 100, ...rest]) },
  ];
  const probabilities = async (data) =>
    (await logisticRegression({ tol: 1e-10 }).fit(data)).predictProba(data.X);
  expect(largestGap(await probabilities(raw), await probabilities(scaled))).toBeLessThan(1e-6);
});

describe.each([
  ["gapminder", "balanced"],
  ["iris", { 0: 0.5, 2: 7 }],
  ["countsTwo", { 1: 20 }],
])("on %s with the class weights %j", (name, classWeight) => {
  const data = DATA[name];
  const even = range(data.X.length).filter((i) => i % 2 === 0);
  const unseen = data.X.filter((_, i) => i % 2 === 1).slice(0, 40);

  test.each(expected.logistic.weighted[name])(
    "the probabilities are scikit-learn's at C = $C",
    async ({ C, probabilities }) => {
      const model = await logisticRegression({ C, tol: 1e-10, classWeight }).fit(subset(data, even));
      expect(largestGap(await model.predictProba(unseen), probabilities)).toBeLessThan(1e-4);
    },
  );
});
