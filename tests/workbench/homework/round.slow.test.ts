/** The whole round: export, answer in a handout and in JupyterLab, hand in, mark. */
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { zipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { formatNotebook } from "../../../lib/workbench/lesson/json";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { LivePage } from "../handout/live-page";
import { Desk, notebookOf, text } from "../handout/notebooks";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { start, succeed } from "../../support/commands";
import { chooseFromMenu, openNotebook, startLab } from "../../support/lab";
import { answered, DOUBLE, homeworkLesson, QUADRUPLE, SHARE } from "./lesson";

const EVALBOOK = [process.execPath, path.join(packageRoot, "lib/workbench/cli/bootstrap.mjs")];
/** The places of the three answers among the student's code cells. */
const [FIRST, SECOND, THIRD] = [4, 6, 8];

describeInBrowser("a round of homework", () => {
  const desk = new Desk();
  const [LESSON, COPY] = [desk.path("翻倍.ipynb"), desk.path("out/student/翻倍.ipynb")];
  let browser: Browser;
  beforeAll(async () => {
    writeNotebook(LESSON, homeworkLesson());
    await succeed([...EVALBOOK, "run", LESSON]);
    await desk.export([LESSON], { edition: "student" });
    await desk.export([LESSON], { edition: "student", format: "ipynb" });
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function openHandout() {
    const { page, pageErrors } = await openPage(browser);
    await page.goto(pathToFileURL(desk.path("out/student/翻倍.html")).href);
    const progress = () => page.locator(".homework-list span").allTextContents();
    async function load(file: string) {
      const chooser = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "载入笔记本" }).click();
      await (await chooser).setFiles(file);
      return page
        .getByRole("alert")
        .filter({ hasText: path.basename(file) })
        .textContent();
    }
    return { page, lesson: new LivePage(page), progress, load, pageErrors };
  }

  test("an untouched notebook says that it is unanswered, and runs to its end", async () => {
    const output = await succeed([...EVALBOOK, "run", COPY, "--out", desk.path("untouched.ipynb")]);
    expect(output).toContain("1 of 1 claims hold; 3 of 3 programming exercises are unanswered (未作答)");
    expect(desk.read("untouched.ipynb").match(/"未作答/g)).toHaveLength(3);
  });

  test("in a handout, checks wait for an answer, and an error in one stops nothing else", async () => {
    const { page, lesson, progress, pageErrors } = await openHandout();
    await lesson.runAll();
    expect(await page.locator(".toolbar-detail").textContent()).toBe(
      "1 条结论都成立。练习完成 0/4，4 题未作答。",
    );
    expect(await page.locator(".evalbook-waiting").allTextContents()).toEqual(
      Array(3).fill(expect.stringMatching(/^未作答/)),
    );

    await lesson.edit(FIRST, "function double(x: number) { return x + 1; }");
    expect((await progress())[0]).toBe("已作答，还没有检查");
    expect(await lesson.run(FIRST)).toBe("运行完毕");
    expect(await lesson.cell(FIRST + 1).innerText()).toMatch(/2 的两倍（未通过）\s*应当是 4，得到的是 3。/);

    await lesson.edit(FIRST, "function double(");
    await lesson.edit(SECOND, SHARE);
    expect([await lesson.run(FIRST), await lesson.run(SECOND)]).toEqual(["出错", "运行完毕"]);
    expect(await progress()).toEqual(["运行出错", "通过 1/1 项检查，还差文字回答", "未作答", "未作答"]);
    expect(await lesson.cell(FIRST + 1).innerText()).toContain("答题格出了错");
    expect(pageErrors).toEqual([]);
  });

  test("a quiz answers a click and a key, and prints as a plain question", async () => {
    const { page } = await openHandout();
    const reasons = () => page.locator(".evalbook-option > p:visible").allTextContents();
    expect(await reasons()).toEqual([]);
    await page.locator(".evalbook-option").getByText("三").click();
    expect(await reasons()).toEqual(["✗ 不对。那是加一。"]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    expect(await reasons()).toEqual(["✗ 不对。那是加一。", "✓ 对。二乘二。"]);
    await page.getByLabel("姓名").fill("张三");
    await page.pdf({ path: desk.path("printed.pdf") });
    const printed = execFileSync("pdftotext", ["-layout", desk.path("printed.pdf"), "-"], {
      encoding: "utf8",
    });
    expect(printed.normalize("NFKC")).toMatch(/二的两倍\?\s+A\. *三\s+B\. *四\s+姓名\s*张三/);
    expect(printed).not.toMatch(/那是加一|未作答|载入笔记本/);
  });

  test("a student answers in a handout, and carries on from its download on another machine", async () => {
    const first = await openHandout();
    await first.page.getByLabel("姓名").fill("=张三");
    await first.page.getByLabel("学号").fill("007");
    await first.page.getByLabel("练习 4 的文字回答").fill("<b>平方</b>\n第二行");
    await first.lesson.edit(FIRST, DOUBLE);
    await first.page.reload();
    await first.lesson.press("继续");
    writeWhole(desk.path("半份.ipynb"), (await first.lesson.saved("下载笔记本")).bytes);

    const { page, lesson, load, progress } = await openHandout();
    writeNotebook(desk.path("别的.ipynb"), notebookOf([text("# 别的课")]));
    writeWhole(desk.path("坏的.ipynb"), "{");
    expect(await load(desk.path("别的.ipynb"))).toContain("不是这一课的作业");
    expect(await load(desk.path("坏的.ipynb"))).toContain("已经损坏");
    expect(await load(desk.path("半份.ipynb"))).toContain("已载入");
    expect(await page.getByLabel("学号").inputValue()).toBe("007");
    expect(await lesson.sources()).toEqual(await first.lesson.sources());
    await lesson.edit(THIRD, QUADRUPLE);
    await lesson.runAll();
    expect(await progress()).toEqual(["通过 2/2 项检查", "未作答", "通过 1/1 项检查", "已作答"]);
    writeWhole(desk.path("作业/一班/张三.ipynb"), (await lesson.saved("下载笔记本")).bytes);
  });

  test("a student answers in JupyterLab, and a handout loads that notebook too", async () => {
    const lab = await startLab({ "翻倍.ipynb": COPY });
    try {
      const { page } = await openPage(browser, { viewport: { width: 1280, height: 2600 } });
      await openNotebook(page, lab.urlOf("翻倍.ipynb"));
      const reasons = page.locator(".evalbook-option > p:visible");
      await page.locator(".evalbook-option").getByText("三").click();
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await expect.poll(() => reasons.count()).toBe(2);

      async function type(holding: string, source: string) {
        await page.locator(".jp-Cell .cm-content").filter({ hasText: holding }).click();
        await page.keyboard.press("ControlOrMeta+a");
        await page.keyboard.insertText(source);
      }
      await type("姓名", "姓名: 李四\n学号：２０２６００００００１２");
      await type("function share", SHARE);
      await chooseFromMenu(page, "Run", "Run All Cells");
      await page.locator(".evalbook-holds", { hasText: "第 0 类" }).waitFor();
      await expect
        .poll(() => page.locator(".evalbook-waiting").allTextContents(), { timeout: 60_000 })
        .toEqual(Array(2).fill(expect.stringMatching(/^未作答/)));
      const saved = page.waitForResponse(
        (response) => response.request().method() === "PUT" && response.url().includes("/api/contents/"),
      );
      await chooseFromMenu(page, "File", "Save Notebook");
      await saved;
      writeWhole(desk.path("作业/李四.ipynb"), readFileSync(path.join(lab.dir, "notebooks/翻倍.ipynb")));
    } finally {
      await lab.stop();
    }
    const { page, lesson, load } = await openHandout();
    const given = await lesson.sources();
    await load(desk.path("作业/李四.ipynb"));
    expect([await page.getByLabel("姓名").inputValue(), await lesson.sources()]).toEqual([
      "李四",
      given.with(SECOND, SHARE),
    ]);
  });

  test("evalbook grade gives each file a row, follows a roster, and keeps what was edited", async () => {
    const copy = readNotebook(COPY);
    const rewritten = answered(copy, { student: "姓名：张三 学号：007", double: "const double = () => 4;" });
    rewritten.cells = rewritten.cells.filter(({ id }) => id !== "share");
    for (const cell of rewritten.cells)
      if (cell.source.includes("3 的两倍")) cell.source = 'claim("3 的两倍", true);';
    writeWhole(desk.path("作业/重交.ipynb"), `\uFEFF${formatNotebook(rewritten).replaceAll("\n", "\r\n")}`);
    writeWhole(desk.path("作业/坏的.ipynb"), formatNotebook(copy).slice(0, 500));
    writeWhole(desk.path("作业/别的.ipynb"), desk.read("别的.ipynb"));
    for (const name of [".ipynb_checkpoints/李四-checkpoint.ipynb", "王五.zip"])
      writeWhole(desk.path(`作业/${name}`), "");
    const contents = () =>
      readdirSync(desk.path("作业"), { recursive: true, withFileTypes: true }).map(
        (one) => one.isFile() && readFileSync(path.join(one.parentPath, one.name), "utf8"),
      );
    const before = contents();

    const grade = (...args: string[]) =>
      succeed([...EVALBOOK, "grade", "翻倍.ipynb", ...args], { cwd: desk.folder });
    expect(await grade("作业")).toContain("收到 7 个文件：批改了 3 份，3 个无法批改，1 个不是作业。");
    expect(desk.read("作业-成绩.csv")).toMatch(/^\uFEFF文件.*\r\n/);
    expect(parse(desk.read("作业-成绩.csv"), { bom: true })).toEqual([
      [
        "文件",
        "姓名",
        "学号",
        "练习 1（3 分）",
        "练习 2（2 分）",
        "练习 3（1 分）",
        "练习 4（人工批改）",
        "总分",
        "备注",
      ],
      ["别的.ipynb", "", "", "", "", "", "", "", "没有批改：不是这一课的作业（标题是“别的课”）"],
      ["坏的.ipynb", "", "", "", "", "", "", "", "没有批改：文件损坏，或者不是笔记本"],
      [
        "李四.ipynb",
        "李四",
        "\t202600000012",
        "0",
        "2",
        "0",
        "0",
        "2",
        "练习 1：未作答；练习 2：没有文字回答；练习 3：未作答；练习 4：没有文字回答",
      ],
      ["王五.zip", "王五", "", "", "", "", "", "", "没有批改：文件是空的"],
      [
        "一班/张三.ipynb",
        "\t=张三",
        "\t007",
        "3",
        "0",
        "1",
        "",
        "4",
        "总分未定：练习 4 待人工批改；学号重复，另见 重交.ipynb；练习 2：没有文字回答；练习 2：未作答",
      ],
      [
        "重交.ipynb",
        "张三",
        "\t007",
        "1",
        "0",
        "0",
        "0",
        "1",
        "学号重复，另见 一班/张三.ipynb；练习 2：没有文字回答；练习 2：找不到答题格；练习 3：未作答；练习 4：没有文字回答",
      ],
    ]);
    expect(contents()).toEqual(before);

    const { page } = await openPage(browser);
    await page.goto(pathToFileURL(desk.path("作业-成绩-汇总.html")).href);
    expect(await page.locator("tr", { hasText: "秘密的 7" }).locator("td").nth(1).textContent()).toBe("1");
    await page.getByRole("link", { name: "一班/张三.ipynb" }).click();
    const feedback = await page.locator("main").innerText();
    expect(feedback).toMatch(/4 \/ 6 分[^]*隐藏的检查 1[^]*<b>平方<\/b>\n第二行/);
    expect(feedback).not.toMatch(/秘密|参考答案|labels\.filter|重交/);

    appendFileSync(desk.path("作业-成绩-反馈/202600000012-李四.html"), "评语");
    const left = {
      "a.ipynb": readFileSync(desk.path("作业/一班/张三.ipynb")),
      b: readFileSync(desk.path("别的.ipynb")),
    };
    writeWhole(desk.path("作业.zip"), zipSync(left));
    writeWhole(desk.path("名单.csv"), "学号,姓名\n202600000012,李四\n007,张三\n");
    const kept = /kept as (.*)/.exec(await grade("作业.zip", "--roster", "名单.csv"))![1];
    expect(desk.read(kept).endsWith("评语")).toBe(true);
    expect(
      readdirSync(desk.path("作业-成绩-反馈"))
        .filter((name) => name.endsWith(".html"))
        .sort(),
    ).toEqual(["007-张三.html"]);
    expect(parse(desk.read("作业-成绩.csv"), { bom: true, columns: true })).toMatchObject([
      { 文件: "", 姓名: "李四", 总分: "", 备注: expect.stringMatching(/^未交/) },
      { 文件: "a.ipynb", 姓名: "张三", 总分: "4" },
      { 文件: "b", 总分: "" },
    ]);

    appendFileSync(desk.path("作业-成绩.csv"), "手写的一行\r\n");
    expect(await grade("作业.zip")).toContain("作业-成绩.csv has been edited");
    expect([
      desk.read("作业-成绩.csv").endsWith("手写的一行\r\n"),
      existsSync(desk.path("作业-成绩-2.csv")),
    ]).toEqual([true, true]);
  });

  test.each([
    [["out/student/翻倍.ipynb", "作业"], "is a student's copy"],
    [["别的.ipynb", "作业"], "has nothing to mark"],
    [["翻倍.ipynb", "没有"], "找不到 没有"],
    [["翻倍.ipynb", "作业", "--out", "作业/李四.ipynb"], "ends in .csv"],
  ])("evalbook grade %j is refused", async (args, message) => {
    const { code, output } = await start([...EVALBOOK, "grade", ...args], { cwd: desk.folder }).ended;
    expect([code, output]).toEqual([1, expect.stringContaining(message)]);
  });
});
