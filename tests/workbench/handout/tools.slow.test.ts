/** What a student does in the two tools, as they are exported. */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { createRandom, range } from "../../../lib/index";
import { listTools } from "../../../lib/workbench/system/course";
import { workbook } from "../../own-data/read/table-files";
import { describeInBrowser, launchBrowser } from "../../support/browser";
import { Desk } from "./notebooks";
import { TO_FLOOR } from "../floor/compat";
import { openHandout, PHONE } from "./pages";

class Tool {
  constructor(readonly page: Page) {}

  async settle(): Promise<void> {
    await this.page.waitForSelector(".tool:not([data-state=busy])");
  }

  field(key: string) {
    return this.page.locator(`[data-key="${key}"]`);
  }

  async give(key: string, ...files: string[]): Promise<void> {
    await this.field(key).locator("[type=file]").setInputFiles(files);
    await this.settle();
  }

  async pick(key: string, label: string): Promise<void> {
    await this.field(key).locator("select").selectOption({ label });
    await this.settle();
  }

  picked(key: string): Promise<string> {
    return this.field(key).locator("option:checked").innerText();
  }

  async press(name: string | RegExp, within = this.page.locator(".tool")): Promise<void> {
    await within.getByRole("button", { name }).click();
    await this.settle();
  }

  question(text: string | RegExp) {
    return this.page.locator(".tool-question", { has: this.page.locator("legend", { hasText: text }) });
  }

  get result() {
    return this.page.locator(".tool-report-block");
  }

  sidewaysScroll(): Promise<number> {
    return this.page.evaluate(
      () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    );
  }
}

