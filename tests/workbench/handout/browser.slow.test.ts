import { readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { setHost } from "../../../lib/core/host";
import { barChart, markdown, plot, slider, table } from "../../../lib/index";
import type { Output } from "../../../lib/workbench/lesson/notebook";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { chart, code, Desk, shown, text } from "./notebooks";
import { clippedOnPaper, FLAWLESS, inspect, openHandout, PHONE, waitForCharts } from "./pages";
import { secretIn, WITH_SECRETS } from "./secrets";

vi.mock("node:fs", { spy: true });

const HOSTILE = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(2)>", "$a$ <!--"];

/** What the library shows when `show` runs in a cell. */
function outputsOf(show: () => void): Output[] {
  const outputs: Output[] = [];
  const send = (bundle: Record<string, unknown>) => void outputs.push(shown(bundle));
  setHost({ send, progress() {}, signal: new AbortController().signal });
  show();
  setHost(undefined);
  return outputs;
}

function writeNotebooks(desk: Desk): void {
  const bars = (title: string, categories: string[]) =>
    barChart({ title, categories, series: [{ name: "数", y: categories.map((_, i) => i + 1) }] });
  const steps = [1, 2, 3, 4, 5, 6].map((k) => ({
    label: k,
    figure: bars(`第 ${k} 档`, [..."甲乙丙丁戊己"].slice(0, k)),
  }));
  desk.write(
    "slider.ipynb",
    text(`# 滑块\n\n[下文](#${"长".repeat(20)})\n\n## ${"长".repeat(20)}`),
    code(
      "plot(…)",
      outputsOf(() => plot(slider({ label: "k", steps }))),
    ),
  );

  const fromData = outputsOf(() => {
    table(HOSTILE.map((文本) => ({ 文本 })));
    plot(bars(HOSTILE[0], HOSTILE));
    void markdown`值是 ${HOSTILE.join("")}`;
  });
  desk.write(
    "data.ipynb",
    text("# 数据\n\n## module\n\n## exports"),
    code(JSON.stringify(HOSTILE), fromData),
  );

  const columns = (count: number) => [
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`列 ${i}`, 123456.5])),
  ];
  desk.write(
    "wide.ipynb",
    text(`# ${"long".repeat(30)}\n\n$$\\frac{${"x + ".repeat(35)}x}{2}$$\n\n$${"x + ".repeat(60)}x$`),
    code(`const a = "${"x".repeat(300)}";`, [
      { output_type: "stream", name: "stdout", text: "y".repeat(300) },
      ...outputsOf(() => [5, 12, 30].forEach((count) => table(columns(count)))),
    ]),
  );
  desk.write(
    "phone.ipynb",
    text(
      "| 名称 | 用法 |\n|-|-|\n| 交叉验证 | `crossValidate(decisionTree(), data, { cv: stratifiedKFold() })` |",
    ),
    code("let starter = 0;", [], "exercise"),
    code(
      "plot(…)",
      outputsOf(() => {
        const series = [91, 218].map((base) => ({
          name: `${base}`,
          y: [..."01234567"].map((i) => base + 3 * Number(i)),
        }));
        plot(barChart({ title: "十六根", categories: [..."甲乙丙丁戊己庚辛"], series }));
        table([{ ...columns(6)[0], 评论: "很长的评论".repeat(8) }]);
      }),
    ),
  );
  desk.write("many.ipynb", ...Array.from({ length: 30 }, (_, i) => code("plot(…)", [chart(`图 ${i}`)])));
}

