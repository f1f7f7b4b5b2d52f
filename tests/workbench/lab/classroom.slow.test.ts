import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Browser, Locator, Page } from "playwright-core";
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

const tagged = (source: string, ...tags: string[]) => codeCell(source, { metadata: { tags } });
const PROSE = text("很长的正文。\n\n".repeat(30));

const RERUN = notebookOf(
  'import { checkParameter, progress, range } from "../lib"; import { existsSync } from "node:fs";',
  tagged("const K = 10;", "parameters"),
  PROSE,
  tagged("checkParameter({ K }, { min: 2, max: 50 });", "figure"),
  'console.log("不变的结果");',
  PROSE,
  "console.log(`第一个结果是 ${K}`);",
  PROSE,
  "console.log(`第二个结果是 ${K}`);",
  text("先猜一猜"),
  tagged("if (K + 0 === 7) throw new Error('七不行');\nconsole.log(`谜底是 ${K}`);", "veiled"),
  text("正文里的谜底", "veiled"),
  PROSE,
  `for (const _ of progress(range(1e5), "等待")) {
     if (K + 0 !== 5 || existsSync("go")) break;
     await new Promise((resolve) => setTimeout(resolve, 20));
   }`,
  PROSE,
  codeCell('console.log("最后一格");', { execution_count: 1000 }),
);

const STARTER = "function double(x: number) { return 0; }";
const HOMEWORK = notebookOf(
  'import { checkAnswer, quiz } from "../lib";',
  tagged('quiz({ question: "几折？", options: ["三", "十"], answer: 1, why: ["少了", "正好"] });', "figure"),
  text("**练习 1**", "exercise"),
  tagged(STARTER, "exercise"),
  tagged("function double(x: number) { return 2 * x; }", "solution"),
  codeCell('await checkAnswer("两倍", () => double(3), { equals: 6 });', {
    metadata: { tags: ["check"] },
    outputs: [{ output_type: "stream", name: "stdout", text: "✓ 存下的" }],
  }),
  text("### 幻灯片上的话", "projected"),
  { ...text("讲课的提示"), metadata: { slideshow: { slide_type: "notes" } } },
);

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
      "rerun.ipynb": RERUN,
      "homework.ipynb": HOMEWORK,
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

  const isInView = (target: Locator) =>
    target.evaluate((node) => {
      const [own, view] = [node, node.closest(".jp-Notebook")!].map((one) => one.getBoundingClientRect());
      return own.height > 0 && own.top > view.top - 2 && own.bottom < view.bottom + 2;
    });
  const comesIntoView = (target: Locator) => expect.poll(() => isInView(target), PATIENT).toBe(true);
  const output = (words: string) => page.locator(".jp-OutputArea-output", { hasText: words });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const untilIdle = () =>
    expect.poll(() => page.locator(".jp-Notebook").textContent(), PATIENT).not.toContain("[*]");

  async function type(index: number, code: string): Promise<void> {
    await cell(index).locator(".cm-content").click();
    await page.keyboard.press("Control+A");
    await page.keyboard.insertText(code);
  }

  async function rerunWith(k: number): Promise<void> {
    await type(1, `const K = ${k};`);
    await chooseFromMenu(page, "Run", "Run Selected Cell and All Below");
  }

  test("a rerun from the parameters uncovers no answer, and shows its result, its progress and its error", async () => {
    await openNotebook(page, lab.urlOf("rerun.ipynb"));
    const count = cell(15).locator(".jp-InputPrompt");
    expect(await count.evaluate((node) => [node.textContent, node.scrollWidth - node.clientWidth])).toEqual([
      "[1000]:",
      0,
    ]);
    await chooseFromMenu(page, "Run", "Run All Cells");
    await output("最后一格").waitFor();

    await rerunWith(5);
    await comesIntoView(page.locator(".evalbook-progress"));
    await comesIntoView(output("第一个结果是 5"));
    writeFileSync(path.join(lab.dir, "notebooks/go"), "");
    await untilIdle();
    expect(await isInView(output("第一个结果是 5"))).toBe(true);
    expect(await inSight()).not.toContain("谜底");

    await cell(8).locator(".cm-content").click();
    await page.keyboard.press("Control+Enter");
    await rerunWith(6);
    await comesIntoView(output("第二个结果是 6"));
    await untilIdle();

    await rerunWith(100);
    await comesIntoView(output("参数有误"));
    await untilIdle();
    await rerunWith(7);
    const cover = () => cell(10).evaluate((node) => getComputedStyle(node, "::after").content);
    await expect.poll(cover, PATIENT).toContain("七不行");
    await comesIntoView(cell(10));
    expect(await inSight()).not.toContain("谜底");
  });

  test("with solutions hidden, the checks judge what is in the answer cell", async () => {
    await openNotebook(page, lab.urlOf("homework.ipynb"));
    const verdict = () => cell(5).locator(".jp-OutputArea").innerText();
    const runAll = async (expected: string) => {
      await chooseFromMenu(page, "Run", "Run All Cells");
      await expect.poll(verdict, PATIENT).toContain(expected);
    };
    const stepOn = async (code: string, expected: string) => {
      await type(3, code);
      for (const index of [4, 5, 6]) {
        await page.keyboard.press("Shift+Enter");
        await expect.poll(() => cell(index).getAttribute("class"), PATIENT).toContain("jp-mod-active");
        await untilIdle();
      }
      expect(await verdict()).toContain(expected);
    };
    await press("隐藏备注和解答");
    expect(await inSight()).not.toMatch(/✓|讲课的提示/);
    await runAll("未作答");
    await stepOn("function double(x: number) { return x + 2; }", "✗");
    await stepOn("function double(x: number) { return x + x; }", "✓");
    await stepOn("function double(x: number) { return x +; }", "答题格出了错");
    await type(3, "function double(x: number) { return x * x; }");
    await runAll("✗");

    await press("显示备注和解答");
    await runAll("✓");
    await press("隐藏备注和解答");
    await cell(5).locator(".cm-content").click();
    await page.keyboard.press("Control+Enter");
    await expect.poll(verdict, PATIENT).toContain("还没有检查");
    await stepOn("function duble(x: number) { return 2 * x; }", "✗");

    // The quiz's key stays folded, and one button covers all that was opened.
    await cell(1).locator(".evalbook-question").click();
    await page.keyboard.press("Enter");
    await cell(0).locator(".cm-content").click();
    await page.keyboard.press("Control+End");
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => cell(1).getAttribute("class"), PATIENT).toContain("jp-mod-active");
    expect(await codeHeight(1)).toBe(0);
    await cell(1).locator("summary").last().click();
    await cell(4).click();
    expect(await inSight()).toMatch(/正好[^]*2 \* x[^]*2 \* x/);
    await press("重新盖上");
    expect(await inSight()).not.toMatch(/正好|2 \* x[^]*2 \* x|讲课的提示/);
    const label = cell(6)
      .locator(".jp-CellHeader")
      .evaluate((node) => getComputedStyle(node, "::before").content);
    expect(await label).toContain("仅用于放映");
  });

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
