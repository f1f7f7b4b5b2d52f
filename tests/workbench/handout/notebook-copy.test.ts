import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Companions } from "../../../lib/workbench/handout/export/companions";
import { executeNotebook } from "../../../lib/workbench/kernel/client/execute";
import { failedClaims, listClaims } from "../../../lib/workbench/lesson/notebook";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { hasTag } from "../../support/notebooks";
import { code, Desk, notebookOf, PIXEL, text } from "./notebooks";

test("a student's notebook runs elsewhere, with the files that it refers to and no others", async () => {
  const desk = new Desk();
  const files = {
    "course/data/远.csv": "1",
    "course/notebooks/sub/近.csv": "2",
    "course/notebooks/helper.js": 'exports.three = require("./inner").three;',
    "course/notebooks/inner.js": "exports.three = 3;",
    "course/notebooks/answers.csv": "机密",
    "course/图.png": Buffer.from(PIXEL, "base64"),
  };
  for (const [name, content] of Object.entries(files)) writeWhole(desk.path(name), content);
  const file = desk.write(
    "course/notebooks/a.ipynb",
    text("![](../图.png)"),
    code('import { claim } from "../lib";\nimport { readFileSync } from "node:fs";'),
    code('readFileSync("answers.csv")', [], "solution"),
    code(
      'const sum = readFileSync("../data/远.csv", "utf8") + readFileSync(`sub/近.csv`) + require("./helper").three;',
    ),
    code('claim("../lib", sum === "123");'),
  );
  await desk.export([file], { format: "ipynb", edition: "student", withData: true });
  rmSync(desk.path("course"), { recursive: true });
  renameSync(desk.path("out/student"), desk.path("学生"));

  const copy = readNotebook(desk.path("学生/a.ipynb"));
  const claims = listClaims(await executeNotebook(copy, { path: desk.path("学生/a.ipynb") }));
  expect(claims).toMatchObject([{ text: "../lib", holds: true }]);
  expect(decodeURI(copy.cells[0].source)).toBe("![](files/图.png)");
  expect(["files/图.png", "answers.csv"].map((name) => existsSync(desk.path(`学生/${name}`)))).toEqual([
    true,
    false,
  ]);
  expect(desk.warnings).toEqual([]);
});

test("two files that would get one name are refused, since a cell would read the wrong one", async () => {
  const desk = new Desk();
  writeWhole(desk.path("term/data/a.csv"), "1");
  writeWhole(desk.path("data/a.csv"), "2");
  const file = desk.write("term/week/a.ipynb", code('["../data/a.csv", "../../data/a.csv"];'));
  const exporting = desk.export([file], { format: "ipynb", edition: "student", withData: true });
  await expect(exporting).rejects.toThrow("two different files that would both become files/data/a.csv");
  expect(existsSync(desk.path("out"))).toBe(false);
});

test.skipIf(process.platform === "win32")("an image's absolute path is rewritten once", () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), "evalbook-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const image = path.join(folder, "a.png");
  writeWhole(image, Buffer.from(PIXEL, "base64"));
  expect(new Companions("/elsewhere/a.ipynb", false).inMarkdown(`![](${encodeURI(image)})`)).toBe(
    `![](files${encodeURI(image)})`,
  );
});

test("it has no trace of the hidden cells in its metadata, attachments or numbering", async () => {
  const desk = new Desk();
  const result = {
    output_type: "execute_result",
    data: { "text/plain": "3" },
    metadata: {},
    execution_count: 9,
  } as const;
  const notebook = notebookOf([
    { ...text("题"), attachments: { "机密.png": { "image/png": PIXEL } } },
    code("// 机密", [], "teacher"),
    { ...code("1 + 2", [result]), execution_count: 9, metadata: { tags: ["exercise"], note: "机密" } },
  ]);
  notebook.metadata.widgets = { state: "机密" };
  writeNotebook(desk.path("a.ipynb"), notebook);
  await desk.export(["a.ipynb"], { format: "ipynb" });
  await desk.export(["a.ipynb"], { format: "ipynb" });

  expect(desk.read("out/student/a.ipynb")).not.toMatch(/机密|teacher/);
  expect(readNotebook(desk.path("out/student/a.ipynb")).cells).toMatchObject([
    { id: "cell-1" },
    { id: "cell-2", execution_count: 1, outputs: [{ execution_count: 1 }], metadata: { tags: ["exercise"] } },
  ]);
  expect(readNotebook(desk.path("out/teacher/a.ipynb")).cells).toEqual(notebook.cells);
});

test("a cell that leans on a solution is warned of", async () => {
  const desk = new Desk();
  desk.write(
    "a.ipynb",
    code("const best = 1, row = 2;", [], "solution"),
    code("[{ best: 1 }].map((row) => row.best)"),
    code("console.log({ best })"),
  );
  await desk.export(["a.ipynb"], { format: "ipynb" });
  expect(desk.warnings).toEqual([
    expect.stringMatching(/cell 3 .*best comes from a solution or teacher cell/),
  ]);
});

test("two notebooks that need different files of one name are refused", async () => {
  const desk = new Desk();
  const names = ["a", "b"].map((name) => {
    writeWhole(desk.path(`${name}/data.csv`), name);
    return desk.write(`${name}/${name}.ipynb`, code('readTable("data.csv")'));
  });
  await expect(desk.export(names, { format: "ipynb", withData: true })).rejects.toThrow(
    /different files named data\.csv/,
  );
});

test("the lessons' student copies lean on no hidden cell, and one that reads a file runs", async () => {
  const desk = new Desk();
  await desk.export(listLessons(), { format: "ipynb", edition: "student" });
  expect(desk.warnings).toEqual([]);
  const copies = listLessons().map((file) => desk.path(`out/student/${path.basename(file)}`));
  for (const cell of copies.flatMap((file) => readNotebook(file).cells)) {
    expect(hasTag(cell, "solution") || hasTag(cell, "teacher")).toBe(false);
    if (cell.cell_type === "code") expect(cell.source).not.toContain('from "../lib"');
  }
  const copy = desk.path("out/student/17-evaluating-language-models.ipynb");
  expect(failedClaims(await executeNotebook(readNotebook(copy), { path: copy }))).toEqual([]);
});