describeInBrowser("a handout", () => {
  const desk = new Desk();
  let browser: Browser;
  const open = (name: string, options = {}) =>
    openHandout(browser, desk.path(`out/student/${name}.html`), options);
  beforeAll(async () => {
    writeNotebooks(desk);
    await desk.export(["slider.ipynb", "data.ipynb", "wide.ipynb", "many.ipynb", "phone.ipynb"], {
      edition: "student",
    });
    browser = await launchBrowser();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  test("has a slider that follows a finger, and keeps its place when the theme changes", async () => {
    const { page, faults } = await open("slider", PHONE);
    await waitForCharts(page);
    const rail = page.locator(".slider-rail-touch-rect");
    await rail.tap({ position: { x: (await rail.boundingBox())!.width - 5, y: 10 } });
    await page.getByText("第 6 档", { exact: true }).waitFor();

    const ink = () =>
      page
        .locator(".xtick text")
        .first()
        .evaluate((tick) => tick.style.fill);
    const light = await ink();
    await page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(ink, { timeout: 60_000 }).not.toBe(light);
    expect(await page.locator(".chart-screen .barlayer .point").count()).toBe(6);
    expect(faults).toEqual([]);

    // Printed from a dark screen, it has light charts, and steps of the slider side by side.
    await page.pdf();
    await page.emulateMedia({ media: "print" });
    expect(await page.locator(".panel-label:visible").allTextContents()).toEqual([
      "k：1",
      "k：3",
      "k：4",
      "k：6",
    ]);
    expect(
      await page
        .locator(".panel .xtick text")
        .first()
        .evaluate((tick) => tick.style.fill),
    ).toBe(light);
  });

  test("shows text from data as text", async () => {
    const { page, faults } = await open("data");
    expect(await inspect(page)).toMatchObject({ charts: 1, formulas: 0 });
    expect(await page.locator("td").allTextContents()).toEqual(HOSTILE);
    expect(await page.locator(".xtick text").allTextContents()).toEqual(HOSTILE);
    expect(await page.locator(".evalbook-figure-title").textContent()).toBe(HOSTILE[0]);
    expect(await page.getByText("值是", { exact: false }).textContent()).toBe(`值是 ${HOSTILE.join("")}`);
    expect(faults).toEqual([]);
  });

  test("gives its charts in words and still folds its code where scripts are off", async () => {
    const { page } = await open("slider", { javaScriptEnabled: false });
    expect(await page.locator(".chart-text").innerText()).toContain("第 1 档");
    expect((await page.locator(".chart-text").boundingBox())!.width).toBeGreaterThan(300);
    await page.locator(".source summary").click();
    expect(await page.locator("pre.code").isVisible()).toBe(false);
  });

  test("draws its charts in a browser that lacks recent functions", async () => {
    const { page, pageErrors } = await openPage(browser);
    await page.addInitScript(
      "delete Object.hasOwn; delete Array.prototype.at; delete String.prototype.replaceAll; " +
        "delete window.ResizeObserver; delete window.structuredClone;",
    );
    await page.goto(`file://${desk.path("out/student/slider.html")}`);
    await page.locator(".chart.drawn .barlayer .point").waitFor();
    expect(pageErrors).toEqual([]);
  });

  test("keeps what is too wide within a phone's screen and within A4", async () => {
    const { page } = await open("wide", PHONE);
    expect(await inspect(page)).toMatchObject({ ...FLAWLESS, formulas: 2 });
    const scrolls = (tables: Element[]) => tables.map((one) => one.scrollWidth > one.clientWidth);
    expect(await page.locator(".evalbook-table").evaluateAll(scrolls)).toEqual([false, true, true]);
    expect(await clippedOnPaper(page)).toEqual([]);
    // The widest table is printed in parts, each with its first column, and no number is broken.
    const widest = page.locator(".evalbook-table").last();
    const heads = await widest.locator("th:visible").allTextContents();
    expect(heads.filter((head) => head !== "列 0")).toEqual(
      Array.from({ length: 29 }, (_, i) => `列 ${i + 1}`),
    );
    expect(heads.length).toBeGreaterThan(30);
    expect((await widest.locator("td:visible").last().boundingBox())!.height).toBeLessThan(30);
  });

  test("on a phone labels every bar, wraps code in a table, and lets no unseen text make a row tall", async () => {
    const { page } = await open("phone", PHONE);
    await waitForCharts(page);
    const widths = await page
      .locator(".chart-screen .bartext")
      .evaluateAll((values) => values.map((value) => value.getBoundingClientRect().width));
    expect(widths.filter((width) => width > 8)).toHaveLength(16);
    expect(await page.locator(".written").evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
    expect((await page.locator("td").last().boundingBox())!.height).toBeLessThan(60);
  });

  test("prints an exercise's starter although the code is folded", async () => {
    const { page } = await open("phone");
    await page.getByRole("button", { name: "收起代码" }).click();
    await clippedOnPaper(page);
    expect(await page.locator("pre.code:visible").allTextContents()).toEqual(["let starter = 0;\n"]);
  });

  test("folds and unfolds all its code with one button", async () => {
    const { page } = await open("wide", PHONE);
    await page.getByRole("button", { name: "收起代码" }).click();
    expect(await page.locator("pre.code").isVisible()).toBe(false);
    await page.getByRole("button", { name: "展开代码" }).click();
    expect(await page.locator("pre.code").isVisible()).toBe(true);
  });

  test("draws the charts in sight before the others", async () => {
    const { page } = await open("many", PHONE);
    const drawnBefore = await page.evaluate(async () => {
      const count = () => document.querySelectorAll(".chart.drawn").length;
      const atStart = count();
      scrollTo(0, document.body.scrollHeight);
      const last = [...document.querySelectorAll(".chart")].at(-1)!;
      while (!last.matches(".drawn")) await new Promise((next) => setTimeout(next, 10));
      return count() - atStart;
    });
    expect(drawnBefore).toBeLessThan(6);
  });

  test("is printed by --pdf on A4, with no path of this machine in it", async () => {
    await desk.export(["slider.ipynb"], { edition: "student", pdf: true });
    const pdf = readFileSync(desk.path("out/student/slider.pdf"), "latin1");
    expect(pdf).toMatch(/^%PDF[^]*\/MediaBox \[0 0 59[45][.\d]* 84[12]/);
    expect(pdf).toContain("/Dest /target-0");
    expect(pdf).not.toMatch(/file:|\.html/);
    expect(desk.warnings).toEqual([]);
    await desk.export(["slider.ipynb"], { edition: "student" });
    expect(desk.warnings.join()).toMatch(/slider\.pdf is from an earlier export/);
  });

  test("has a PDF with nothing hidden, which replaces no annotated one unkept and no open one at all", async () => {
    const own = new Desk();
    own.write("a.ipynb", ...WITH_SECRETS);
    const [pdf, beside] = ["a.pdf", "a.new.pdf"].map((name) => own.path(`out/student/${name}`));
    const print = () => own.export(["a.ipynb"], { edition: "student", pdf: true, static: true });
    await print();
    expect([readFileSync(pdf).includes("PUBLIC"), secretIn(readFileSync(pdf))]).toEqual([true, undefined]);

    writeFileSync(pdf, "批注");
    const real = await vi.importActual<typeof import("node:fs")>("node:fs");
    vi.mocked(renameSync).mockImplementation((from, to) => {
      if (String(to).endsWith("a.pdf")) throw Object.assign(new Error("As on Windows"), { code: "EBUSY" });
      real.renameSync(from, to);
    });
    expect(await print().finally(() => vi.mocked(renameSync).mockReset())).toContain(beside);
    expect([own.read(pdf), own.read(beside).slice(0, 4)]).toEqual(["批注", "%PDF"]);
    expect(own.warnings.at(-1)).toMatch(/a\.pdf is open in another program/);

    await print();
    expect(own.read(/kept as (.*)/.exec(own.warnings.at(-1)!)![1])).toBe("批注");
  });
});
