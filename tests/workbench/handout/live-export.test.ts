/** What an export puts into a live handout, and what it leaves out. */
import { readdirSync, symlinkSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { exportHandouts } from "../../../lib/workbench/handout/export/export";
import { writeNotebook } from "../../../lib/workbench/lesson/files";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { findPackage } from "../../../lib/workbench/system/paths.mjs";
import { code, Desk, notebookOf, shown, text } from "./notebooks";

/** A page's text, followed by that of all that it carries packed. */
function unpacked(page: string): string {
  const parts = [...page.matchAll(/id="part-\w+">(H4sI[^<]*)/g)];
  expect(parts.length).toBeGreaterThan(6);
  return page + parts.map(([, packed]) => gunzipSync(Buffer.from(packed, "base64"))).join("\n");
}

const manifestsIn = (page: string) =>
  [...page.matchAll(/class="manifest">(.*?)<\/script>/g)].map(([, json]) => JSON.parse(json));

describe("a notebook with files of its own", () => {
  test("hands out those that its edition's cells name, says which, and nothing of hidden cells", async () => {
    const desk = new Desk();
    const files = {
      "shown.ts": 'export const path = "deep.csv";',
      "shown.csv": "公开的数据",
      "deep.csv": "模块的数据",
      "hidden.ts": 'export const answer = "机密模块";',
      "hidden.csv": "机密数据",
      "unnamed.csv": "无关的数据",
    };
    for (const [name, content] of Object.entries(files)) writeWhole(desk.path(name), content);
    const file = desk.write(
      "a.ipynb",
      code('import { path } from "./shown";\nconst FILE = "shown.csv"; // "unnamed.csv"'),
      code(
        'import { answer } from "./hidden"; "hidden.csv"; // 机密',
        [shown({ "text/plain": "机密" })],
        "solution",
      ),
      text("机密", "teacher"),
    );
    const told: string[] = [];
    await exportHandouts(
      [file],
      { out: desk.path("out"), run: false, withData: true },
      expect.unreachable,
      (line) => told.push(line),
    );

    expect(told).toEqual([
      `${file}: its student handout holds shown.csv, deep.csv, shown.ts.`,
      expect.stringMatching(/teacher handout holds .*hidden\.csv.*hidden\.ts/),
    ]);
    for (const name of ["a.html", "course.html"]) {
      const page = unpacked(desk.read(`out/student/${name}`));
      expect(page.match(/机密|hidden\.(csv|ts)|\.\/hidden|无关的数据|evalbook 讲义-/)?.[0]).toBeUndefined();
      expect(page.match(/公开的数据|模块的数据/g)).toHaveLength(2);
    }
    expect(new Set(unpacked(desk.read("out/teacher/a.html")).match(/机密[模数]./g))).toEqual(
      new Set(["机密模块", "机密数据"]),
    );
  });

  test("carries the licences of all that is bundled, a package of its own included", async () => {
    const desk = new Desk();
    writeWhole(desk.path("node_modules/.keep"), "");
    symlinkSync(findPackage("commander")!, desk.path("node_modules/commander"));
    symlinkSync(findPackage("marked")!, desk.path("node_modules/marked"));
    await desk.export([
      desk.write("a.ipynb", code('import { marked } from "marked";'), code('import "commander";')),
    ]);
    expect(desk.warnings).toEqual([expect.stringMatching(/cell 2 .*"commander", which needs Node/)]);
    const page = desk.read("out/student/a.html");
    const bundled =
      "marked @codemirror/view sucrase acorn katex fflate plotly.js-dist @tensorflow/tfjs-core danfojs-node";
    expect(bundled.split(" ").filter((name) => !page.includes(`\n${name} `))).toEqual([]);
  });
});

test("the export names each cell that cannot run in a browser, and why", async () => {
  const desk = new Desk();
  writeWhole(desk.path("env.ts"), "export const home = process.env.HOME;");
  desk.write(
    "a.ipynb",
    code('import { sum } from "evalbook";\nimport { readFileSync } from "node:fs";\nlet late;'),
    code("sum([1]); const local = (process) => process;"),
    code("const raw = readFileSync(0);"),
    code("raw.length"),
    code("const raw = 1;"),
    code('import type { Stats } from "node:fs"; raw + 1'),
    code("process.version"),
    code('import { home } from "./env";'),
    code("const answer = 42;", [], "solution"),
    code("answer"),
    code("tf.layers.dense({ units: 1 })"),
    code("namespace N { export const a = 1 }"),
  );
  await desk.export(["a.ipynb"], { edition: "student" });
  expect(
    desk.warnings.map((line) => /cell (\d+) .*?\): it (.*)\. In the handout/.exec(line)!.slice(1).join(" ")),
  ).toEqual([
    '1 imports "node:fs", which needs Node',
    "3 uses readFileSync, from cell 1, which cannot run there",
    "4 uses raw, from cell 3, which cannot run there",
    "7 uses process, which needs Node",
    '8 imports "./env", which uses process and so needs Node',
    "10 uses answer, from a solution or teacher cell",
    "11 uses tf.layers, which needs Node's tfjs",
    "12 has a namespace or a decorator, which needs the compiler in Node",
  ]);
});

test("a parameter gets a file picker if it goes to readTable", async () => {
  const desk = new Desk();
  desk.write(
    "a.ipynb",
    code('const 训练 = "", 测试 = null, 备用 = "x.xlsx", LABEL = "y", GROUP = null;', [], "parameters"),
    code("const load = (path) => readTable(path, { LABEL });\nawait readTable(训练); await load(测试);"),
  );
  await desk.export(["a.ipynb"], { edition: "student" });
  expect(manifestsIn(desk.read("out/student/a.html"))[0].fileParameters).toEqual(["训练", "测试", "备用"]);
});

describe("a page has no runtime", () => {
  const isStatic = (page: string) => !/id="part-|worker-src|运行全部|class="manifest"|cannot-run/.test(page);

  test("with --static, nor has the whole course, though a live lesson lies in the folder", async () => {
    const desk = new Desk();
    await desk.export([desk.write("a.ipynb", code("1"))], { edition: "student" });
    await desk.export([desk.write("b.ipynb", code("2"))], { edition: "student", static: true });
    const names = readdirSync(desk.path("out/student"));
    expect(names.filter((name) => !isStatic(desk.read(`out/student/${name}`)))).toEqual(["a.html"]);

    await desk.export([desk.write("c.ipynb", code("3"))], { edition: "student" });
    const course = desk.read("out/student/course.html");
    expect(manifestsIn(course).map(({ name }) => name)).toEqual(["a", "c"]);
    expect(course.length).toBeLessThan(desk.read("out/student/c.html").length + 20_000);
  });

  test("if its notebook has no code, or code in another language", async () => {
    const desk = new Desk();
    writeNotebook(desk.path("py.ipynb"), notebookOf([code("1")], { name: "python3", language: "python" }));
    await desk.export(["py.ipynb", desk.write("a.ipynb", text("文字"))], { edition: "student" });
    expect(isStatic(desk.read("out/student/course.html"))).toBe(true);
  });
});
