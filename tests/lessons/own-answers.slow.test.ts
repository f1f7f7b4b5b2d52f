import path from "node:path";
import { expect, test } from "vitest";
import { range } from "../../lib/core/statistics";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { failedClaims } from "../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { hasTag } from "../support/notebooks";
import { toGbk, useTableFiles, workbook } from "../own-data/read/table-files";
import { outputText } from "./text";

const LESSON = path.join(packageRoot, "notebooks", "17-evaluating-language-models.ipynb");
const { save } = useTableFiles();

/** Runs the sections that read the student's table, with other parameters, and gives all that they say. */
async function runWith(parameters: Record<string, unknown>): Promise<string> {
  const notebook = readNotebook(LESSON);
  notebook.cells.length = notebook.cells.findIndex(({ source }) => source.startsWith("## 5."));
  const cell = notebook.cells.find((one) => hasTag(one, "parameters"))!;
  for (const [name, value] of Object.entries({ MODELS: ["new", "old"], ...parameters })) {
    const line = new RegExp(`^const ${name} = [^;]*;`, "m");
    expect(cell.source).toMatch(line);
    cell.source = cell.source.replace(line, () => `const ${name} = ${JSON.stringify(value)};`);
  }
  const done = await executeNotebook(notebook, { path: LESSON });
  expect(failedClaims(done)).toEqual([]);
  const said = done.cells.map(outputText).join("\n");
  expect(said).not.toMatch(/NaN|undefined|Infinity|模型甲/);
  return said;
}

test("lesson 17 marks a GBK file whose answers differ in case and width, and names blank and wordy ones", async () => {
  const lines = range(40).map(
    (i) => `篇${i % 8},B,${i < 30 ? "ｂ" : "C"},${i < 20 ? "b" : i < 22 ? "" : "选B"}`,
  );
  const FILE = save(toGbk(["材料,标准答案,new,old", ...lines].join("\r\n")), "answers.csv");
  const said = await runWith({ FILE });
  expect(said).toMatch(/2 道题没有作答[^]*18 个回答不是[^]*高 25\.0 个百分点[^]*按 8 次独立的观测/);
});

test("lesson 17 reads JSON Lines that are already marked, even if the two models never differ", async () => {
  const lines = range(12).map((i) => JSON.stringify({ id: i, new: i < 9, old: +(i < 9) }));
  const said = await runWith({ FILE: save(lines.join("\n"), "marked.jsonl"), KEY: null, GROUP: null });
  expect(said).toMatch(/持平[^]*分不出高下[^]*无法推算题数/);
});

test("lesson 17 reads a workbook of numeric answers", async () => {
  const rows = range(30).map((i) => [i + 0.5, i + 0.5, i < 10 ? `${i}.50` : "不会"]);
  const FILE = save(workbook({ 答卷: [["答案", "new", "old"], ...rows] }), "answers.xlsx");
  expect(await runWith({ FILE, KEY: "答案", GROUP: null })).toMatch(/高 66\.7 个百分点[^]*榜首显著强于/);
});
