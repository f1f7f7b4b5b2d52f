/** The course on Windows' own Node. Wine is not Windows: docs/setup.md says what this leaves untried. */
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { npmCommand } from "../../lib/workbench/setup/installing.mjs";
import { outputsAfterRun } from "../workbench/handout/live-page";
import { copySources, LESSON } from "../installs/tools";
import { findStaleOutputs } from "../lessons/compare";
import { succeed, useTempDirs } from "../support/commands";
import { describeInWine, Wine } from "./wine";

const PATIENT = { timeout: 600_000 };
const tempDir = useTempDirs();

describeInWine("Windows' Node, in a path with Chinese and spaces", () => {
  let wine: Wine;
  let course: string;
  const evalbook = (...args: string[]) => wine.node(course, "evalbook.mjs", ...args);

  beforeAll(async () => {
    wine = new Wine(tempDir());
    await wine.install();
    const documents = path.join(wine.drive, "张 老师", "模型 评估");
    mkdirSync(documents, { recursive: true });
    course = await copySources(documents);
    // npm cannot install from inside Wine.
    const forWindows = ["--os=win32", "--cpu=x64", "--include=dev", "--ignore-scripts"];
    await succeed([...npmCommand(), "ci", ...forWindows, "--prefer-offline", "--no-audit"], { cwd: course });
  }, PATIENT.timeout);
  afterAll(() => wine.stopped());

  test("it is Windows' Node, on drive C", async () => {
    expect(await wine.node(course, "-p", "process.platform + ' ' + process.cwd()")).toBe(
      "win32 C:\\张 老师\\模型 评估\\evalbook\n",
    );
  });

  test("the course builds, once", PATIENT, async () => {
    expect(await evalbook("build")).toContain("Building lib/");
    expect(await evalbook("build")).toBe("");
  });

  test("a lesson runs with no warning or crash, and gives its stored outputs", PATIENT, async () => {
    const output = await evalbook("run", path.win32.normalize(LESSON), "--out", "运行 结果\\第 7 课.ipynb");
    expect(output).toMatch(/^✓ .* (\d+) of \1 claims hold.*\n$/);
    const fresh = readNotebook(path.join(course, "运行 结果/第 7 课.ipynb"));
    expect(findStaleOutputs(readNotebook(path.join(course, LESSON)), fresh)).toEqual([]);
  });

  test("that run is exported, and the handout runs in a browser", PATIENT, async () => {
    const output = await evalbook("export", "运行 结果\\第 7 课.ipynb", "--no-run", "--out", "本周 讲义");
    // Each edition has the lesson, the whole course and an index.
    expect(output).toMatch(/^(本周 讲义\\(student|teacher)\\(第 7 课|course|index)\.html .*\n){6}$/);
    const [student, teacher] = ["student", "teacher"].map((edition) =>
      path.join(course, "本周 讲义", edition, "第 7 课.html"),
    );
    expect(readFileSync(teacher, "utf8")).toContain("evalbook-figure");
    expect(readFileSync(student, "utf8")).not.toContain("张 老师");
    expect(await outputsAfterRun(student)).toContain("✓");
  });

  test("the kernel loads modules, names errors, is interrupted and ends cleanly", PATIENT, async () => {
    expect(JSON.parse(await wine.node(course, "tests\\windows\\kernel-session.mjs"))).toEqual({
      library: "3",
      typeError: expect.stringContaining("not assignable to type 'number'"),
      module: "1",
      editedModule: "22",
      thrown: expect.stringMatching(/坏了.*我的 工具\.ts/s),
      loop: expect.stringContaining("Interrupted"),
      regex: expect.stringContaining("Interrupted"),
      afterwards: "23",
      exitCode: 0,
    });
  });
});