describeInBrowser("the tools' pages", () => {
  const desk = new Desk();
  let browser: Browser;
  const save = (name: string, content: string | Uint8Array) => (
    writeFileSync(desk.path(name), content),
    desk.path(name)
  );
  const csv = (rows: unknown[][]) => rows.map((row) => row.join(",")).join("\n");

  async function open(name: string) {
    const { page, faults } = await openHandout(browser, desk.path(`out/student/${name}.html`), {
      ...PHONE,
      initScript: TO_FLOOR,
    });
    const tool = new Tool(page);
    await tool.settle();
    return { page, faults, tool };
  }

  /** Saves the report, and reads it as its recipient would. */
  async function download({ page }: Tool) {
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "下载报告" }).click(),
    ]);
    await saved.saveAs(desk.path("report.html"));
    const reader = await page.context().newPage();
    await reader.goto(pathToFileURL(desk.path("report.html")).href);
    const pdf = (await reader.pdf({ preferCSSPageSize: true })).toString("latin1");
    const source = readFileSync(desk.path("report.html"), "utf8");
    expect(source).not.toMatch(/<script|<button|<input/);
    expect(pdf.match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(3);
    expect(await reader.locator(".chart svg").first().isVisible()).toBe(true);
    const text = await reader.locator("body").innerText();
    await reader.close();
    return { name: saved.suggestedFilename(), source, text };
  }

  /** 回访 is filled in after the outcome, and one price is a word. Every row has marks that no summary would show. */
  function customers(): (string | number)[][] {
    const random = createRandom(1);
    const rows = range(300).map((i) => {
      const months = Math.floor(60 * random.random());
      const hasLeft = months + 30 * random.random() < 45;
      const price = i === 7 ? "面议" : Number(`${20 + Math.floor(80 * random.random())}.7319`);
      return [`机密${i}号`, months, price, hasLeft ? "已挽留" : "无", hasLeft ? "流失" : "留存"];
    });
    return [["姓名", "在网月数", "月费", "回访", "状态"], ...rows, ...rows.slice(20, 40)];
  }

  beforeAll(async () => {
    await desk.export(listTools(), { edition: "student" });
    browser = await launchBrowser();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  test("are exported with no warning, under 6 MB, and listed in the index", () => {
    expect(desk.warnings).toEqual([]);
    for (const name of ["check-data", "check-results"]) {
      expect(statSync(desk.path(`out/student/${name}.html`)).size).toBeLessThan(6_000_000);
      expect(desk.read("out/student/index.html")).toContain(`href="${name}.html"`);
    }
  });

  test("检查数据 leads from a workbook to a report with no row, and forgets it for another file", async () => {
    const { page, faults, tool } = await open("check-data");
    expect(await page.locator("main").innerText()).not.toMatch(/ANSWERS|import|下载报告/);
    await tool.press("看示例");
    expect((await download(tool)).text).toMatch(/你的选择和回答[^]*客服回访.*\s还不知道[^]*\s新的：/);
    const rows = customers();
    await tool.give("file", save("客户.xlsx", workbook({ 2022: rows.slice(0, 5), 2023: rows })));
    await tool.pick("tableSheet", "2023");
    expect(await page.locator(".tool").innerText()).toContain("320 行、5 列");
    expect(await tool.question("月费").innerText()).toContain("面议");
    await tool.press(/缺失/, tool.question("月费"));

    await tool.press("开始检查");
    expect(await page.getByRole("alert").innerText()).toContain("要预测哪一列");
    await tool.pick("label", "状态");
    expect(await tool.result.count()).toBe(0);
    await tool.press("开始检查");
    expect(await tool.result.innerText()).toContain("暂不下结论");
    await tool.question("回访").getByRole("button").last().click();
    expect(await tool.result.count()).toBe(0);
    await tool.settle();
    expect(await tool.result.innerText()).toContain("模型好于基线");
    expect(await tool.sidewaysScroll()).toBe(0);

    const report = await download(tool);
    expect(report.name).toBe("检查数据报告_客户.html");
    expect(report.text).toMatch(
      /^[^]{0,60}结论：模型好于基线[^]*你的选择和回答[^]*2023[^]*当作缺失值[^]*状态[^]*回访/,
    );
    expect(await page.locator(".tool").textContent()).toMatch(/机密\d+号/);
    expect(report.source).not.toMatch(/机密|面议|\d\.7319\b/);

    // A role changes what the questions were about.
    await tool.pick("label", "在网月数");
    expect([await tool.result.count(), await tool.question("回访").count()]).toEqual([0, 0]);

    await tool.give("file", save("客户.csv", csv(rows)));
    expect(await tool.picked("label")).toBe("请选择");
    expect(await page.locator("[aria-pressed=true]").count()).toBe(0);
    await page.reload();
    await tool.settle();
    expect(await page.locator("main").innerText()).not.toMatch(/客户|状态/);
    expect([faults, await page.evaluate(() => localStorage.length)]).toEqual([[], 0]);
  });

  test("a file that cannot be read is refused in Chinese, and 300 columns are picked by keyboard", async () => {
    const { page, faults, tool } = await open("check-data");
    await tool.give("file", save("旧.xls", Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex")));
    expect(await page.getByRole("alert").innerText()).toMatch(/另存为/);

    const names = range(300).map((j) => `很长很长的一道问卷题目的第${j}项`);
    await tool.give(
      "file",
      save("宽.csv", csv([names, ...range(5).map((i) => names.map((_, j) => i * j + i))])),
    );
    await tool.field("label").getByRole("searchbox").focus();
    await page.keyboard.insertText("第287");
    for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
    await tool.settle();
    expect(await tool.picked("label")).toBe(names[287]);

    await tool.field("ignore").getByRole("searchbox").focus();
    for (const key of ["Tab", "Tab", "Tab", "Space", "ArrowDown", "ArrowDown", "Space"])
      await page.keyboard.press(key);
    await tool.settle();
    expect(await tool.field("ignore").innerText()).toContain(`已选 2 项：${names[0]}、${names[2]}`);
    await page.keyboard.press("Tab");
    expect(await page.locator(":focus").innerText()).toBe("开始检查");
    expect([faults, await tool.sidewaysScroll()]).toEqual([[], 0]);
  });

  test("评估结果 pairs two logs after asking which filter, and marks a report of the example", async () => {
    const { page, faults, tool } = await open("check-results");
    await tool.press("看示例");
    const example = await download(tool);
    expect([example.name, example.text.slice(0, 100)]).toEqual([
      expect.stringContaining("示例"),
      expect.stringContaining("不是你的数据"),
    ]);

    // Three models with scores make a row of tables that must be free to part between sides.
    const random = createRandom(2);
    const names = ["逻辑回归", "决策树", "贝叶斯"];
    const rows = range(360).map((i) => {
      const scores = names.map(() => 0.3 * (i % 2) + 0.7 * random.random());
      return [i % 2, ...scores.flatMap((score) => [Math.round(score), score.toFixed(4)])];
    });
    await tool.give(
      "files",
      save("三.csv", csv([["真实", ...names.flatMap((name) => [name, `${name}得分`])], ...rows])),
    );
    await tool.pick("truth", "真实");
    for (const name of names) {
      await tool.field("models").getByLabel(name, { exact: true }).check();
      await tool.pick(`scores ${name}`, `${name}得分`);
    }
    await tool.press("开始评估");
    expect((await download(tool)).text).toMatch(/校准曲线[^]*按哪个指标下结论？\s默认/);
    await tool.press("移除", tool.field("files"));

    // With the strict filter they get 50 and 33 of 60 right, and the second wins no question.
    const log = (name: string, right: number) => {
      const records = ["strict-match", "flexible-extract"].flatMap((filter) =>
        range(60).map((i) => ({
          doc_id: i,
          doc: { question: `机密${i}号题` },
          filter,
          exact_match: Number(filter !== "strict-match" || i < right),
        })),
      );
      return save(name, records.map((record) => JSON.stringify(record)).join("\n"));
    };
    await tool.give("files", log("a.jsonl", 50), log("b.jsonl", 33));
    expect(await page.locator(".tool").innerText()).not.toMatch(/示例|随机森林/);
    await tool.field("name1").getByRole("textbox").fill("<b>甲</b>");
    await page.keyboard.press("Enter");
    await tool.pick("value1", "exact_match");
    await tool.pick("truth", "没有：结果已经是对错或评分");
    await tool.press("开始评估");
    expect(await tool.result.count()).toBe(0);
    await tool.press(/strict-match/, tool.question("filter"));
    expect(await tool.sidewaysScroll()).toBe(0);

    const report = await download(tool);
    expect(report.name).toBe("评估结果报告_a.html");
    // The p-value is 2 / 2 ** 17.
    expect(report.text).toMatch(
      /^[^]{0,60}结论：.*<b>甲<\/b>[^]*83\.3%[^]*55\.0%[^]*0\.000015[^]*你的选择和回答[^]*strict-match/,
    );
    expect(report.source).not.toMatch(/机密/);

    await tool.press(/flexible-extract/, tool.question("filter"));
    expect(await tool.result.innerText()).not.toContain("83.3%");
    expect(faults).toEqual([]);
  });
});
