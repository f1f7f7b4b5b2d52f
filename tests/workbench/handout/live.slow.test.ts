/** What a student does in a live handout. */
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { type Cell, listOutputs } from "../../../lib/workbench/lesson/notebook";
import { executeNotebook } from "../../../lib/workbench/kernel/client/execute";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { workbook } from "../../own-data/read/table-files";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { LivePage } from "./live-page";
import { code, Desk, notebookOf, shown, text } from "./notebooks";
import { FLAWLESS, inspect, openHandout, PHONE, waitForCharts } from "./pages";

const LESSON = [
  text("# 第 3 课 试验"),
  code('import { barChart, claim, markdown, plot, slider } from "../lib";\nlet runs = 0;'),
  code('const K = 2; // 折数\nconst LANG: "en" | "zh" = "en";', [], "parameters"),
  code(
    'runs++;\nconst twice = 2 * K;\nmarkdown`两倍是 **${twice}**，语言是 ${LANG}`;\nclaim("不超过 10", twice <= 10);',
  ),
  code(
    'const bars = (k) => barChart({ title: `第 ${k} 档`, categories: ["甲"], series: [{ name: "数", y: [k * twice] }] });\n' +
      'plot(slider({ label: "k", steps: [1, 2, 3].map((k) => ({ label: k, figure: bars(k) })) }));',
  ),
  code("`跑了 ${runs} 次`"),
];
const stored = (value: string) => [shown({ "text/plain": value })];

