import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { type Cell, listOutputs } from "../../../lib/workbench/lesson/notebook";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { codeCell, notebookOf, temporaryFolder } from "../../support/notebooks";

const cwd = temporaryFolder();
const parameters = codeCell("const SEED = 0;", { metadata: { tags: ["parameters"], mine: 1 } });

function evalbookRun(...given: string[]): Promise<{ code: unknown; stdout: string; stderr: string }> {
  const main = path.join(packageRoot, "dist/workbench/cli/main.js");
  return new Promise((resolve) =>
    execFile(process.execPath, [main, "run", ...given], { cwd }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** Writes a notebook, and gives a test of whether the file is still the same. */
function write(name: string, ...cells: (string | Cell)[]): () => boolean {
  const file = path.join(cwd, name);
  writeNotebook(file, notebookOf(...cells));
  const before = readFileSync(file, "utf8");
  return () => readFileSync(file, "utf8") === before;
}

const read = (name: string) => readNotebook(path.join(cwd, name));

test("a notebook runs in its own folder and is stored in place, with its metadata", async () => {
  const printing = "console.log(SEED); await new Promise((done) => setTimeout(done, 100)); console.log(1); 2";
  write("第 1 周/a.ipynb", parameters, "", printing, 'import * as data from "./data.json"; data.nbformat');
  write("第 1 周/data.json");
  expect(await evalbookRun("第 1 周/a.ipynb")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("✓"),
  });
  const { cells, metadata } = read("第 1 周/a.ipynb");
  expect(metadata.language_info).toMatchObject({ name: "typescript" });
  expect(cells).toMatchObject([
    { execution_count: 1, metadata: { mine: 1 } },
    { execution_count: null },
    { execution_count: 2, outputs: [{ text: "0\n1\n" }, { data: { "text/plain": "2" } }] },
    { outputs: [{ data: { "text/plain": "4" } }] },
  ]);
});

test("--seed never rewrites the lesson, and a failed claim exits 1 naming its cell", async () => {
  const isUntouched = write(
    "seed.ipynb",
    parameters,
    'import { claim } from "evalbook";\nclaim("种子很小", SEED < 5);',
  );
  expect(await evalbookRun("seed.ipynb", "--seed", "3")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("not stored"),
  });
  const failed = await evalbookRun("seed.ipynb", "--seed", "9", "--out", "out/nine.ipynb");
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/seed\.ipynb, cell 2 .*种子很小/) });
  expect(read("out/nine.ipynb").cells[0].source).toBe("const SEED = 9;");
  expect(isUntouched()).toBe(true);
});

test("an error, a dead kernel and an overlong cell each name notebook and cell and leave the file whole", async () => {
  const untouched = [
    write("error.ipynb", "1", "void Promise.reject(new Error('坏了'));"),
    write("dead.ipynb", "1", "2", "(globalThis as any).process.exit(7);"),
  ];
  const { code, stderr } = await evalbookRun("error.ipynb", "missing.ipynb", "dead.ipynb");
  expect(code).toBe(1);
  expect(stderr).toMatch(/error\.ipynb, cell 2 \(void .*\nError: 坏了[^]*\ncell 2, line 1\n/);
  expect(stderr).toContain("missing.ipynb does not exist");
  expect(stderr).toMatch(/dead\.ipynb, cell 3 .*\nThe kernel died \(exit code 7\)/);

  untouched.push(write("slow.ipynb", "for (;;);"));
  expect(await evalbookRun("slow.ipynb", "--timeout", "0.5", "--allow-errors")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/slow\.ipynb, cell 1 .*\n.*limit of 0\.5 s/),
  });
  expect(untouched.map((isUntouched) => isUntouched())).toEqual([true, true, true]);
});

test("--allow-errors stores the error and goes on", async () => {
  write("allowed.ipynb", "throw new Error('a')", "2");
  expect(await evalbookRun("allowed.ipynb", "--allow-errors")).toMatchObject({ code: 0 });
  expect(listOutputs(read("allowed.ipynb")).map(({ output }) => output.output_type)).toEqual([
    "error",
    "execute_result",
  ]);
});

test("an edit saved during the run is not overwritten", async () => {
  write("edited.ipynb", `require("node:fs").copyFileSync("newer.ipynb", "edited.ipynb");`);
  write("newer.ipynb", "// newer");
  expect(await evalbookRun("edited.ipynb")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("changed while it ran"),
  });
  expect(read("edited.ipynb").cells[0].source).toBe("// newer");
});

test.each([{ kernelspec: { name: "python3" } }, { language_info: { name: "python" } }])(
  "a notebook with %j is not run as TypeScript",
  async (metadata) => {
    writeNotebook(path.join(cwd, "py.ipynb"), { ...notebookOf("print(1)"), metadata });
    expect(await evalbookRun("py.ipynb")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is a python notebook"),
    });
  },
);

test.each([
  [["a.ipynb", "--seed", "1.5"], "whole number"],
  [["a.ipynb", "--timeout", "0"], "above 0"],
  [["a.ipynb", "b.ipynb", "--out", "both.ipynb"], "stores one notebook"],
])("%j is refused", async (given, message) => {
  expect(await evalbookRun(...given)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(existsSync(path.join(cwd, "both.ipynb"))).toBe(false);
});
