import path from "node:path";
import { expect, test } from "vitest";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { failedClaims } from "../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { Lesson } from "../../lib/workbench/lesson/lesson";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { hasTag } from "../support/notebooks";
import { houses, reviews, type Row, survey } from "../own-data/audit/tables";
import { useTableFiles, workbook } from "../own-data/read/table-files";

const LESSON = path.join(packageRoot, "notebooks", "12-your-own-data.ipynb");
const { save } = useTableFiles();
const saveRows = (rows: Row[], name: string): string => save(JSON.stringify(rows), `${name}.json`);

/** Runs the whole lesson, solutions included, with other parameters, and gives all that it says of the table. */
async function runWith(parameters: Record<string, unknown>): Promise<string> {
  const notebook = readNotebook(LESSON);
  const cell = notebook.cells.find((one) => hasTag(one, "parameters"))!;
  for (const [name, value] of Object.entries({
    LABEL: "y",
    TEXT: null,
    GROUP: null,
    TIME: null,
    ...parameters,
  })) {
    const line = new RegExp(`^const ${name} = [^;]*;`, "m");
    expect(cell.source).toMatch(line);
    cell.source = cell.source.replace(line, () => `const ${name} = ${JSON.stringify(value)};`);
  }
  const done = await executeNotebook(notebook, { path: LESSON });
  expect(failedClaims(done)).toEqual([]);
  // The other sections and the exercises have data of their own, so they say nothing of the table.
  const outputs = new Lesson(done, LESSON).sections
    .filter(({ title }) => /^[12567]\. /.test(title))
    .flatMap(({ cells }) =>
      cells.flatMap(({ stored }) => (stored.cell_type === "code" ? stored.outputs : [])),
    );
  const said = outputs.map((output) => ("data" in output ? output.data["text/plain"] : "")).join("\n");
  expect(said).not.toMatch(/NaN|undefined|Infinity|示例数据/);
  expect(said, "p-values are taught in lesson 15").not.toMatch(/\bp [=<值]/);
  return said;
}

test("lesson 12 repairs a regression table with groups, day-first dates, gaps and a leaking column", async () => {
  const rows = houses(300, 0).map((row, i) => ({
    ...row,
    y: i === 0 ? null : row.y,
    year: i % 9 ? row.year : null,
    index: i,
    tax: Number(row.y) / 50,
    agent: `A${i % 60}`,
    sold: `${1 + (i % 12)}/${1 + (i % 11)}/2024`,
  }));
  const said = await runWith({
    FILE: saveRows(rows, "houses"),
    GROUP: "agent",
    TIME: "sold",
    KNOWN: { tax: false },
    TASK: "regression",
    ANSWERS: { forecastFor: "new" },
    READ_OPTIONS: { dateOrder: "dmy" },
  });
  expect(said).not.toContain("只有你能回答的问题");
  expect(said).toMatch(/不用“tax”[^]*标签（回归）[^]*去掉来得太晚的列[^]*按时间划分[^]*按组划分/);
  expect(said).toMatch(/结论：模型好于基线[^]*1 行缺少“y”[^]*没有使用“tax”/);
});

test("lesson 12 keeps a train and a test file of English text apart, and reports their shift", async () => {
  const said = await runWith({
    FILE: saveRows(reviews(200, 0, "en"), "films"),
    TEST_FILE: saveRows(reviews(120, 1, "en", "restaurant"), "restaurants"),
    TEXT: "text",
  });
  expect(said).toMatch(/没有做任何修改[^]*最后的 120 个测试样本[^]*问题 1：分布偏移/);
});

test("lesson 12 says so when a table is too small to repair or to conclude from", async () => {
  const rows = survey(20, 0).map((row) => ({ ...row, clinic: "唯一的一家" }));
  const said = await runWith({ FILE: saveRows(rows, "survey"), GROUP: "clinic", IGNORE: ["province"] });
  expect(said).toMatch(/结论：暂不下结论[^]*同一组仍在两边/);
  expect(said).not.toContain("✓");
});

test("lesson 12 reads each side from its own sheet, and shows the reader's notices in Chinese", async () => {
  const sheetOf = (rows: Row[]) => [
    ["成交记录"],
    Object.keys(rows[0]),
    ...rows.map((row) => Object.values(row)),
  ];
  const sheets = { 测试集: sheetOf(houses(100, 1)), 训练集: sheetOf(houses(200, 0)) };
  const said = await runWith({
    FILE: save(workbook(sheets), "houses.xlsx"),
    SHEET: "训练集",
    TEST_SHEET: "测试集",
  });
  expect(said).toMatch(/训练集\*\*有 200 行[^]*成交记录[^]*测试集\*\*有 100 行[^]*结论：模型好于基线/);
});

test("lesson 12 runs to its end where the labels do not match, and no model is scored", async () => {
  const coded = (seed: number, suffix: string) =>
    survey(100, seed).map((row) => ({ ...row, y: (row.y ? "高" : "低") + suffix }));
  const said = await runWith({
    FILE: saveRows(coded(0, ""), "plain"),
    TEST_FILE: saveRows(coded(1, "."), "dotted"),
  });
  expect(said).toMatch(/结论：暂不下结论[^]*“高\.”/);
});
