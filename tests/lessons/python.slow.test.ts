import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { evaluatePredictions, readTable } from "../../lib/index";
import { readLesson } from "../../lib/workbench/lesson/files";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { temporaryFolder } from "../support/notebooks";
import { lessons } from "./check-lesson";
import { fencedBlock, numbersIn, outputText } from "./text";

const run = promisify(execFile);
const PACKAGES = ["scikit-learn=1.9", "scipy", "pandas", "statsmodels"];
const BETWEEN_CELLS = "\f";

const folder = temporaryFolder();
let python = process.env.EVALBOOK_BENCH_PYTHON;
beforeAll(async () => {
  if (python) return;
  const prefix = path.join(folder, "python");
  const from = ["--override-channels", "--channel", "conda-forge"];
  await run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...from, ...PACKAGES]);
  python = path.join(prefix, process.platform === "win32" ? "python.exe" : "bin/python");
}, 900_000);

const withPython = lessons
  .map((name) => ({ name, ...readLesson(path.join(packageRoot, name)) }))
  .filter(({ cells }) => cells.some((cell) => cell.tags.has("python")));

test("some lessons have Python", () => expect(withPython).not.toEqual([]));

for (const { name, cells, sections } of withPython) {
  test.concurrent(`${name}: scikit-learn prints the lesson's figures`, async ({ expect }) => {
    const inPython = cells.filter((cell) => cell.tags.has("python"));
    const script = inPython.map((cell) => fencedBlock(cell.stored, "python")).join('\nprint(end="\\f")\n');
    const { stdout } = await run(python!, ["-X", "utf8", "-W", "error::FutureWarning", "-c", script], {
      cwd: path.join(packageRoot, "notebooks"),
    });
    const printed = stdout.replaceAll("\r\n", "\n").split(BETWEEN_CELLS);

    for (const [i, cell] of inPython.entries()) {
      const at = `python cell ${i + 1}`;
      expect.soft(printed[i], at).toBe(fencedBlock(cell.stored, "text"));
      const section = sections.find((one) => one.cells.includes(cell))!;
      const ours = numbersIn(section.cells.map(({ stored }) => outputText(stored)).join("\n"));
      const theirs = numbersIn(printed[i]);
      expect.soft(theirs, `${at} prints no figure`).not.toEqual([]);
      const strays = theirs.filter((number) => !ours.includes(number));
      expect.soft(strays, `${at} prints figures that its section does not show`).toEqual([]);
    }
  });
}

test("the Python of 评估结果 writes its example, which the tool then reads", async () => {
  const { cells } = readLesson(path.join(packageRoot, "notebooks/tools/check-results.ipynb"));
  const check = "\nfor model in models.values(): print(model.score(X_test, y_test))";
  const script = fencedBlock(cells.at(-1)!.stored, "python") + check;
  const { stdout } = await run(python!, ["-X", "utf8", "-W", "error::FutureWarning", "-c", script], {
    cwd: folder,
  });

  const models = ["随机森林", "朴素贝叶斯"];
  const scores = models.map((name) => `${name}得分`);
  for (const file of [
    path.join(folder, "predictions.csv"),
    path.join(packageRoot, "data/example-predictions.csv"),
  ]) {
    const result = await evaluatePredictions({ data: await readTable(file), truth: "真实", models, scores });
    expect(result.questions).toEqual([]);
    expect(result.models.map(({ estimate }) => estimate)).toEqual(stdout.trim().split(/\s+/).map(Number));
  }
});
