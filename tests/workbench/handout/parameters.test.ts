import { describe, expect, test } from "vitest";
import { applyEdits, editsOf, NO_EDITS } from "../../../lib/workbench/handout/page/live/edits";
import { kindOf } from "../../../lib/workbench/handout/page/live/field-kinds";
import { findParameters, withValue } from "../../../lib/workbench/handout/page/live/parameters";
import { namesSetBy } from "../../../lib/workbench/cell/code";
import { readNotebook } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { hasTag } from "../../support/notebooks";

describe("the constants of a parameters cell", () => {
  test.each([
    ['const A = "x; // y", B = [1, 2]; // 注', { A: '"x; // y"', B: "[1, 2]" }],
    ["const 折数: number = 5\nlet B = 1 +\n  折数\nconsole.log(B)", { 折数: "5", B: "1 +\n  折数" }],
    ["const F = (x) => { const y = 1; return `${x};` };", { F: "(x) => { const y = 1; return `${x};` }" }],
    ["// const A = 1;\nfor (const i of []) {}\nconst { a } = {};\nlet b;\nconst R = /;/;", { R: "/;/" }],
    ["const A = ;\nconst B =", {}],
  ])("%j", (source, expected) => {
    expect(Object.fromEntries(findParameters(source).map(({ name, value }) => [name, value]))).toEqual(
      expected,
    );
  });

  test("are, in every lesson, those that TypeScript finds, and each field gives its value back", () => {
    const cells = listLessons().flatMap((file) =>
      readNotebook(file).cells.filter((cell) => hasTag(cell, "parameters")),
    );
    expect(cells.length).toBeGreaterThan(12);
    for (const { source } of cells) {
      const found = findParameters(source);
      expect(found.map(({ name }) => name)).toEqual(namesSetBy(source).declared);
      for (const one of found) expect(kindOf(one).read(kindOf(one).show(one.value))).toBe(one.value);
    }
  });

  test.each(["[1, 2", "1; alert(1)", "1 // 注", '"开', "1)", "1, C = 2"])("%j is no value", (value) => {
    expect(withValue("const A = 1;", "A", value)).toBeUndefined();
  });

  test.each([
    ["1", "０。５", "0.5"],
    ["1", " 007 ", "7"],
    ["1", "-1e3", "-1e3"],
    ["1", "", undefined],
    ["1", "五", undefined],
    ['"用户"', "null", "null"],
    ['"用户"', "", "null"],
    ['"用户"', "2020", '"2020"'],
    ['"用户"', "“病人”", '"病人"'],
    ['"用户"', 'a"b\\c', '"a\\"b\\\\c"'],
    ["null", "日期", '"日期"'],
    ["null", "3", "3"],
    ['null; // 如 "训练集"', "2", '"2"'],
    ["[]", '["备注"]', '["备注"]'],
    ["[]", "套餐", '["套餐"]'],
    ["[]", "[套餐, 2023]", '["套餐", "2023"]'],
    ["[]", "[“套餐”、“备注”]", '["套餐", "备注"]'],
    ["[]", "3、是否办卡， 单价 (元)；", '["3、是否办卡", "单价 (元)"]'],
    ['["甲"]', '"长, 宽"，高', '["长, 宽", "高"]'],
    ['["甲"]', " ", "[]"],
    ["{}", "{ asText: [邮编] }", undefined],
    ["{}", '{ missing: { 价格: ["面议"] } }', '{ missing: { 价格: ["面议"] } }'],
    ["[1, 2]", "[1，2]", undefined],
  ])("where the lesson has %s, typing %j gives %s", (original, typed, expected) => {
    expect(kindOf(findParameters(`const A = ${original};`)[0]).read(typed)).toBe(expected);
  });

  test.each(['["长, 宽"]', '["[甲]"]', '[" 甲", ""]', '["“甲”"]', '["甲", "乙"]'])(
    "the field of the list %s gives it back",
    (value) => {
      const kind = kindOf(findParameters(`const A = ${value};`)[0]);
      expect(kind.read(kind.show(value))).toBe(value);
    },
  );
});

describe("edits made before the lesson changed", () => {
  const cell = (id, source, isParameters = false) => ({ id, source, isParameters });
  const edit = (id, base, source) => ({ ...NO_EDITS, changed: [{ id, base, source }] });
  const sourcesOf = ({ drafts, unplaced }) =>
    [drafts, unplaced].map((list) => list.map(({ source }) => source));

  test.each([
    ["follow a cell that moved", [cell("b", "B"), cell("a", "A")], [["B", "mine"], []]],
    ["follow a cell whose id went to another", [cell("a", "new"), cell("b", "A")], [["new", "mine"], []]],
    ["stay in a cell that changed", [cell("a", "A2")], [["mine"], []]],
    ["are set aside when their cell is gone", [cell("b", "B")], [["B"], ["mine"]]],
  ])("%s, and are stored again as they were", (_, cells, expected) => {
    const applied = applyEdits(cells, edit("a", "A", "mine"));
    expect(sourcesOf(applied)).toEqual(expected);
    expect(editsOf(applied.drafts, applied.unplaced).changed).toMatchObject([{ base: "A", source: "mine" }]);
  });

  test.each([
    ["const K = 5, S = 1;\nconst NEW = 2;", "const K = 9, S = 1;\nconst NEW = 2;", []],
    ["const FOLDS = 5, S = 0;", "const FOLDS = 5, S = 0;", ["const K = 9, S = 0;"]],
  ])("carry their values into the parameters %j", (next, expected, aside) => {
    const edits = edit("p", "const K = 5, S = 0;", "const K = 9, S = 0;");
    expect(sourcesOf(applyEdits([cell("p", next, true)], edits))).toEqual([[expected], aside]);
  });

  test("keep an added cell whose neighbour is gone, at the end", () => {
    const added = [{ id: "x", after: "gone", source: "mine" }];
    expect(sourcesOf(applyEdits([cell("a", "A"), cell("b", "B")], { ...NO_EDITS, added }))).toEqual([
      ["A", "B", "mine"],
      [],
    ]);
  });
});
