import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { describeInBrowser, launchBrowser, openPage } from "../support/browser";
import { chooseFromMenu, openNotebook, startLab } from "../support/lab";

const MARKUP = "<b>粗</b><img src=x onerror=alert(1)> $5和$10";
const PATIENT = { timeout: 60_000 };

const notebookOf = (...sources) => ({
  cells: sources.map((source, i) => ({
    cell_type: "code",
    id: `cell-${i}`,
    metadata: {},
    source,
    outputs: [],
    execution_count: null,
  })),
  metadata: {
    kernelspec: { name: "evalbook", display_name: "TypeScript (evalbook)", language: "typescript" },
  },
  nbformat: 4,
  nbformat_minor: 5,
});

describeInBrowser("outputs in JupyterLab", () => {
  let lab, browser, opened;

  beforeAll(async () => {
    lab = await startLab({
      "lesson.ipynb": path.join(packageRoot, "notebooks/01-hold-out.ipynb"),
      "outputs.ipynb": notebookOf(
        `import { barChart, markdown, plot, progress, range, slider, table } from "../lib";
         const text = ${JSON.stringify(MARKUP)};`,
        "table([{ [text]: text }]); markdown`${text}`;",
        `const bars = (k: number) => barChart({ title: text + k, categories: [text], series: [{ y: [k] }] });
         plot(slider({ label: "k", steps: [1, 2].map((k) => ({ label: k, figure: bars(k) })) }));`,
      ),
      "progress.ipynb": notebookOf(
        `import { progress, range } from "../lib";
         for (const _ of progress(range(1000), "重复实验")) await new Promise((done) => setTimeout(done, 100));`,
      ),
    });
    browser = await launchBrowser();
  });

  afterEach(async () => {
    await opened.page.context().close();
    expect(opened.outsideRequests).toEqual([]);
    expect(opened.pageErrors).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await lab?.stop();
  });

  async function open(name, height = 1200) {
    opened = await openPage(browser, { viewport: { width: 1280, height } });
    await openNotebook(opened.page, lab.urlOf(name));
    return opened.page;
  }

  test("an untrusted lesson shows its charts, and a changed parameter changes its table and chart", async () => {
    const page = await open("lesson.ipynb", 4000);
    const chart = page.locator(".evalbook-figure").first();
    const sizes = page.locator(".evalbook-table").first();
    const blocks = () =>
      chart.locator(".bars .point path").evaluateAll((paths) => paths.map((one) => one.getAttribute("d")));
    await expect.poll(blocks, PATIENT).not.toEqual([]);
    const before = await blocks();
    expect(await sizes.innerText()).toContain("(50, 4)");

    await page
      .locator('[data-evalbook-role="parameters"] .cm-line', { hasText: "TEST_SIZE" })
      .click({ clickCount: 3 });
    await page.keyboard.insertText("const TEST_SIZE = 0.2;\n");
    await chooseFromMenu(page, "Run", "Run All Cells");
    await sizes.getByText("(30, 4)").waitFor({ state: "attached" });
    await chart.getByText("120 朵用来训练").waitFor({ state: "attached" });
    await page
      .locator(".evalbook-fails")
      .getByText("在当前参数下不成立")
      .first()
      .waitFor({ state: "attached" });
    await chart.scrollIntoViewIfNeeded();
    await expect.poll(async () => (await blocks()).length, PATIENT).toBeGreaterThan(0);
    expect(await blocks()).not.toEqual(before);

    const note = page.locator('[data-evalbook-role="teacher"] .jp-RenderedMarkdown').first();
    await note.scrollIntoViewIfNeeded();
    await page.getByText("隐藏备注和解答").click();
    await note.waitFor({ state: "hidden" });
    await page.locator('[data-evalbook-role="teacher"]').first().click();
    await note.waitFor();
  });

  test("text stays text, and a chart follows its slider, the theme and the window", async () => {
    const page = await open("outputs.ipynb");
    await chooseFromMenu(page, "Run", "Run All Cells");
    const tick = page.locator(".xtick text");
    await tick.waitFor();
    for (const place of [
      ".evalbook-table th",
      ".evalbook-table td",
      ".jp-RenderedMarkdown p",
      ".xtick text",
    ]) {
      expect(await page.locator(place).textContent()).toBe(MARKUP);
    }
    expect(await page.locator(".jp-OutputArea :is(b, img, mjx-container)").count()).toBe(0);

    const rail = page.locator(".slider-rail-touch-rect");
    await rail.click({ position: { x: (await rail.boundingBox()).width - 5, y: 10 }, force: true });
    const title = () => page.locator(".evalbook-figure-title").textContent();
    await expect.poll(title, PATIENT).toBe(`${MARKUP}2`);

    const ink = async () => Number((await tick.evaluate((text) => text.style.fill)).match(/\d+/)[0]);
    expect(await ink()).toBeLessThan(80);
    await chooseFromMenu(page, "Settings", "Theme", "JupyterLab Dark");
    await expect.poll(ink, PATIENT).toBeGreaterThan(200);
    expect(await page.locator(".bartext").textContent()).toBe("2");

    // JupyterLab hides its shell for a moment when the theme changes, at times for less than a frame.
    await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
    await page.locator(".evalbook-figure").evaluate(async (figure) => {
      // Two frames report any resize, and a timer as long as the chart's own fires after it.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      await new Promise((settled) => setTimeout(settled, 100));
      figure.style.display = "none";
      document.body.dataset.jpThemeLight = "true";
      await Promise.resolve();
      figure.style.display = "";
    });
    await expect.poll(ink, PATIENT).toBeLessThan(80);

    const width = async () => Number(await page.locator(".main-svg").first().getAttribute("width"));
    const wide = await width();
    await page.setViewportSize({ width: 900, height: 1200 });
    await expect.poll(width, PATIENT).toBeLessThan(wide - 100);
  });

  test("long work shows one bar with the time left, which is never saved and goes when it stops", async () => {
    const page = await open("progress.ipynb");
    await chooseFromMenu(page, "Run", "Run All Cells");
    const bar = page.locator(".jp-Cell .evalbook-progress");
    await bar.getByText(/\d+%，还需约 \d+ (秒|分钟)/).waitFor();
    expect(await bar.innerText()).toContain("重复实验");

    await chooseFromMenu(page, "Kernel", "Interrupt Kernel");
    await bar.waitFor({ state: "detached" });
    await page.locator(".jp-OutputArea-output").waitFor();
    await chooseFromMenu(page, "File", "Save Notebook");
    const saved = () => JSON.parse(readFileSync(path.join(lab.dir, "notebooks/progress.ipynb"), "utf8"));
    await expect
      .poll(() => saved().cells[0].outputs.map((output) => output.output_type), PATIENT)
      .toEqual(["error"]);
  });
});
