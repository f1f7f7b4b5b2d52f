import { describe, expect, test, vi } from "vitest";
import {
  columnTransformer,
  crossValidate,
  kFold,
  ngramFeaturizer,
  type NumericRow,
  oneHotEncoder,
  pipeline,
  ridge,
  simpleImputer,
  standardScaler,
} from "../../lib/index";
import expected from "../reference/expected/columns.json";

const NAMES = ["price", "level", "city", "review", "size"];
const { rows, y, nTrain } = expected;
const records = rows.map((row) => Object.fromEntries(NAMES.map((name, j) => [name, row[j]])));
const training = <Row>(X: Row[]) => ({ X: X.slice(0, nTrain), y: y.slice(0, nTrain) });
const fitOn = <Row>(X: Row[]) => ({ X, y: X.map(() => 0) });
const near = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));

function dense(row: NumericRow): number[] {
  if (Array.isArray(row)) return row;
  const values = new Array<number>(row.size).fill(0);
  Array.from(row.indices).forEach((j, k) => (values[j] = row.values?.[k] ?? 1));
  return values;
}

const prepare = columnTransformer(
  [
    ["num", pipeline(simpleImputer(), standardScaler()), ["price", "level"]],
    ["cat", oneHotEncoder({ handleUnknown: "ignore" }), ["city"]],
    ["text", ngramFeaturizer({ maxN: 1 }), "review"],
    ["none", standardScaler(), []],
  ],
  { remainder: "passthrough" },
);

describe("the same answers as scikit-learn", () => {
  test.each(["mean", "median", "mostFrequent", "constant"] as const)(
    "simpleImputer, %s",
    async (strategy) => {
      const X = rows.map((row) => row.slice(0, 2));
      const imputer = await simpleImputer({ strategy, addIndicator: true }).fit(training(X));
      expect(imputer.transform(X)).toEqual(expected.imputed[strategy].map((row) => near(row)));
    },
  );

  test("oneHotEncoder, with a missing and an unknown category", async () => {
    const X = rows.map((row) => [row[2]]);
    for (const sparseOutput of [true, false]) {
      const encoder = await oneHotEncoder({ handleUnknown: "ignore", sparseOutput }).fit(training(X));
      expect(encoder.categories).toEqual(expected.categories);
      expect(encoder.transform(X).map(dense)).toEqual(expected.encoded);
    }
  });

  test("columnTransformer, from records or from named arrays", async () => {
    const fitted = await prepare.fit(training(records));
    expect(fitted.transform(records).map(dense)).toEqual(expected.prepared.map((row) => near(row)));
    expect(fitted.featureNames).toEqual(expected.featureNames.map((name) => name.replace("None", "null")));
    const fromArrays = await prepare.fit({ ...training(rows), featureNames: NAMES });
    expect(fromArrays.transform(rows)).toEqual(fitted.transform(records));
  });

  test("ridge, on sparse and on dense rows", async () => {
    const model = await pipeline(prepare, ridge({ alpha: 0.5 })).fit(training(records));
    expect(await model.predict(records)).toEqual(near(expected.ridge.predicted, 6));
    const { coef, intercept } = await ridge({ alpha: 0.5 }).fit(training(expected.prepared));
    expect([...coef, intercept]).toEqual(near([...expected.ridge.coef, expected.ridge.intercept], 6));
  });
});

test("rows are sparse if any part is, and otherwise dense", async () => {
  const first = async (sparseOutput: boolean) => {
    const parts = columnTransformer([
      ["a", "passthrough", ["a"]],
      ["b", oneHotEncoder({ sparseOutput }), [1]],
    ]);
    return (
      await parts.fit(
        fitOn([
          { a: 5, b: "x" },
          { a: 0, b: "y" },
        ]),
      )
    ).transform([{ a: 5, b: "y" }])[0];
  };
  expect(await first(true)).toEqual({ indices: [0, 2], values: [5, 1], size: 3 });
  expect(await first(false)).toEqual([5, 0, 1]);
});

test("cross-validation fits each part on training rows alone", async () => {
  const seen: number[] = [];
  const spy = {
    async fit(data: { X: number[][] }) {
      seen.push(data.X.length);
      return { transform: (X: number[][]) => X };
    },
  };
  await crossValidate(
    pipeline(columnTransformer([["size", spy, ["size"]]]), ridge()),
    { X: records, y },
    { cv: kFold() },
  );
  expect(seen).toEqual([40, 40, 40, 40, 40]);
});

test("a column without values is dropped with a warning, or kept on request", async () => {
  const warning = vi.spyOn(console, "warn").mockImplementation(() => {});
  const data = fitOn([
    [null, 1],
    [NaN, 3],
  ]);
  expect((await simpleImputer().fit(data)).transform([[7, null]])).toEqual([[2]]);
  expect((await simpleImputer({ keepEmptyFeatures: true }).fit(data)).transform([[null, null]])).toEqual([
    [0, 2],
  ]);
  expect(warning).toHaveBeenCalledOnce();
  warning.mockRestore();
});

test.each<[() => unknown, RegExp]>([
  [() => simpleImputer().fit(training(records)), /"city" holds text.*mostFrequent/],
  [() => simpleImputer({ fillValue: 1 }), /together with strategy: "constant"/],
  [
    async () => (await oneHotEncoder().fit(fitOn([["a"]]))).transform([["b"]]),
    /"b", which no training row has.*handleUnknown/,
  ],
  [async () => (await oneHotEncoder().fit(fitOn([["a"]]))).transform([["a", "b"]]), /has 2 columns, but 1/],
  [
    () => columnTransformer([["n", standardScaler(), ["prize"]]]).fit(training(records)),
    /Did you mean "price"\? Its columns are/,
  ],
  [
    () => columnTransformer([[standardScaler(), ["price"]]] as never),
    /part 1 is.*\[name, transformer, columns\]/,
  ],
  [() => columnTransformer([["n", ridge(), ["size"]]]).fit(training(records)), /is a learner/],
  [() => ridge().fit({ X: [[1]], y: ["a" as never] }), /y\[0\] is "a"/],
])("bad input is refused with its cause (%#)", async (act, message) => {
  await expect(async () => act()).rejects.toThrow(message);
});

test("a record with a missing value in a column called indices is a record", async () => {
  const rows = [{ indices: null }, { indices: 1 }, { indices: 3 }];
  const imputer = await simpleImputer().fit({ X: rows, y: [0, 1, 0] });
  const other = await simpleImputer().fit({ X: rows.map(({ indices }) => ({ a: indices })), y: [0, 1, 0] });
  expect(Object.values(imputer.transform(rows)[0])).toEqual([2]);
  expect(Object.values(other.transform([{ a: null }])[0])).toEqual([2]);
});