describeInBrowser("a live handout", () => {
  const desk = new Desk();
  let browser: Browser;
  const urlOf = (name: string) => `file://${desk.path(`out/student/${name}.html`)}`;
  const publish = (name: string, ...cells: Cell[]) =>
    desk.export([desk.write(`${name}.ipynb`, ...cells)], { edition: "student", withData: true });

  async function open(name = "lesson", options = {}) {
    const { page, faults } = await openHandout(browser, desk.path(`out/student/${name}.html`), options);
    // The page asks before it discards or leaves anything.
    const asked: string[] = [];
    page.removeAllListeners("dialog");
    page.on("dialog", (dialog) => void (asked.push(dialog.type()), dialog.accept()));
    return { page, faults, asked, lesson: new LivePage(page) };
  }

  beforeAll(async () => {
    await desk.export([desk.write("lesson.ipynb", ...LESSON)], { edition: "student", run: true });
    browser = await launchBrowser();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  test("starts no worker for a reader, and recomputes everything from a changed field", async () => {
    const { page, lesson, faults } = await open("lesson", PHONE);
    await waitForCharts(page);
    expect([page.workers(), await page.locator(".cannot-run:visible").count()]).toEqual([[], 0]);
    const before = await lesson.outputs();
    const drawing = (await page.locator(".chart svg").first().elementHandle())!;
    const isKept = () => drawing.evaluate((svg) => svg.isConnected);
    await lesson.runAll();
    await waitForCharts(page);
    expect([await lesson.outputs(), await isKept()]).toEqual([before, true]);

    await lesson.field("K").fill("７");
    await lesson.field("LANG").selectOption("zh");
    expect(await lesson.outdated()).toEqual([false, false, true, true, true]);
    await lesson.runAll();
    expect(await lesson.outdated()).not.toContain(true);
    expect(await inspect(page)).toMatchObject({ ...FLAWLESS, charts: 1 });
    expect((await lesson.outputs()).join()).toMatch(/两倍是 14，语言是 zh[^]*✗[^]*图 3-1[^]*14[^]*跑了 1 次/);
    expect(await page.locator(".toolbar").innerText()).toContain("1 条结论中有 1 条不成立");
    // The drawing is kept, with the new value in it.
    expect([await isKept(), await page.locator(".bartext").allTextContents()]).toEqual([true, ["14"]]);

    await lesson.press("恢复原样");
    await waitForCharts(page);
    expect(await lesson.outputs()).toEqual(before);

    // A value that had no room comes back, and a kind of trace that the smaller plotly lacks is drawn.
    for (const [trace, marks, count] of [
      ['type: "bar", y: [1], text: ["长".repeat(99)], textposition: "outside"', ".bartext:visible", 0],
      ['type: "bar", y: [1], text: ["短"], textposition: "outside"', ".bartext:visible", 1],
      ['type: "pie", values: [1, 2]', ".slice", 2],
    ] as const) {
      await lesson.edit(3, `plot({ data: [{ ${trace} }] });`);
      await lesson.run(3);
      await waitForCharts(page);
      expect(await page.locator(`.chart.drawn ${marks}`).count()).toBe(count);
    }
    expect(faults).toEqual([]);
  });

  test("refuses to run with a field that holds no value", async () => {
    const { page, lesson } = await open();
    await lesson.field("K").fill("五");
    await lesson.field("K").press("Enter");
    expect([await lesson.outcome(), page.workers()]).toEqual(["出错", []]);
    expect(await lesson.cell(1).innerText()).toContain("请填一个数");
  });

  test("leads from an error that a parameter caused back to its field", async () => {
    writeWhole(desk.path("甲.csv"), "分数,班级\n1,一\n");
    writeWhole(
      desk.path("乙.xlsx"),
      workbook({
        表: [
          ["成绩", "学时"],
          [1, 30],
          [2, 40],
        ],
      }),
    );
    await publish(
      "blamed",
      code('const FILE = "甲.csv";\nconst N = 1;\nconst LABEL = "成绩";', [], "parameters"),
      code(
        'import { checkParameter, readTable, toDataset } from "evalbook";\ncheckParameter({ N }, { max: 5 });',
      ),
      code("toDataset(await readTable(FILE), { label: LABEL }).y"),
    );
    const { page, lesson } = await open("blamed");
    const complaints = () => page.locator(".field.wrong").allInnerTexts();
    await lesson.field("N").fill("6");
    expect(await lesson.run(2)).toBe("出错");
    expect(await complaints()).toEqual([expect.stringMatching(/^N\s+N 现在是 6，它应当是不大于 5/)]);
    await lesson.press("查看");
    expect(await lesson.field("N").evaluate((input) => input === document.activeElement)).toBe(true);

    await lesson.field("N").fill("5");
    expect(await lesson.run(2)).toBe("出错");
    expect(await complaints()).toEqual([
      expect.stringMatching(/^LABEL\s+表里没有“成绩”这一列。现有的列是“分数”、“班级”。$/),
    ]);
    await lesson.pick("FILE", desk.path("乙.xlsx"));
    await lesson.runAll();
    expect([await complaints(), (await lesson.outputs())[2]]).toEqual([[], "[ 1, 2 ]"]);
  });

  test("runs a cell after those above that have not run as they stand, and no others", async () => {
    const { page, lesson } = await open();
    await lesson.edit(4, "`${runs} 次，${twice}`");
    await page.keyboard.press("Shift+Enter");
    expect(await lesson.outcome()).toBe("运行完毕");
    await lesson.run(4);
    expect((await lesson.outputs())[4]).toBe("'1 次，4'");

    await lesson.edit(1, 'const K = 4, LANG = "en";');
    await lesson.press("完成", lesson.cell(1));
    expect(await lesson.cell(1).getByRole("textbox").count()).toBe(1);
    expect(await lesson.field("K").inputValue()).toBe("4");
    await lesson.run(2);
    expect(await lesson.outdated()).toEqual([false, false, false, true, true]);
    await lesson.run(4);
    expect((await lesson.outputs())[4]).toBe("'2 次，8'");
  });

  test("completes a library name with its doc comment, and imports it", async () => {
    const { page, lesson } = await open();
    await lesson.press("加一格", lesson.cell(4));
    await page.keyboard.type("loadIri");
    expect(await page.locator(".doc").innerText()).toMatch(/^loadIris\([^]*150/);
    await page.getByRole("option", { name: "loadIris" }).click();
    await page.keyboard.insertText("().X.length");
    await lesson.run(5);
    expect((await lesson.sources())[5]).toBe('import { loadIris } from "evalbook";\nloadIris().X.length');
    expect((await lesson.outputs())[5]).toBe("150");
  });

  test("stops at an error, marks its line, and leaves the cells below as they were", async () => {
    const { lesson } = await open();
    await lesson.edit(2, "const twice = 1;\nprint(twice)");
    await lesson.press("运行全部");
    expect(await lesson.outcome()).toBe("出错");
    expect(await lesson.cell(2).locator(".cm-line.at-fault").innerText()).toBe("print(twice)");
    expect((await lesson.outputs()).join()).toMatch(/console\.log[^]*第 2 行[^]*跑了 1 次/);
    expect(await lesson.outdated()).toEqual([false, false, false, true, true]);
  });

  test.each([
    ["an empty loop", 'console.log("开始"); for (;;);', "开始"],
    ["endless printing", 'for (;;) console.log("行");', "输出太多"],
    [
      "long work, which shows its progress",
      'import { progress, range } from "evalbook";\nfor (const _ of progress(range(1e5), "慢慢算")) for (const end = Date.now() + 20; Date.now() < end; );',
      "慢慢算",
    ],
  ])("stops %s, and runs again afterwards", async (_, source, sign) => {
    const { page, lesson } = await open();
    await lesson.edit(3, source);
    await lesson.press("运行", lesson.cell(3));
    await page.locator(".outputs, .evalbook-progress").getByText(sign).waitFor();
    expect(await page.getByRole("status").textContent()).toBe("正在运行");
    await lesson.press("停止");
    expect(await lesson.outcome()).toBe("已停止");
    await expect.poll(() => page.workers(), { timeout: 60_000 }).toEqual([]);
    await lesson.press("还原", lesson.cell(3));
    expect(await lesson.run(4)).toBe("运行完毕");
  });

  test("sanitises what a cell shows as the export does, and typesets its formulas", async () => {
    const { page, lesson, faults, asked } = await open();
    const html =
      '<b>粗</b><img src=x onerror=alert(1)><script>alert(2)</script><a href="javascript:alert(3)">链</a>';
    await lesson.edit(
      4,
      `markdown(${JSON.stringify(`${html} $\\mathcal{A}$`)}); console.log(${JSON.stringify(html)})`,
    );
    await lesson.run(4);
    const prose = lesson.cell(4).locator(".prose");
    expect(await prose.innerHTML()).toMatch(
      /^<p><b>粗<\/b><span class="missing-image">［图片：x］<\/span><a>链<\/a>/,
    );
    expect(await lesson.cell(4).locator(".stdout").innerText()).toBe(html);
    expect(await inspect(page)).toMatchObject({ ...FLAWLESS, formulas: 1 });
    expect([faults, asked]).toEqual([[], []]);
  });

  test("keeps edits, added cells and sliders over a reload, until 恢复原样 is confirmed", async () => {
    const { page, lesson, asked } = await open();
    await waitForCharts(page);
    const [sources, outputs] = [await lesson.sources(), await lesson.outputs()];
    const rail = page.locator(".slider-rail-touch-rect");
    await rail.click({ position: { x: (await rail.boundingBox())!.width - 5, y: 10 } });
    await page.getByText("第 3 档", { exact: true }).waitFor();
    await lesson.field("K").fill("3");
    await lesson.press("加一格", lesson.cell(2));
    await page.keyboard.insertText("twice + 100");
    const edited = await lesson.sources();

    await page.reload();
    expect([await lesson.field("K").inputValue(), await lesson.sources()]).toEqual(["3", edited]);
    expect(await lesson.outdated()).toEqual([false, false, true, false, true, true]);
    await page.getByText("第 3 档", { exact: true }).waitFor();
    await lesson.runAll();
    await page.getByText("第 3 档", { exact: true }).waitFor();
    expect([(await lesson.outputs())[3], asked]).toEqual(["106", []]);

    page.removeAllListeners("dialog");
    page.once("dialog", (dialog) => dialog.dismiss());
    await lesson.press("恢复原样");
    expect(await lesson.sources()).toEqual(edited);
    page.once("dialog", (dialog) => dialog.accept());
    await lesson.press("恢复原样");
    for (const again of [false, true]) {
      if (again) await page.reload();
      await waitForCharts(page);
      expect([await lesson.sources(), await lesson.outputs()]).toEqual([sources, outputs]);
      expect(await lesson.outdated()).not.toContain(true);
    }
  });

  test("keeps edits over a re-export in which cells changed, and says what needs a look", async () => {
    const write = (cells: Record<string, Cell>) => {
      const notebook = {
        ...notebookOf([]),
        cells: Object.entries(cells).map(([id, cell]) => ({ ...cell, id })),
      };
      writeNotebook(desk.path("again.ipynb"), notebook);
      return desk.export(["again.ipynb"], { edition: "student" });
    };
    await write({
      p: code("const K = 1;", [], "parameters"),
      a: code("'甲'"),
      b: code("'乙'"),
      c: code("'丙'"),
    });
    const { page, lesson } = await open("again");
    await lesson.field("K").fill("8");
    for (const index of [1, 2, 3]) await lesson.edit(index, `'我的 ${index}'`);

    await write({
      p: code("const K = 1, M = 2;", [], "parameters"),
      n: code("K * M"),
      a: code("'甲'"),
      b: code("'新的乙'"),
    });
    await page.reload();
    await lesson.field("M").fill("3");
    await page.reload();
    expect(await page.locator(".toolbar").innerText()).toContain("讲义更新过");
    expect(await page.locator(".cell-update:visible").textContent()).toContain("新的乙");
    expect(await page.locator(".leftover").innerText()).toContain("'我的 3'");
    await lesson.runAll();
    expect(await lesson.outputs()).toEqual(["", "24", "'我的 1'", "'我的 2'"]);
    expect((await lesson.notebook()).cells.at(-1)!.source).toContain("'我的 3'");
  });

  describe("loses nothing silently", () => {
    test("where the browser cannot store", async () => {
      const { page, lesson, asked } = await open();
      await page.addInitScript(
        'Object.defineProperty(window, "localStorage", { get() { throw new Error("no"); } })',
      );
      await page.reload();
      await lesson.field("K").pressSequentially("1");
      expect(await page.getByRole("alert").innerText()).toContain("无法保存");
      await lesson.runAll();
      await page.reload();
      expect(asked).toEqual(["beforeunload"]);
    });

    test("where two tabs disagree", async () => {
      const { page, lesson } = await open();
      const other = new LivePage(await page.context().newPage());
      await other.page.goto(urlOf("lesson"));
      await other.field("K").fill("3");
      await page.getByRole("alert").getByText("另一个标签页").waitFor();
      await lesson.field("K").fill("4");
      await other.page.reload();
      expect(await other.field("K").inputValue()).toBe("3");

      await lesson.press("用这边的");
      await other.press("用那边的");
      expect(await other.field("K").inputValue()).toBe("4");
      expect(await Promise.all([page, other.page].map((one) => one.getByRole("alert").count()))).toEqual([
        0, 0,
      ]);
    });

    test("where the stored edits are of a later version", async () => {
      const { page, lesson } = await open();
      await lesson.field("K").fill("3");
      const [key] = await page.evaluate(() => Object.keys(localStorage));
      const read = () => page.evaluate((key) => localStorage[key], key);
      const later = (await read()).replace('{"version":2,', '{"version":3,');
      await page.evaluate(([key, record]) => (localStorage[key] = record), [key, later]);
      await page.reload();
      await lesson.field("K").fill("4");
      expect(await page.getByRole("alert").innerText()).toContain("读不懂");
      expect(await read()).toBe(later);
    });
  });

  test("gives a notebook with the edits and outputs, which the kernel runs to the same outputs", async () => {
    const { lesson } = await open();
    await lesson.field("K").fill("4");
    expect(JSON.stringify(await lesson.notebook())).toMatch(/已过期.*两倍是 \*\*4/);
    await lesson.press("加一格", lesson.cell(2));
    await lesson.page.keyboard.insertText("console.log({ twice })");
    await lesson.runAll();
    const notebook = await lesson.notebook();
    expect(notebook.cells.map(({ id }) => id).join()).toMatch(/^id0,id1,id2,id3,added-\w+,id4,id5$/);
    expect(JSON.stringify(notebook)).toMatch(/两倍是 \*\*8.*\{ twice: 8 \}/);
    const rerun = await executeNotebook(notebook, { path: desk.path("elsewhere.ipynb") });
    expect(rerun.cells).toEqual(notebook.cells);
  });

  test("runs an instructor's module and data, keeps a Node cell's output, and reads the student's file", async () => {
    writeWhole(desk.path("data/成绩.csv"), "分数\n1\n2\n");
    writeWhole(desk.path("mine/成绩.csv"), "分数\n10\n20\n");
    writeWhole(
      desk.path("week/total.ts"),
      'import { sum } from "evalbook";\nexport const total = (xs: any): number => sum(xs);',
    );
    await publish(
      "week/own",
      code(
        'import { readTable } from "evalbook";\nimport { total } from "./total";\nimport os from "node:os";',
      ),
      code('const 数据 = "../data/成绩.csv";', [], "parameters"),
      code("os.type()", stored("存下的")),
      code('total((await readTable(数据)).column("分数").values)', stored("旧的")),
    );
    const { page, lesson, faults } = await open("own");
    await lesson.runAll();
    expect(await lesson.outputs()).toEqual(["", "", "存下的", "3"]);
    expect(await lesson.cell(2).innerText()).toContain("在浏览器里运行不了");

    await lesson.saved("下载笔记本");
    const zip = unzipSync((await lesson.saved("连同文件打包下载")).bytes);
    for (const [name, bytes] of Object.entries(zip)) writeWhole(desk.path(`unzipped/${name}`), bytes);
    const file = desk.path("unzipped/notebooks/own.ipynb");
    const rerun = await executeNotebook(readNotebook(file), { path: file });
    expect(listOutputs(rerun).at(-1)!.output).toMatchObject({ data: { "text/plain": "3" } });

    await lesson.pick("数据", desk.path("mine/成绩.csv"));
    await lesson.run(3);
    expect((await lesson.outputs())[3]).toBe("30");
    writeWhole(desk.path("mine/成绩.csv"), "分数\n10\n20\n30\n");
    await lesson.pick("数据", desk.path("mine/成绩.csv"));
    expect((await lesson.outdated())[3]).toBe(true);
    await lesson.run(3);
    expect((await lesson.outputs())[3]).toBe("60");
    await page.reload();
    expect(await lesson.cell(1).innerText()).toContain("要重新选择");
    expect(faults).toEqual([]);
  });

  test("asks its reader for a table that the export left out, under whatever name they have it", async () => {
    writeWhole(desk.path("data/病人.csv"), "年龄\n30\n");
    writeWhole(desk.path("mine/副本.csv"), "年龄\n41\n");
    const reading = 'import { readTable } from "evalbook";\n(await readTable("data/病人.csv")).values[0][0]';
    await desk.export([desk.write("asks.ipynb", code(reading))], { edition: "student" });
    const { page, lesson } = await open("asks");
    const notice = page.getByRole("alert");
    await lesson.press("知道了", notice);
    expect(await lesson.run(0)).toBe("出错");
    expect(await notice.innerText()).toContain("病人.csv 不在这份讲义里");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), lesson.press("选择文件", notice)]);
    await chooser.setFiles(desk.path("mine/副本.csv"));
    await notice.waitFor({ state: "detached" });
    await lesson.runAll();
    expect(await lesson.outputs()).toEqual(["41"]);
  });

  test("gives each lesson of the whole course a scope of its own, and one worker at a time", async () => {
    await publish("0a", code("const mine = 1;"), code("mine"));
    await publish("0b", code("typeof mine"));
    const { page } = await open("course");
    const [first, second] = [new LivePage(page, 0), new LivePage(page, 1)];
    await first.runAll();
    await second.runAll();
    await first.run(1);
    expect([await first.outputs(), await second.outputs()]).toEqual([["", "1"], ["'undefined'"]]);
    await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(1);
  });

  test.each([
    ["runs no script", undefined, /^在这里只能阅读.*iPhone.*网址/],
    ["is below the floor", "delete window.structuredClone", /^这个浏览器太旧/],
    ["starts no worker", "Worker = function () { throw new Error('no'); }", /^代码在这里没能启动/],
  ])("reads in full where the browser %s, and says what to do", async (_, lack, advice) => {
    const { page } = await openPage(browser, { javaScriptEnabled: lack !== undefined });
    if (lack) await page.addInitScript(lack);
    await page.goto(urlOf("lesson"));
    if (lack?.includes("throw")) await new LivePage(page).press("运行全部");
    else expect(await page.locator(".toolbar, .cell-tools, input, select, textarea").count()).toBe(0);
    expect(await page.locator(".cannot-run:visible, .notice").innerText()).toMatch(advice);
    expect(await page.locator("article").innerText()).toMatch(/两倍是 4[^]*跑了 1 次/);
  });

  test("prints as the static page does, and after a run prints what the student has", async () => {
    await desk.export(["lesson.ipynb"], {
      edition: "student",
      run: true,
      static: true,
      out: desk.path("static"),
    });
    const onPaper = async ({ page }) => {
      await page.evaluate("prepareForPaper()");
      await page.emulateMedia({ media: "print" });
      const printed = await page
        .locator("main")
        .evaluate((main) => ({ text: main.innerText, height: main.offsetHeight }));
      await page.emulateMedia({ media: "screen" });
      return printed;
    };
    const live = await open();
    expect(await onPaper(live)).toEqual(
      await onPaper(await openHandout(browser, desk.path("static/student/lesson.html"))),
    );
    await live.lesson.edit(1, 'const K = 21, LANG = "en";');
    await live.lesson.runAll();
    expect((await onPaper(live)).text).toMatch(/const K = 21[^]*两倍是 42[^]*k：3[^]*126/);
  });
});
