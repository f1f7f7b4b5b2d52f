import path from "node:path";
import { expect, test } from "vitest";
import { executeNotebook, failedClaims, hasTag, readNotebook } from "../../lib/workbench/notebook/index";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { houses, reviews, type Row, survey } from "../audit/tables";
import { useTableFiles } from "../datasets/table-files";

const LESSON = path.join(packageRoot, "notebooks", "12-your-own-data.ipynb");
const { save } = useTableFiles();
const saveRows = (rows: Row[], name: string): string => save(JSON.stringify(rows), `${name}.json`);

/** Runs the whole lesson, solutions included, with other parameters, and gives all that it says. */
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
  const outputs = done.cells.flatMap((one) => (one.cell_type === "code" ? one.outputs : []));
  const said = outputs.map((output) => ("data" in output ? output.data["text/plain"] : "")).join("\n");
  expect(said).not.toMatch(/NaN|undefined|Infinity|示例数据/);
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
    READ_OPTIONS: { dateOrder: "dmy" },
  });
  expect(said).toMatch(/1 行缺少标签[^]*标签（回归）[^]*去掉可疑的列[^]*按时间先后划分[^]*同一组只留在一边/);
  expect(said).toMatch(/过于乐观[^]*模型好于基线[^]*没有使用“tax”/);
});

test("lesson 12 keeps a train and a test file of English text apart, and reports their shift", async () => {
  const said = await runWith({
    FILE: saveRows(reviews(200, 0, "en"), "films"),
    TEST_FILE: saveRows(reviews(120, 1, "en", "restaurant"), "restaurants"),
    TEXT: "text",
  });
  expect(said).toMatch(/问题 1：分布偏移[^]*没有做任何修改[^]*最后的 120 个测试样本[^]*只有这一个分数/);
});

test("lesson 12 says so when a table is too small to repair or to conclude from", async () => {
  const rows = survey(20, 0).map((row) => ({ ...row, clinic: "唯一的一家" }));
  const said = await runWith({ FILE: saveRows(rows, "survey"), GROUP: "clinic", IGNORE: ["province"] });
  expect(said).toMatch(/数据不够，没能做到：同一组只留在一边[^]*无法和基线比较[^]*泄漏并未排除/);
  expect(said).not.toContain("✓");
});
