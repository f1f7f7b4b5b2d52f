import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseNotebook } from "../../../lib/workbench/lesson/json";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { findStaleOutputs } from "../../lessons/compare";
import { type Driver, OTHER_BROWSERS } from "../../support/other-browsers";
import { answered, homeworkLesson } from "../homework/lesson";
import { code, Desk } from "./notebooks";
import { requestsTo } from "./requests";

const desk = new Desk();
const [textLesson, ownData] = ["05-", "12-"].map((n) =>
  listLessons().find((file) => path.basename(file).startsWith(n)),
);
const heard: string[] = [];
const mock = http.createServer((request, response) => (heard.push(request.url!), response.end("mock")));
let mockUrl: string;

beforeAll(async () => {
  await once(mock.listen(0, "127.0.0.1"), "listening");
  mockUrl = `http://127.0.0.1:${mock.address().port}`;
  desk.write("requests.ipynb", code(requestsTo(mockUrl)));
  desk.write(
    "faults.ipynb",
    code("const N = 1;", [], "parameters"),
    code("console.log(N);\nif (N === 1) for (;;);\nprint(N);"),
  );
  await desk.export([textLesson, ownData, "requests.ipynb", "faults.ipynb"], { edition: "teacher" });
  writeNotebook(desk.path("homework.ipynb"), homeworkLesson());
  await desk.export(["homework.ipynb"], { edition: "student" });
});
afterAll(() => mock.close().closeAllConnections());

for (const { name, isInstalled, start } of OTHER_BROWSERS) {
  describe.skipIf(!isInstalled && !process.env.CI)(`in ${name}, from a file`, { timeout: 900_000 }, () => {
    let driver: Driver;
    beforeAll(async () => void (driver = await start()));
    afterAll(() => driver?.close());

    const open = (file: string, edition = "teacher") =>
      driver.open(pathToFileURL(desk.path(`out/${edition}/${path.parse(file).name}.html`)).href);
    const textOf = (selector: string) =>
      driver.evaluate(`[...document.querySelectorAll("${selector}")].map((one) => one.textContent).join()`);
    const press = (label: string) =>
      driver.evaluate(
        `[...document.querySelectorAll("button")].find((one) => one.textContent === "${label}").click()`,
      );
    const until = (selector: string) =>
      expect.poll(() => textOf(selector), { timeout: 600_000, interval: 300 });
    async function runAll() {
      await press("运行全部");
      await until("[role=status]").toMatch(/运行完毕|出错/);
      return `${await textOf("[role=status]")}${await textOf(".error")}`;
    }
    /** What 下载笔记本 would save. */
    async function notebook() {
      await driver.evaluate(
        `void (URL.createObjectURL = (blob) => ((window.saved = blob), "#"), HTMLAnchorElement.prototype.click = () => {})`,
      );
      await press("下载笔记本");
      return parseNotebook(await driver.evaluate("saved.text()"), "the download");
    }

    test.each([textLesson, ownData].map((file) => [path.basename(file), file]))(
      "%s gives the kernel's outputs",
      async (_, file) => {
        await open(file);
        expect(await runAll()).toBe("运行完毕");
        expect(await textOf(".outputs > :not(.output)")).toBe("");
        await until(".chart.waiting").toBe("");
        expect(await textOf(".chart:not(.drawn)")).toBe("");
        expect(findStaleOutputs(readNotebook(file), await notebook())).toEqual([]);
      },
    );

    test("lesson 12 reads a file that the student picks", async () => {
      await open(ownData);
      const lines = readFileSync("data/synthetic-reviews.csv", "utf8").split("\n");
      writeFileSync(desk.path("我的.csv"), lines.slice(0, 1 + 317).join("\n"));
      await driver.setFile("input[type=file]", desk.path("我的.csv"));
      await until(".has-fields .code").toContain('"我的.csv"');
      expect(await runAll()).toBe("运行完毕");
      expect(await textOf(".output")).toContain("317 行");
    });

    test("an endless loop stops, an edit outlives a reload, and an error has its line and hint", async () => {
      await open("faults");
      await press("运行全部");
      await until(".stdout").toBe("1");
      await press("停止");
      expect(await textOf("[role=status]")).toBe("已停止");
      await driver.evaluate(
        `Object.assign(document.querySelector(".field input"), { value: "2" }).dispatchEvent(new Event("input"))`,
      );
      await open("faults");
      // Some browsers take this visit for a reload, after which the page does not ask.
      if (await textOf(".whose")) await press("继续");
      expect(await runAll()).toMatch(/^出错ReferenceError[^]*console\.log[^]*第 3 行/);
    });

    test("an exercise is checked afresh, with a helper from another answer", async () => {
      await open("homework", "student");
      const answers = {
        double: "const double = (x) => twice(x);",
        share: "const twice = (x) => 2 * x, share = () => 0;",
      };
      writeNotebook(desk.path("work.ipynb"), answered(await notebook(), answers));
      // That download has replaced a function which the worker needs.
      await open("homework", "student");
      await driver.setFile(".homework input[type=file]", desk.path("work.ipynb"));
      await until("[role=alert]").toContain("已载入");
      await runAll();
      expect(await textOf(".homework-list span")).toMatch(/^通过 2\/2 项检查,通过 0\/1 项检查/);
    });

    test("no request reaches a server that the browser itself can reach", async () => {
      heard.length = 0;
      await open("requests");
      expect([await runAll(), await textOf(".outputs")]).toEqual(["运行完毕", "'all refused'"]);
      await driver.open(`${mockUrl}/control`);
      expect(heard.filter((url) => url !== "/favicon.ico")).toEqual(["/control"]);
    });
  });
}
