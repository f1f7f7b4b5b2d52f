import fc from "fast-check";
import { expect, test } from "vitest";
import {
  createRandom,
  crossValidate,
  linearRegression,
  loadCars,
  meanSquaredError,
  pipeline,
  polynomialFeatures,
  range,
  sum,
} from "../../lib/index";
import { expectClose } from "../evaluation/helpers";
import reference from "../reference/expected/linear.json";

test.each(reference.leastSquares)(
  "with $name (intercept: $fitIntercept) the fit is scikit-learn's",
  async ({ X, y, fitIntercept, coef, intercept }) => {
    const model = await linearRegression({ fitIntercept }).fit({ X, y });
    expectClose([...model.coef, model.intercept], [...coef, intercept], 1e-9);
  },
);

test("it recovers a polynomial from unscaled powers, where the normal equations fail", async () => {
  // NIST's Wampler1: y = 1 + x + … + x⁵ for x = 0 … 20.
  const X = range(21).map((x) => range(1, 6).map((power) => x ** power));
  const model = await linearRegression().fit({ X, y: X.map((row) => 1 + sum(row)) });
  expectClose([model.intercept, ...model.coef], [1, 1, 1, 1, 1, 1], 1e-8);
});

test("on the cars, unscaled powers up to the fifth lose nothing", async () => {
  const learner = pipeline(polynomialFeatures({ degree: 5 }), linearRegression());
  expect((await crossValidate(learner, loadCars(), { scoring: meanSquaredError })).mean).toBeCloseTo(
    23.5733,
    4,
  );
});

test("a repeated column takes the smallest coefficients, beside a column in much larger units", async () => {
  const random = createRandom(0);
  const X = range(30)
    .map(() => random.normal())
    .map((a) => [a, 2 * a, 1e6 * random.normal()]);
  const { coef } = await linearRegression().fit({ X, y: X.map(([a, , c]) => 5 * a + c / 1e6) });
  expectClose(coef, [1, 2, 1e-6], 1e-8);
});

test("with no columns, or only zeros, it predicts the mean", async () => {
  for (const row of [[], [0, 0]]) {
    const model = await linearRegression().fit({ X: [row, row], y: [1, 3] });
    expect(await model.predict([row])).toEqual([2]);
  }
});

test("predictions do not depend on a column's unit or origin, or on a column being repeated", async () => {
  const random = createRandom(0);
  const X = range(15).map(() => [random.normal(), random.normal(), random.normal()]);
  const y = X.map(([a, b, c]) => a - b + c + random.normal());
  const expected = await (await linearRegression().fit({ X, y })).predict(X);
  const unit = fc.integer({ min: -12, max: 12 }).map((power) => 10 ** power);
  const property = fc.asyncProperty(unit, unit, async (u, v) => {
    const changed = X.map(([a, b, c]) => [u * a, v * b, c + 1e5, 0.3 * u * a, (c + 1e5) / 7, 0.1]);
    expectClose(await (await linearRegression().fit({ X: changed, y })).predict(changed), expected, 1e-7);
  });
  await fc.assert(property, { seed: 0 });
});

test("fitting leaves the data as it was, and bad input gets a clear error", async () => {
  const data = { X: [[1], [2]], y: [3, 5] };
  const model = await linearRegression().fit(data);
  expect(data).toEqual({ X: [[1], [2]], y: [3, 5] });
  await expect(model.predict([[1, 2]])).rejects.toThrow("fitted on 1");
  await expect(linearRegression().fit({ X: data.X, y: ["a", "b"] as never })).rejects.toThrow('y[0] is "a"');
  await expect(linearRegression().fit({ X: [[1], [NaN]], y: data.y })).rejects.toThrow("row 1, column 0");
});
