import { expect, test } from "vitest";
import { numberWriter } from "../../lib/display/format";
import { checkParameter, gapInWords, points, ratioInWords, seriesByClass } from "../../lib/index";

test("points never writes a negative zero", () => {
  expect([0.0372, -0.005, -0.0001, undefined].map((share) => points(share))).toEqual([
    "3.7 个百分点",
    "−0.5 个百分点",
    "0.0 个百分点",
    "—",
  ]);
  expect([0.037, -0.005, -0.0001].map(numberWriter("table", "+points"))).toEqual(["+3.7", "−0.5", "0.0"]);
  expect(numberWriter("table", "points")(0.1)).toBe("10.0");
});

test("a gap's sign chooses the word, and one that rounds to zero is level", () => {
  const words = ["领先", "落后"];
  expect([0.005, -0.005, -0.0004, NaN].map((gap) => gapInWords(gap, { words }))).toEqual([
    "领先 0.5 个百分点",
    "落后 0.5 个百分点",
    "持平",
    "无法比较",
  ]);
  expect(gapInWords(-0.02, { than: "10 折" })).toBe("比 10 折低 2.0 个百分点");
  expect(gapInWords(0.004, { than: "SVM", digits: 0 })).toBe("与 SVM 持平");
  expect(gapInWords(0.25, { unit: "", digits: 2 })).toBe("高 0.25");
  expect(() => gapInWords(1, { words: ["高"] })).toThrow(/at least two/);
  expect(() => gapInWords("1" as never)).toThrow(/Use a number/);
});

test("a ratio below one is a percentage", () => {
  expect([0.45, 0.999, 2.34, 31.2, Infinity].map(ratioInWords)).toEqual([
    "45%",
    "1.0 倍",
    "2.3 倍",
    "31 倍",
    "—",
  ]);
});

test("a parameter out of range is named, with what is allowed and why", () => {
  const rule = { min: 2, max: 50, integer: true, why: "每种花只有 50 朵" };
  expect(() => checkParameter({ K: 2, P: 50, SIZES: [3, 4] }, rule)).not.toThrow();
  expect(() => checkParameter({ K: 51 }, rule)).toThrow(
    "K 现在是 51，它应当是 2 到 50 之间的整数：每种花只有 50 朵。请改正后重新运行。",
  );
  for (const K of [1, 2.5, NaN, "3", null, [], [3, 1]]) {
    expect(() => checkParameter({ K }, rule)).toThrow(/^K 现在是/);
  }
  expect(() => checkParameter({ LANGUAGE: "cn" }, { oneOf: ["en", "zh"] })).toThrow('"en"、"zh" 之一');
  expect(() => checkParameter(3 as never, rule)).toThrow(/Use braces/);
});

test("seriesByClass keeps a place for a class with no rows", () => {
  const data = { X: [[1, 2, 3]], y: [1] };
  expect(seriesByClass(data, { names: ["生", "熟"], y: 2 })).toEqual([
    { name: "生", x: [], y: [] },
    { name: "熟", x: [1], y: [3] },
  ]);
  expect(() => seriesByClass(data, { x: 3 })).toThrow(/x is 3/);
});
