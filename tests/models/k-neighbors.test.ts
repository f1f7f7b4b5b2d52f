import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { kNeighbors, kNeighborsRegressor, range } from "../../lib/index";
import expected from "../reference/expected/learners.json";
import { useFakeHost } from "../support/fake-host";
import { largestGap, toSparse } from "../support/rows";

const kernel = useFakeHost();
const { X, labels, values, answers } = expected.neighbors;
const FORMS = [
  ["dense", (rows) => rows],
  ["sparse", toSparse],
];

describe.each(FORMS)("on %s rows", (_, form) => {
  test.each(answers)("$options gives scikit-learn's neighbours and predictions", async (answer) => {
    const [train, queries] = [form(X.slice(0, 60)), form(X.slice(60))];
    const classifier = await kNeighbors(answer.options).fit({ X: train, y: labels });
    const regressor = await kNeighborsRegressor(answer.options).fit({ X: train, y: values });
    const { indices, distances } = await classifier.kNeighbors(queries);
    expect(indices).toEqual(answer.indices);
    expect(largestGap(distances, answer.distances)).toBeLessThan(1e-9);
    expect(await classifier.predict(queries)).toEqual(answer.labels);
    expect(await classifier.predictProba(queries)).toEqual(answer.probabilities);
    expect(largestGap(await regressor.predict(queries), answer.values)).toBeLessThan(1e-9);
  });

  test("of equally near rows, copies and empty rows among them, the earlier ones are taken", async () => {
    const row = fc.array(fc.integer({ min: -1, max: 2 }), { minLength: 3, maxLength: 3 });
    const rows = fc.array(row, { minLength: 5, maxLength: 40, size: "max" });
    const dot = (a, b) => a.reduce((total, value, j) => total + value * b[j], 0);
    // Compared in whole numbers, so that ties are exact.
    const nearer = {
      euclidean: (q, a, b) => dot(a, a) - 2 * dot(q, a) - (dot(b, b) - 2 * dot(q, b)),
      cosine: (q, a, b) =>
        dot(q, b) * Math.abs(dot(q, b)) * (dot(a, a) || 1) -
        dot(q, a) * Math.abs(dot(q, a)) * (dot(b, b) || 1),
    };
    const metrics = fc.constantFrom("euclidean", "cosine");
    const property = fc.asyncProperty(
      rows,
      row,
      fc.integer({ min: 1, max: 5 }),
      metrics,
      async (train, q, k, metric) => {
        const model = await kNeighbors({ nNeighbors: k, metric }).fit({
          X: form(train),
          y: range(train.length),
        });
        const order = range(train.length).sort((a, b) => nearer[metric](q, train[a], train[b]) || a - b);
        expect((await model.kNeighbors(form([q]))).indices).toEqual([order.slice(0, k)]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a tied vote goes to the smallest label, whichever neighbour is nearer", async () => {
  const model = await kNeighbors({ nNeighbors: 2 }).fit({ X: [[0], [10]], y: ["b", "a"] });
  expect(await model.predict([[1], [9]])).toEqual(["a", "a"]);
});

test("a large offset, as in timestamps, costs no precision", async () => {
  const model = await kNeighborsRegressor({ nNeighbors: 1 }).fit({ X: [[1.7e12], [1.7e12 + 3]], y: [1, 2] });
  expect(await model.predict([[1.7e12 + 1], [1.7e12 + 2]])).toEqual([1, 2]);
});

test("a model is not changed by later edits to its training data", async () => {
  const data = { X: [[0], [10]], y: [1, 2] };
  const model = await kNeighborsRegressor({ nNeighbors: 1 }).fit(data);
  data.X[0][0] = data.y[0] = 99;
  expect(await model.predict([[1]])).toEqual([1]);
});

test("predicting can be interrupted", async () => {
  const model = await kNeighbors().fit({ X: X.slice(0, 60), y: labels });
  kernel.cell.abort(new Error("interrupted"));
  await expect(model.predict(X)).rejects.toThrow("interrupted");
});

test("bad options and bad data get clear errors", async () => {
  const two = { X: [[0], [1]], y: [0, 1] };
  const nearest = kNeighbors({ nNeighbors: 1 });
  expect(() => kNeighbors({ n_neighbors: 1 })).toThrow('Did you mean "nNeighbors"?');
  expect(() => kNeighbors({ nNeighbors: 0 })).toThrow("nNeighbors is 0");
  expect(() => kNeighborsRegressor({ metric: "l1" })).toThrow('Use "euclidean" or "cosine"');
  await expect(kNeighbors().fit(two)).rejects.toThrow("only 2 training rows. Use 2 or fewer.");
  await expect(nearest.fit({ ...two, X: [[0], [NaN]] })).rejects.toThrow("row 1, column 0 is NaN");
  await expect(nearest.fit({ ...two, X: ["a", "b"] })).rejects.toThrow("ngramFeaturizer()");
  await expect(nearest.fit({ ...two, y: [0.5, 1.25] })).rejects.toThrow("kNeighborsRegressor()");
  await expect(kNeighborsRegressor({ nNeighbors: 1 }).fit({ ...two, y: [1, "a"] })).rejects.toThrow(
    'y[1] is "a"',
  );
  await expect((await nearest.fit(two)).predict([[1, 2]])).rejects.toThrow("it was fitted on 1");
  await expect((await nearest.fit(two)).predict(toSparse([[1]]))).rejects.toThrow(
    "fitted on arrays of numbers",
  );
});
