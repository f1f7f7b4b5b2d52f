import { expect, test } from "vitest";
import { bernoulliNB, gaussianNB } from "../../lib/models/index";
import { expectClose } from "../evaluation/helpers";
import reference from "../reference/expected/scores.json";

const { X, y, cases } = reference.naiveBayes;
const sparse = X.map((row) => ({
  indices: row.flatMap((value, j) => (value === 0 ? [] : [j])),
  values: row.filter((value) => value !== 0),
  size: row.length,
}));

test.each(cases)("$name with $options equals scikit-learn's, dense or sparse", async (expected) => {
  const learner = { bernoulliNB, gaussianNB }[expected.name](expected.options);
  for (const rows of [X, sparse]) {
    const model = await learner.fit({ X: rows.slice(0, 30), y: y.slice(0, 30) });
    expectClose(await model.predictProba(rows.slice(30)), expected.proba);
    expect(await model.predict(rows.slice(30))).toEqual(expected.predicted);
  }
});

test("a row far from every class still gets probabilities", async () => {
  const model = await gaussianNB().fit({ X: [[0], [1], [10], [11]], y: [0, 0, 1, 1] });
  expect(await model.predictProba([[1e6]])).toEqual([[0, 1]]);
});

test.each([
  [() => gaussianNB().fit({ X: [[1], [1]], y: [0, 1] }), "Give it rows that differ"],
  [() => gaussianNB({ varSmoothing: 0 }).fit({ X, y }), "column 0 does not vary within a class"],
  [() => gaussianNB({ priors: [0.5, 0.5] }).fit({ X, y }), "a probability for each of the classes"],
  [() => bernoulliNB({ binarize: -1 }).fit({ X: sparse, y }), "binarize is below 0"],
  [async () => (await bernoulliNB().fit({ X, y })).predict([[1]]), "it was fitted on 6"],
])("bad input %# is refused with its cause", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});
