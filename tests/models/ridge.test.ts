import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { makeReviews, mean, ngramFeaturizer, range, ridge } from "../../lib/index";
import { largestGap } from "../support/rows";

test("on sparse text rows with more words than texts, it solves (XᵀX + αI)w = Xᵀy", async () => {
  const { X: texts, y } = makeReviews({ n: 40, randomState: 0 });
  const X = (await ngramFeaturizer({ maxN: 2 }).fit({ X: texts, y })).transform(texts);
  const width = X[0].size;
  expect(width).toBeGreaterThan(X.length);

  const centred = new Matrix(
    X.map(({ indices }) => range(width).map((j) => Number(indices.includes(j)))),
  ).center("column");
  const penalised = centred
    .transpose()
    .mmul(centred)
    .add(Matrix.eye(width, width, 0.5));
  const exact = solve(penalised, centred.transpose().mmul(Matrix.columnVector(y))).to1DArray();

  const model = await ridge({ alpha: 0.5 }).fit({ X, y });
  expect(largestGap(model.coef, exact)).toBeLessThan(1e-7);
  expect(mean(await model.predict(X))).toBeCloseTo(mean(y), 9);
});
