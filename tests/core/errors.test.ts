import { expect, test } from "vitest";
import { checkDataset, checkNumericRows } from "../../lib/core/dataset";
import { encodeLabels } from "../../lib/core/labels";
import { checkOptions } from "../../lib/core/options";
import { createRandom, mean, range, subset } from "../../lib/index";

const data = { X: [[1], [2]], y: [0, 1] };

test.each([
  [() => checkOptions("f", { n_splits: 3 }, ["nSplits", "shuffle"]), 'Did you mean "nSplits"?'],
  [() => checkOptions("f", 10, ["nSplits"]), "options go in one object, such as { nSplits: … }"],
  [() => checkDataset("f", { X: [], y: [] }), "the data has no rows"],
  [() => checkDataset("f", { ...data, y: [0] }), "X has 2 rows, but y has 1 values"],
  [() => checkDataset("f", { ...data, groups: [0] }), "X has 2 rows, but groups has 1 values"],
  [() => checkDataset("f", Promise.resolve(data)), "is an `await` missing?"],
  [() => checkNumericRows("f", [[1], [1, 2]]), "row 1 has 2 columns, but row 0 has 1"],
  [() => checkNumericRows("f", [[1, NaN]]), "row 0, column 1 is NaN"],
  [() => checkNumericRows("f", ["好"]), "Put ngramFeaturizer() before it"],
  [() => encodeLabels("f", [0, "0"]), "Use numbers or strings, not both"],
  [() => encodeLabels("f", [0, NaN]), "y[1] is NaN"],
  [() => subset(data, [2]), "there is no row 2. Use 0 to 1."],
  [() => createRandom(-1), "from 0 to 4,294,967,295"],
  [() => createRandom(0).choice([]), "nothing to choose from"],
  [() => range(1e9), "from 0 to 10,000,000"],
  [() => mean([]), "at least one number"],
  [() => mean([1, Promise.resolve(2)]), "is an `await` missing?"],
])("bad input %# is refused with its cause", (call, message) => {
  expect(call).toThrow(message);
});

test("labels sort by size or by code point, never by locale", () => {
  expect(encodeLabels("f", [10, 9, -1]).classes).toEqual([-1, 9, 10]);
  expect(encodeLabels("f", ["😀", "b", "Ｚ", "B", "", "好"]).classes).toEqual([
    "",
    "B",
    "b",
    "好",
    "Ｚ",
    "😀",
  ]);
});

test("a subset keeps each row with its label and group, repeats included", () => {
  expect(subset({ ...data, groups: ["a", "b"] }, [1, 1, 0])).toEqual({
    X: [[2], [2], [1]],
    y: [1, 1, 0],
    groups: ["b", "b", "a"],
  });
});
