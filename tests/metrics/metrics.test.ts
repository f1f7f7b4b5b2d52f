import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  accuracy,
  confusionMatrix,
  f1,
  meanAbsoluteError,
  meanSquaredError,
  precision,
  r2,
  recall,
  rocAuc,
} from "../../lib/index";
import reference from "../reference/expected/evaluation.json";
import { collectWarnings, expectClose } from "../evaluation/helpers";

describe.each(reference.classificationMetrics)(
  "classification case %#",
  ({ y, predicted, proba, ...expected }) => {
    test("accuracy, the confusion matrix and AUC equal scikit-learn's", () => {
      expectClose(accuracy(y, predicted), expected.accuracy);
      expect(confusionMatrix(y, predicted).matrix).toEqual(expected.matrix);
      expectClose(rocAuc(y, proba), expected.rocAuc);
    });

    test.each(expected.averages)(
      "$average precision, recall and F1 equal scikit-learn's",
      ({ average, scores }) => {
        const options = { average: average as "macro" };
        expectClose(
          [precision, recall, f1].map((metric) => metric(y, predicted, options)),
          scores,
        );
      },
    );
  },
);

test("the regression metrics equal scikit-learn's", () => {
  const { y, predicted, ...expected } = reference.regressionMetrics;
  expectClose(meanSquaredError(y, predicted), expected.meanSquaredError);
  expectClose(meanAbsoluteError(y, predicted), expected.meanAbsoluteError);
  expectClose(r2(y, predicted), expected.r2);
});

test("AUC is the share of positive and negative pairs in the right order", () => {
  const scores = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1 });
  const property = fc.property(scores, scores, (positives, negatives) => {
    let wins = 0;
    for (const p of positives) for (const n of negatives) wins += (Math.sign(p - n) + 1) / 2;
    const y = [...positives.map(() => "yes"), ...negatives.map(() => "no")];
    expectClose(
      rocAuc(y, [...positives, ...negatives], { posLabel: "yes" }),
      wins / positives.length / negatives.length,
    );
  });
  fc.assert(property, { seed: 0 });
});

test("labels may be strings, in an order of the user's choosing", () => {
  const [y, predicted] = [
    ["病", "病", "好", "好"],
    ["病", "好", "好", "好"],
  ];
  expect(recall(y, predicted, { posLabel: "病" })).toBe(0.5);
  expect(confusionMatrix(y, predicted, { labels: ["病", "好"] })).toEqual({
    kind: "confusionMatrix",
    labels: ["病", "好"],
    matrix: [
      [1, 1],
      [0, 2],
    ],
  });
  expect(rocAuc(y, [0.9, 0.8, 0.1, 0.2], { labels: ["好", "病"] })).toBe(1);
});

test("typed arrays, as tensors give them, are accepted", () => {
  const [y, scores] = [Int32Array.of(0, 1, 1), Float32Array.of(0, 0.5, 1)] as unknown as number[][];
  expect([accuracy(y, y), f1(y, y), rocAuc(y, scores), meanAbsoluteError(y, scores)]).toEqual([
    1,
    1,
    1,
    1 / 6,
  ]);
});

test.each([
  [() => rocAuc([1, 1], [0.2, 0.9]), "all of one class"],
  [
    () =>
      rocAuc(
        [0, 1],
        [
          [1, 0, 0],
          [0, 1, 0],
        ],
      ),
    "scores for 3 classes, but rows of only 2",
  ],
  [() => r2([3], [3]), "a single row"],
  [() => r2([0.1, 0.1, 0.1], [1, 2, 3]), "all equal"],
  [() => precision([0, 1], [0, 0]), "no row was predicted as class 1"],
  [() => precision([0, 1, 2], [0, 1, 1], { average: "macro" }), "no row was predicted as class 2"],
  [() => recall([0, 0], [0, 1]), "no row is of class 1"],
  [() => f1([0, 0], [0, 0]), "no row is of, or was predicted as, class 1"],
])("a metric with no value is undefined, not 0, and says why (%#)", (compute, cause) => {
  const warnings = collectWarnings();
  expect(compute()).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining(cause)]);
});

test("a real 0 is still 0, and zeroDivision gives a value on request", () => {
  expect(f1([0, 1], [0, 0])).toBe(0);
  expect(precision([0, 1], [0, 0], { zeroDivision: 1 })).toBe(1);
});

test.each([
  [() => accuracy([0, 1], [0]), "yTrue has 2 values, but yPred has 1"],
  [() => accuracy([], []), "no rows"],
  [() => accuracy([0], Promise.resolve([0]) as never), "is an `await` missing?"],
  [() => accuracy<unknown>([0, 1], ["0", "1"]), "numbers or strings, not both"],
  [() => accuracy([0, 1], [0.2, 0.9]), "for probabilities rocAuc"],
  [() => meanSquaredError([1, NaN], [1, 2]), "yTrue[1] is NaN"],
  [() => f1([0, 1, 2], [0, 1, 2]), 'average: "macro"'],
  [() => recall(["a", "b"], ["a", "b"]), 'posLabel: "b"'],
  [() => recall([0, 1], [0, 1], { pos_label: 0 } as never), 'Did you mean "posLabel"?'],
  [() => recall([0, 1], [0, 1], { posLabel: 0, average: "macro" }), "no effect"],
  [() => rocAuc([0, 1, 2], [0.1, 0.2, 0.3]), "rows of predictProba"],
  [() => rocAuc([0, 1], [[0.5, 0.5], [1]]), "Give every row 2 scores"],
  [() => confusionMatrix([0, 1], [0, 1], { labels: [0, 0] }), "each class once"],
])("bad input to a metric gets a clear error (%#)", (compute, message) => {
  expect(compute).toThrow(message);
});
