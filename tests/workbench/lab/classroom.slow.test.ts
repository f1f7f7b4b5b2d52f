import { readFileSync } from "node:fs";
import path from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import type { Cell } from "../../../lib/workbench/lesson/notebook";
import { describeInBrowser, launchBrowser, openPage, type WatchedPage } from "../../support/browser";
import { chooseFromMenu, type Lab, openNotebook, startLab } from "../../support/lab";
import { codeCell, notebookOf } from "../../support/notebooks";

const PATIENT = { timeout: 90_000 };
const text = (source: string, ...tags: string[]): Cell => ({
  cell_type: "markdown",
  source,
  metadata: { tags },
});
const answer = (word: string) =>
  codeCell(`console.log("新的${word}"); // 源码`, {
    metadata: { tags: ["figure", "veiled"] },
    outputs: [{ output_type: "stream", name: "stdout", text: `存下的${word}` }],
  });

describeInBrowser("teaching in JupyterLab", () => {
  let lab: Lab;
  let browser: Browser;
  let opened: WatchedPage;
  let page: Page;

  beforeAll(async () => {
    lab = await startLab({
      "guess.ipynb": notebookOf(
        text("第一问"),
        answer("甲"),
        text("正文里的甲", "veiled"),
        text("第二问"),
        answer("乙"),
        text("```python\nprint(42)\n```", "python"),
        text("给教师的话", "teacher"),
      ),
      "next.ipynb": notebookOf(text("下一课"), text("参考的解法", "参考解答")),
      "late.ipynb": notebookOf(
        `import { barChart, plot } from "../lib";${"\n//".repeat(20)}
         plot(barChart({ title: "迟到的图", categories: ["甲"], series: [{ y: [1] }] }));`,
        text("很长的正文。\n\n".repeat(40)),
      ),
      "endless.ipynb": notebookOf("for (let i = 0; ; i++) console.log(`第 ${i} 行`);"),
    });
    browser = await launchBrowser();
  });
  beforeEach(async () => {
    opened = await openPage(browser, { viewport: { width: 1280, height: 720 } });
    page = opened.page;
  });
  afterEach(async () => {
    await page.context().close();
    expect(opened.pageErrors).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await lab?.stop();
  });

  const cell = (index: number) => page.locator(".jp-Notebook:visible .jp-Cell").nth(index);
  const inSight = () => page.locator(".jp-Notebook:visible").innerText();
  const codeHeight = (index: number) =>
    cell(index)
      .locator(".jp-Cell-inputWrapper")
      .evaluate((input) => input.clientHeight);

  test("an answer is veiled until run or clicked, and folded code opens with a click or Enter", async () => {
    await openNotebook(page, lab.urlOf("guess.ipynb"));
    await cell(0).locator(".jp-RenderedMarkdown").click();
    expect(await inSight()).not.toMatch(/甲|乙/);
    await page.keyboard.press("Shift+Enter");
    await expect.poll(() => cell(1).getAttribute("class"), PATIENT).toContain("jp-mod-active");
    expect(await inSight()).not.toMatch(/甲|乙/);
    await page.keyboard.press("Shift+Enter");
    await expect.poll(inSight, PATIENT).toContain("正文里的甲");
    expect(await inSight()).not.toContain("乙");
    await cell(4).click();
    expect(await inSight()).toContain("存下的乙");

    for (const index of [1, 5]) {
      expect(await codeHeight(index)).toBe(0);
      await cell(index).locator(".jp-CellHeader").click();
      expect(await codeHeight(index)).toBeGreaterThan(0);
      await cell(index).locator(".jp-CellHeader").click();
      expect(await codeHeight(index)).toBe(0);
    }
    await page.keyboard.press("ArrowUp");
    await expect.poll(() => cell(4).evaluate((node) => node === document.activeElement), PATIENT).toBe(true);
    await page.keyboard.press("Enter");
    await expect.poll(() => codeHeight(4), PATIENT).toBeGreaterThan(0);

    await page.getByText("隐藏备注和解答").click();
    expect(await inSight()).not.toMatch(/甲|乙|给教师的话/);
  });

  test("the projector setting holds after a reload and in the next lesson, until it is turned off", async () => {
    await openNotebook(page, lab.urlOf("guess.ipynb"));
    await page.getByText("隐藏备注和解答").click();
    await openNotebook(page, lab.urlOf("next.ipynb"));
    await expect.poll(inSight, PATIENT).toContain("下一课");
    expect(await inSight()).not.toContain("参考的解法");
    await page.locator(".evalbook-toggle:visible", { hasText: "显示备注和解答" }).click();
    await openNotebook(page, lab.urlOf("next.ipynb"));
    await expect.poll(inSight, PATIENT).toContain("参考的解法");
  });

  test("a chart that comes after Shift-Enter has moved on is brought into view", async () => {
    await openNotebook(page, lab.urlOf("late.ipynb"));
    await cell(0).locator(".cm-line").first().click();
    await page.keyboard.press("Shift+Enter");
    await page.locator(".evalbook-figure .bars").waitFor({ state: "attached" });
    const outOfView = () =>
      page.locator(".evalbook-figure").evaluate((figure) => {
        const [own, view] = [figure, figure.closest(".jp-Notebook")!].map((one) =>
          one.getBoundingClientRect(),
        );
        return Math.max(0, view.top - own.top, own.bottom - view.bottom);
      });
    await expect.poll(outOfView, PATIENT).toBeLessThan(2);
  });

  test("endless output is cut, and only its beginning is saved", async () => {
    await openNotebook(page, lab.urlOf("endless.ipynb"));
    await chooseFromMenu(page, "Run", "Run All Cells");
    await page.getByText("输出太多").waitFor();
    await chooseFromMenu(page, "Kernel", "Interrupt Kernel");
    await page.locator(".jp-OutputArea").getByText("Interrupted").waitFor();
    await chooseFromMenu(page, "File", "Save Notebook");
    const saved = () => readFileSync(path.join(lab.dir, "notebooks/endless.ipynb"), "utf8");
    await expect.poll(saved, PATIENT).toContain("Interrupted");
    expect(saved().match(/第 \d+ 行/g)).toHaveLength(20);
  });
});
