import { describe, expect, test } from "vitest";
import {
  loadIris,
  pipeline,
  polynomialFeatures,
  range,
  selectKBest,
  type SparseRow,
  standardScaler,
} from "../../lib/index";
import { collectWarnings, expectClose } from "../evaluation/helpers";
import reference from "../reference/expected/linear.json";

const unlabelled = (X: number[][]) => ({ X, y: X.map(() => 0) });

function toSparse(row: number[]): SparseRow {
  const indices = range(row.length).filter((j) => row[j] !== 0);
  return { indices, values: indices.map((j) => row[j]), size: row.length };
}

test.each(reference.scaler)(
  "standardScaler($options) is scikit-learn's, on new rows and a constant column too",
  async ({ X, options, out }) => {
    expectClose((await standardScaler(options).fit(unlabelled(X.slice(0, 6)))).transform(X), out, 1e-7);
  },
);

test.each(reference.polynomial)(
  "polynomialFeatures($options) gives scikit-learn's columns in its order",
  async ({ X, options, out }) => {
    expectClose((await polynomialFeatures(options).fit(unlabelled(X))).transform(X), out);
  },
);

test("polynomialFeatures refuses an explosion of columns, and overflow", async () => {
  await expect(polynomialFeatures({ degree: 5 }).fit(unlabelled([range(5000)]))).rejects.toThrow(
    "more than 100,000",
  );
  const powers = await polynomialFeatures({ degree: 400 }).fit(unlabelled([[10]]));
  expect(() => powers.transform([[10]])).toThrow("overflows");
});

describe("selectKBest", () => {
  describe.each(["fClassif", "fRegression"] as const)("with %s", (scoreFunc) => {
    test.each(reference[scoreFunc])(
      "scores and keeps what scikit-learn does, dense or sparse (%#)",
      async ({ X, y, scores, indices }) => {
        const kept = X.map((row) => indices.map((j) => row[j]));
        const dense = await selectKBest({ k: 5, scoreFunc }).fit({ X, y });
        const sparse = await selectKBest<SparseRow>({ k: 5, scoreFunc }).fit({ X: X.map(toSparse), y });
        expectClose([dense.scores, sparse.scores], [scores, scores]);
        expect(dense.transform(X)).toEqual(kept);
        expect(sparse.transform(X.map(toSparse))).toEqual(kept.map(toSparse));
      },
    );
  });

  test("a tie goes to the later column, as in scikit-learn", async () => {
    const { X, y } = reference.fClassif[0];
    const copies = X.map(([value]) => [value, value, value, value]);
    expect((await selectKBest({ k: 2 }).fit({ X: copies, y })).indices).toEqual(reference.tied);
  });

  test("a constant column ranks last, one that separates the classes first, and a large offset changes nothing", async () => {
    const X = [
      [0, 1e9 + 1, 1, 0.1],
      [0, 1e9 + 2, 2, 0.1],
      [1, 1e9 + 2, 2, 0.1],
      [1, 1e9 + 5, 5, 0.1],
    ];
    const { scores, indices } = await selectKBest({ k: 3 }).fit({ X, y: ["a", "a", "b", "b"] });
    expect(scores).toEqual([Infinity, 1.6, 1.6, NaN]);
    expect(indices).toEqual([0, 1, 2]);
  });

  test("too large a k keeps every column with a warning, and quantities need fRegression", async () => {
    const warnings = collectWarnings();
    const X = [
      [1, 2],
      [2, 1],
      [3, 5],
    ];
    expect((await selectKBest().fit({ X, y: [0, 0, 1] })).indices).toEqual([0, 1]);
    expect(warnings).toEqual([expect.stringContaining("only 2 columns")]);
    await expect(selectKBest({ k: 1 }).fit({ X, y: [0.5, 0.5, 1] })).rejects.toThrow("fRegression");
  });
});

test("the names of the kept features survive scaling and selection", async () => {
  const iris = loadIris();
  const fitted = await pipeline(standardScaler(), selectKBest({ k: 2 })).fit(iris);
  expect(fitted.featureNames).toEqual(iris.featureNames.slice(2));
});
