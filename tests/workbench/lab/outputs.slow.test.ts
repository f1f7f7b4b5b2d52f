import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { environmentWith } from "../../installs/tools";
import { succeed } from "../../support/commands";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { chooseFromMenu, openNotebook, startLab } from "../../support/lab";
import { temporaryFolder } from "../../support/notebooks";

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

/** JupyterLab looks for extensions here too, each time a page loads. */
const jupyterPath = temporaryFolder();

/** The output that holds the fold diagram, as the first release stored it. */
function releasedChart() {
  const lesson = execFileSync("git", ["show", "a4b29f1:notebooks/02-k-fold.ipynb"], { cwd: packageRoot });
  const outputs = JSON.parse(String(lesson)).cells.flatMap((cell) => cell.outputs ?? []);
  return outputs.find(({ data }) => data?.[PLOTLY_MIME]?.data[0].orientation === "h");
}

const PYTHON_CHART = `import json, plotly.graph_objects as go, plotly.io as pio
pio.renderers.default = "plotly_mimetype"
print(json.dumps(go.Figure(go.Bar(y=[3, 1, 2]), {"title": "From Python"})._repr_mimebundle_()))`;

describeInBrowser("outputs in JupyterLab", () => {
  let lab, browser, opened;

  beforeAll(async () => {
    vi.stubEnv("JUPYTER_PATH", jupyterPath);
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
    await page.keyboard.insertText('const TEST_SIZE = 0.2;\nclaim("留出三成以上", TEST_SIZE > 0.3);\n');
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
    const plot = await page.locator(".evalbook-figure .main-svg").first().elementHandle();
    await rail.click({ position: { x: (await rail.boundingBox()).width - 5, y: 10 }, force: true });
    const title = () => page.locator(".evalbook-figure-title").textContent();
    await expect.poll(title, PATIENT).toBe(`${MARKUP}2`);

    // The notebook, and so an export of it, opens at the same step.
    const saved = page.waitForResponse(
      (response) => response.request().method() === "PUT" && response.url().includes("/api/contents/"),
    );
    await chooseFromMenu(page, "File", "Save Notebook");
    await saved;
    const { cells } = JSON.parse(readFileSync(path.join(lab.dir, "notebooks/outputs.ipynb"), "utf8"));
    const { data, layout } = cells[2].outputs[0].data["application/vnd.plotly.v1+json"];
    expect(cells[2].outputs).toHaveLength(1);
    // Drawn anew, it would have slipped from under a dragging pointer.
    expect(await plot.evaluate((svg) => svg.isConnected)).toBe(true);
    expect([layout.sliders[0].active, data[0].visible, data[1].visible]).toEqual([1, false, true]);
    const label = await page.locator(".evalbook-figure").getAttribute("aria-label");
    expect(label).toBe(`${MARKUP}2。滑块“k”停在“2”，可选 1、2。`);
    expect(cells[2].outputs[0].data["text/plain"].join("")).toBe(label);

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

  describe("beside the extension of Python's plotly", () => {
    const extension = path.join(jupyterPath, "labextensions/jupyterlab-plotly");
    afterAll(() => rmSync(extension, { recursive: true, force: true }));

    /** Opens a notebook of the released chart, that chart with the picture that plotly's extension adds, and more. */
    async function openCharts(name, ...more) {
      const stored = releasedChart();
      const withPicture = { ...stored, data: { ...stored.data, "image/png": "iVBORw0KGgo=" } };
      const notebook = notebookOf("");
      notebook.cells[0].outputs = [stored, withPicture, ...more];
      writeFileSync(path.join(lab.dir, "notebooks", name), JSON.stringify(notebook));
      return open(name, 2000);
    }

    /** The size and colour of each bar in the nth output. */
    const barsOf = (page, nth) =>
      page
        .locator(".jp-OutputArea-output")
        .nth(nth)
        .locator(".bars .point path")
        .evaluateAll((bars) => bars.map((bar) => `${bar.getAttribute("d")} ${bar.style.fill}`));

    let alone;
    test("without it, a released chart and another maker's are both ours to draw", async () => {
      const data = { [PLOTLY_MIME]: { data: [{ type: "bar", y: [3, 1, 2] }], layout: {} } };
      const page = await openCharts("alone.ipynb", { output_type: "display_data", data, metadata: {} });
      await expect.poll(() => barsOf(page, 2), PATIENT).toHaveLength(3);
      expect(await page.locator(".evalbook-figure").count()).toBe(3);
      alone = await barsOf(page, 0);
      const bar = await page.locator(".bars .point path").first().boundingBox();
      expect(Math.min(bar.width, bar.height)).toBeGreaterThan(8);
    });

    test.each([5, 6, 7])("of version %i, each draws its own", { timeout: 600_000 }, async (version) => {
      const prefix = await environmentWith(`plotly-${version}`, `plotly=${version}`);
      rmSync(extension, { recursive: true, force: true });
      cpSync(path.join(prefix, "share/jupyter/labextensions/jupyterlab-plotly"), extension, {
        recursive: true,
      });
      const data = JSON.parse(await succeed([path.join(prefix, "bin/python"), "-c", PYTHON_CHART]));
      const page = await openCharts(`${version}.ipynb`, { output_type: "display_data", data, metadata: {} });

      await page.locator(".jp-RenderedPlotly .gtitle").getByText("From Python").waitFor();
      await expect.poll(() => barsOf(page, 2), PATIENT).toHaveLength(3);
      await expect.poll(() => barsOf(page, 0), PATIENT).toEqual(alone);
      await expect.poll(() => barsOf(page, 1), PATIENT).toEqual(alone);

      const widthOf = (chart) => async () =>
        Number(await page.locator(`${chart} .main-svg`).first().getAttribute("width"));
      const widths = [".evalbook-figure", ".jp-RenderedPlotly"].map(widthOf);
      const wide = await Promise.all(widths.map((width) => width()));
      await page.setViewportSize({ width: 900, height: 2000 });
      for (const [i, width] of widths.entries())
        await expect.poll(width, PATIENT).toBeLessThan(wide[i] - 100);
    });
  });
});
