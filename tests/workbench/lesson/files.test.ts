import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { formatNotebook, parseNotebook } from "../../../lib/workbench/lesson/json";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { setSeed } from "../../../lib/workbench/lesson/seed";
import { codeCell, notebookOf, temporaryFolder } from "../../support/notebooks";

const folder = temporaryFolder();

const AS_JUPYTER_WRITES = `{
 "cells": [
  {
   "cell_type": "code",
   "execution_count": 1,
   "metadata": {
    "someone else's": []
   },
   "outputs": [
    {
     "data": {
      "application/json": [
       "a\\n",
       "b"
      ],
      "image/png": "AAAA\\nBBBB",
      "text/plain": [
       "第一行\\n",
       "第二行"
      ]
     },
     "metadata": {},
     "output_type": "display_data"
    }
   ],
   "source": [
    "a\\n",
    "\\n",
    "b"
   ]
  }
 ],
 "metadata": {},
 "nbformat": 4,
 "nbformat_minor": 4
}
`;

test("a notebook is read with whole texts and written back byte for byte", () => {
  const { cells, ...rest } = parseNotebook(`\uFEFF${AS_JUPYTER_WRITES}`, "a.ipynb");
  expect(cells[0]).toMatchObject({
    source: "a\n\nb",
    outputs: [{ data: { "text/plain": "第一行\n第二行", "application/json": ["a\n", "b"] } }],
  });
  expect(formatNotebook({ ...rest, cells })).toBe(AS_JUPYTER_WRITES);
});

test("what is no notebook is refused by name", () => {
  for (const text of ["", "null", '{"nbformat": 3, "worksheets": []}']) {
    expect(() => parseNotebook(text, "a.ipynb")).toThrow("a.ipynb is not a Jupyter notebook");
  }
  expect(() => parseNotebook('{"nbformat": 3}', "a.ipynb")).toThrow("Open it in JupyterLab and save it");
  expect(() => readNotebook(folder)).toThrow("is a folder");
  expect(() => readNotebook("missing.ipynb")).toThrow("missing.ipynb does not exist");
});

test("a write that fails leaves the old file and nothing else", () => {
  const file = path.join(folder, "kept", "a.ipynb");
  writeNotebook(file, notebookOf("1"));
  expect(() => writeNotebook(file, { ...notebookOf("2"), metadata: { bad: 1n } })).toThrow();
  expect(readNotebook(file).cells[0].source).toBe("1");
  expect(readdirSync(path.dirname(file))).toEqual(["a.ipynb"]);
});

test.skipIf(process.platform === "win32")("a link stays a link, and a private file private", () => {
  const [file, link] = ["real.ipynb", "link.ipynb"].map((name) => path.join(folder, name));
  writeFileSync(file, "", { mode: 0o600 });
  symlinkSync(file, link);
  writeNotebook(link, notebookOf("1"));
  expect([lstatSync(link).isSymbolicLink(), lstatSync(file).mode & 0o777]).toEqual([true, 0o600]);
  expect(readFileSync(file, "utf8")).toContain('"1"');
});

test("a seed changes SEED in the parameters cell and nothing else", () => {
  const source = (seed: string) =>
    `// const SEED = 1;\nconst BOOK_SEED = 7;\nconst SEED = ${seed}; // 随机种子\n`;
  const notebook = notebookOf(
    "const SEED = 3;",
    codeCell(source("0"), { metadata: { tags: ["parameters"] } }),
  );
  setSeed(notebook, 42, "a.ipynb");
  expect(notebook.cells.map((cell) => cell.source)).toEqual(["const SEED = 3;", source("42")]);
  expect(() => setSeed(notebookOf("const SEED = 3;"), 1, "a.ipynb")).toThrow("a.ipynb has no seed to change");
});
