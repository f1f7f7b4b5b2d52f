/** A handout's worker, driven with none of the page's controls. */
import http from "node:http";
import type { AddressInfo } from "node:net";
import { stripVTControlCharacters } from "node:util";
import { buildSync } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { describeHabits } from "../kernel/habits";
import { describeLiveEditing } from "../kernel/live-editing";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { code, Desk } from "./notebooks";
import { requestsTo } from "./requests";

const desk = new Desk();
let browser: Browser;
let page: Page;

const host = {
  async attempt(...lines: string[]) {
    const { outputs, line } = await page.evaluate(async (source) => {
      const outputs = [];
      const listener = { output: (output) => outputs.push(output), progress() {} };
      return { ...(await window.runner.run({ source, files: new Map() }, listener)), outputs };
    }, lines.join("\n"));
    const find = (type: string) => outputs.find(({ output_type }) => output_type === type);
    const error = find("error") && stripVTControlCharacters(find("error").traceback.join("\n"));
    const printed = outputs.map(({ text }) => text ?? "").join("");
    return { outputs, line, error, printed, value: find("execute_result")?.data["text/plain"] };
  },
  async valueAfter(...cells: string[]) {
    let result;
    for (const cell of cells) expect((result = await this.attempt(cell)).error).toBeUndefined();
    return result.value;
  },
};

describeInBrowser("in a handout's worker", () => {
  beforeAll(async () => {
    await desk.export([desk.write("a.ipynb", code("1"))], { edition: "student" });
    browser = await launchBrowser();
    ({ page } = await openPage(browser));
    await page.goto(`file://${desk.path("out/student/a.html")}`);
    const entryPoints = ["lib/workbench/handout/page/live/parts.ts"];
    const [parts] = buildSync({ entryPoints, bundle: true, write: false, globalName: "parts" }).outputFiles;
    await page.evaluate(
      `${parts.text}; (window.runner = parts.startRunner(JSON.parse(document.querySelector(".manifest").text))).ready`,
    );
  });
  afterAll(() => browser?.close());

  describeLiveEditing(host);

  test("a check gives the hint for a slip in the function that it calls", async () => {
    await host.valueAfter(
      'import { checkAnswer, decisionTree } from "evalbook";',
      "function trees(depths) {\n  for (const d in depths) decisionTree({ maxDepth: d });\n}",
    );
    const { outputs } = await host.attempt('await checkAnswer("树", () => trees([1]), { equals: 1 });');
    expect(outputs[0].data["text/plain"]).toMatch(/运行时却出了错.*for \(const x of xs\)/);
  });

  describe("an error points at its line, with a hint where there is one", () => {
    test.each([
      ["a full-width semicolon", ["", "const a = 1；"], 2, "全角符号"],
      ["full-width quotes", ["console.log(“你好”)"], 1, '改成 "'],
      ["an unclosed bracket", ["const a = 1;", "if (a) {", ""], 2, "语法错误"],
      ["a name declared twice", ["const b = 1;", "const b = 2;"], 2, "already been declared"],
      ["a Python comment", ["1;", "# 注释"], 2, "以 // 开头"],
      ["print", ["", "", "print(1)"], 3, "console.log"],
      ["a missing import", ["", "kFold()"], 2, 'import { kFold } from "evalbook"'],
      ["an unknown name", ["没有这个"], 1, "没有这个 还没有定义"],
      [
        "a throw after types",
        ["interface I {", "  a: 1;", "}", "throw new RangeError('x');"],
        4,
        "RangeError: x",
      ],
      [
        "a call of several lines",
        ["const o: any = {};", "Math.max(", "  await 1,", "  o.a.b,", ");"],
        4,
        "是空的",
      ],
      ["a thrown text", ["await 1;", "throw '坏了';"], 2, "Error: 坏了"],
      ["a rejection with no error", ["", "await Promise.reject({ code: 7 });"], 2, "{ code: 7 }"],
      ["endless recursion", ["", "const deep = () => deep() + 1;", "deep();"], 2, "递归"],
      [
        "the library's complaint",
        ['import { kFold as k } from "../lib";', "k({ nSplits: 1 })"],
        2,
        "kFold: nSplits",
      ],
      [
        "a missing await",
        ['import * as e from "evalbook";', "const m = e.decisionTree().fit(e.loadIris());", "m.predict([])"],
        3,
        "漏了 await",
      ],
      [
        "a learner used as a model",
        ['import * as e from "evalbook";', "e.decisionTree().predict([])"],
        2,
        "fit 不改变学习器",
      ],
      ["a module of Node's", ["1;", 'import fs from "node:fs";'], 2, "要用到 Node"],
      ["a promise that nothing awaits", ["", "void Promise.reject(new Error('late'));"], 2, "Error: late"],
      ["a timer's error", ["", "await new Promise(() => setTimeout(() => [][0].x));"], 2, "TypeError"],
    ])("%s", async (_, lines, line, text) => {
      const result = await host.attempt(...lines);
      expect(result.error).toContain(text);
      expect(result.error).toContain(`> ${line} | ${lines[line - 1]}`);
      expect(result.line).toBe(line);
      expect(result.error).not.toMatch(/__evalbook|blob:/);
    });

    test("but at no line, and in Chinese alone, for a fault of a file", async () => {
      const { error, line } = await host.attempt(
        'import { readTable } from "evalbook";',
        'await readTable("a.csv")',
      );
      expect(error).toMatch(/^数据有误：[^\n]*请重新选择文件。$/);
      expect(line).toBeUndefined();
    });

    test("and at the line of an earlier cell's function", async () => {
      await host.valueAfter("\nasync function check() {\n  await null;\n  throw new Error('late');\n}");
      const { error } = await host.attempt("await check();");
      expect(error).toMatch(/第 1 行\n> 1 \| await check\(\);[^]*另一格的第 4 行/);
    });
  });

  test("values are printed as Node prints them", async () => {
    const { printed } = await host.attempt('console.log("%d 个", 3, { a: [1, "二"] }, new Map([[1, 2]]))');
    expect(printed).toBe("3 个 { a: [ 1, '二' ] } Map(1) { 1 => 2 }\n");
  });

  test.each([
    ["lines", "for (let i = 0; i < 1e5; i++) console.log(i);"],
    ["one long line", 'console.log("长".repeat(1e7));'],
    ["claims", 'import { claim } from "evalbook"; for (let i = 0; i < 1e4; i++) claim("对", true);'],
    ["one long text", 'import { markdown } from "evalbook"; markdown("*a* ".repeat(1e6));'],
  ])("a flood of %s is cut short, and the cell's error still shows", async (_, flood) => {
    const { outputs, printed, error } = await host.attempt(flood, "throw new Error('end');");
    expect(JSON.stringify(outputs).length).toBeLessThan(250_000);
    expect(printed.match(/输出太多/g)).toHaveLength(1);
    expect(error).toContain("Error: end");
    expect((await host.attempt("console.log(1)")).printed).toBe("1\n");
  });

  test("no request reaches a server that the browser itself can reach", async () => {
    const heard: string[] = [];
    const server = http.createServer((request, response) => (heard.push(request.url!), response.end()));
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    try {
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      expect(await host.valueAfter(requestsTo(url))).toBe("'all refused'");
      await (await browser.newPage()).goto(`${url}/control`);
      expect(heard.filter((path) => path !== "/favicon.ico")).toEqual(["/control"]);
    } finally {
      server.close().closeAllConnections();
    }
  });

  describeHabits(host);
});
