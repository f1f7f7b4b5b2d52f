/** An instructor and two assistants mark a class by hand, and late work arrives. */
import { existsSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { grade } from "../../../lib/workbench/homework/grade/grade";
import { notebookFor } from "../../../lib/workbench/lesson/editions";
import { writeNotebook } from "../../../lib/workbench/lesson/files";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { code, Desk, notebookOf, text } from "../handout/notebooks";
import { answered, DOUBLE } from "./lesson";

const LESSON = notebookOf([
  text("# 翻倍"),
  code('import { checkAnswer, claim } from "../lib";'),
  text("**练习 1**　写出 `double`。", "exercise"),
  code("function double(x: number): number { return 0; }", [], "exercise"),
  code(DOUBLE, [], "solution"),
  code('claim("2 的两倍", double(2) === 4);', [], "check"),
  code(
    'await checkAnswer("777 的两倍", () => double(777), { equals: 1554, hint: "777 很大。" });',
    [],
    "check",
    "teacher",
  ),
  code('claim("888 的两倍", double(888) === 1776);', [], "check", "teacher"),
  text("**练习 2**　为什么？", "exercise", "points:5"),
  text("评分要点：说到 $x+x$。", "solution"),
]);
const THROWS =
  "function double(x) { if (x > 9) throw Object.assign(new Error(`${x}`), { name: `E${x}` }); return 4; }";
const MARKUP = "</script><img src=x onerror=alert(1)><b>加倍</b>";
const COPIED =
  "好比把一张纸对折以后再剪，剪一刀就得到两个一模一样的窗花，所以不管原来有多少，数出来总是正好多出一倍来。";

describeInBrowser("marking by hand", () => {
  const desk = new Desk();
  const errors: string[][] = [];
  let browser: Browser;
  let [first, second]: Page[] = [];

  function handIn(file: string, number: number, name: string, words: string, source = DOUBLE) {
    const copy = notebookFor(new Lesson(LESSON, ""), "student");
    const sources = { student: `姓名：${name}\n学号：${number}`, id3: source, "written-2": words };
    writeWhole(desk.path(file), JSON.stringify(answered(copy, sources)));
  }

  async function mark(folder: string, options = {}) {
    await grade(desk.path("翻倍.ipynb"), desk.path(folder), { timeout: 20, ...options }, () => {});
    const rows: Record<string, string>[] = parse(desk.read(`${folder}-成绩.csv`), {
      bom: true,
      columns: true,
    });
    return Object.fromEntries(
      rows.map((row) => [row.姓名, [row["练习 2（人工批改，5 分）"], row.总分, row.备注]]),
    );
  }

  const visit = (page: Page, folder: string) =>
    page.goto(pathToFileURL(desk.path(`${folder}-成绩-人工批改.html`)).href);
  const scoreOf = (page: Page, name: string) => page.getByLabel(new RegExp(`^${name} .*的分数`));
  const focused = (page: Page) => page.locator(":focus").getAttribute("aria-label");

  async function sit(page: Page, name: string, share = "1/1") {
    await page.getByLabel("我批改").selectOption(share);
    await page.getByLabel("批改人").fill(name);
    await page.keyboard.press("Enter");
  }

  async function newMarker() {
    const { page, pageErrors, outsideRequests } = await openPage(browser);
    errors.push(pageErrors, outsideRequests);
    return page;
  }

  async function download(page: Page) {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "下载批改" }).click(),
    ]);
    await file.saveAs(desk.path(file.suggestedFilename()));
    return desk.path(file.suggestedFilename());
  }

  beforeAll(async () => {
    writeNotebook(desk.path("翻倍.ipynb"), LESSON);
    handIn("一班/1.ipynb", 1, "赵", COPIED);
    handIn("一班/2.ipynb", 2, "钱", MARKUP, THROWS);
    handIn("一班/3.ipynb", 3, "孙", "");
    handIn("一班/4.ipynb", 4, "李", `${COPIED}对吧`);
    browser = await launchBrowser();
    [first, second] = [await newMarker(), await newMarker()];
  });
  afterAll(() => browser?.close());

  test("a 总分 that lacks a hand mark says so, and only the summary has hidden checks or similar answers", async () => {
    expect(await mark("一班")).toMatchObject({
      赵: ["", "3", "总分未定：练习 2 待人工批改"],
      钱: ["", "1", expect.stringContaining("检查时出错（隐藏的检查")],
      孙: ["0", "3", "练习 2：没有文字回答"],
    });
    const textOf = async (file: string) => {
      await first.goto(pathToFileURL(desk.path(file)).href);
      return (await first.locator("main").textContent())!;
    };
    const feedback = await textOf("一班-成绩-反馈/2-钱.html");
    expect(feedback).toMatch(/总分未定[^]*✓ 2 的两倍✗ 隐藏的检查 1[^]*✗ 隐藏的检查 2/);
    const others = [await textOf("一班-成绩-反馈/1-赵.html"), desk.read("一班-成绩.csv")];
    expect([feedback, ...others].join()).not.toMatch(/777|888|1554|评分要点|相似/);
    expect(await textOf("一班-成绩-汇总.html")).toMatch(/隐藏的检查 1：777[^]*E888[^]*第 1 组：赵 1、李 4/);
  });

  test("two assistants mark their shares from the keyboard, and a reload loses nothing", async () => {
    await visit(first, "一班");
    await sit(first, "甲", "1/2");
    expect(await first.locator(".guide").innerText()).toContain("评分要点");
    expect(await first.locator(".card:visible p.given").allTextContents()).toEqual([MARKUP, `${COPIED}对吧`]);
    await first.keyboard.type("45\n");
    expect(await first.locator(".card [role=alert]:visible").textContent()).toContain("0 到 5");
    expect(await first.locator("nav").textContent()).toContain("还剩 2 / 2");
    await first.keyboard.insertText("２。５");
    await first.keyboard.press("Tab");
    await first.keyboard.insertText("缺少理由");
    await first.locator(":focus").dispatchEvent("keydown", { key: "Enter", isComposing: true });
    expect(await focused(first)).toBe("钱 2 的评语");
    await first.keyboard.press("Enter");
    await first.keyboard.press("Alt+1");
    await first.keyboard.type("4");
    await first.reload();
    expect(
      await first
        .locator(".card:visible :is(input, textarea)")
        .evaluateAll((all) => all.map((one) => (one as HTMLInputElement).value)),
    ).toEqual(["2.5", "缺少理由", "4", "缺少理由"]);
    expect(await first.getByRole("status").textContent()).toBe("都批完了。有 2 条批改还没有下载。");

    await visit(second, "一班");
    await sit(second, "乙", "2/2");
    await second.keyboard.type("5\n");
    expect(await second.locator("nav").textContent()).toContain("批完");
    await second.getByLabel("我批改").selectOption("1/1");
    await scoreOf(second, "李").fill("3");

    expect(
      await mark("一班", { marks: [await download(first), await download(second)], showHidden: true }),
    ).toMatchObject({
      赵: ["5", "8", ""],
      钱: ["2.5", "3.5", expect.not.stringContaining("未定")],
      李: ["", "3", "总分未定：练习 2 有分歧（甲 4 分，乙 3 分）"],
    });
    expect(desk.read("一班-成绩-反馈/2-钱.html")).toMatch(/总分：3.5 \/ 8 分[^]*777 的两倍[^]*缺少理由/);
    expect(desk.read("一班-成绩-反馈/4-李.html")).not.toMatch(/缺少理由|分歧/);
    expect(readdirSync(desk.path("一班-成绩-反馈")).join()).not.toContain("批改");
  });

  test("the class comes again under other names, with late work and no --marks; the instructor settles the rest", async () => {
    handIn("补交后/a.ipynb", 1, "赵", "重写了");
    handIn("补交后/b.ipynb", 2, "钱", MARKUP);
    handIn("补交后/c.ipynb", 4, "李", `${COPIED}对吧`);
    handIn("补交后/0.ipynb", 6, "周", "迟到的");
    expect(await mark("补交后")).toEqual({
      赵: ["5", "8", expect.stringMatching(/^总分未定.*答案在批改后改过/)],
      钱: ["2.5", "5.5", ""],
      李: ["", "3", expect.stringContaining("有分歧")],
      周: ["", "3", expect.stringContaining("待人工批改")],
    });

    await visit(first, "补交后");
    await sit(first, "甲", "1/2");
    expect(await first.locator(".card:visible .who").allTextContents()).toEqual(["周 6", "钱 2", "李 4"]);
    await first.keyboard.type("1\n");
    await scoreOf(first, "钱").fill("3");

    const teacher = await newMarker();
    await teacher.addInitScript(() => (Storage.prototype.setItem = () => JSON.parse("full")));
    await visit(teacher, "补交后");
    await sit(teacher, "老师");
    expect(await teacher.locator("#unkept").isVisible()).toBe(true);
    await teacher.getByRole("button", { name: "用 4 分" }).click();
    await scoreOf(teacher, "赵").fill("2");
    const marks = [await download(teacher), await download(first), desk.path("一班-批改-甲.json")];
    expect(await mark("补交后", { marks })).toEqual({
      赵: ["2", "5", ""],
      钱: ["3", "6", ""],
      李: ["4", "7", ""],
      周: ["1", "4", ""],
    });
    expect(desk.read("补交后-成绩-汇总.html")).toMatch(/改判过的分数[^]*乙 3 分[^]*老师 4 分/);
  });

  test("Enter leads on to the next question that is open, and a stray file gets no page of feedback", async () => {
    const lesson = notebookOf([
      text("# 两问"),
      code("1"),
      ...["一", "二"].map((n) => text(`**练习 ${n}**`, "exercise", "written")),
    ]);
    writeNotebook(desk.path("两问.ipynb"), lesson);
    const sources = { student: "姓名：郑\n学号：20260001", "written-1": "甲", "written-2": "乙" };
    writeWhole(
      desk.path("三班/a.ipynb"),
      JSON.stringify(answered(notebookFor(new Lesson(lesson, ""), "student"), sources)),
    );
    writeWhole(desk.path("三班/说明.txt"), "收齐了");
    await grade(desk.path("两问.ipynb"), desk.path("三班"), { timeout: 20 }, () => {});
    expect(readdirSync(desk.path("三班-成绩-反馈")).filter((name) => name.endsWith(".html"))).toEqual([
      "20260001-郑.html",
    ]);
    await visit(second, "三班");
    await sit(second, "乙");
    await second.keyboard.type("1\n0\n");
    expect(await second.locator("nav button").allTextContents()).toEqual([
      "练习 一：✓ 批完",
      "练习 二：✓ 批完",
    ]);
  });

  test("another class in the same browser and folder starts unmarked, and a damaged file stops the command", async () => {
    handIn("二班/2.ipynb", 2, "吴", "另一班的二号");
    await expect(mark("二班", { marks: [desk.path("翻倍.ipynb")] })).rejects.toThrow("翻倍.ipynb：不是");
    expect(existsSync(desk.path("二班-成绩.csv"))).toBe(false);
    expect(await mark("二班")).toEqual({ 吴: ["", "3", "总分未定：练习 2 待人工批改"] });
    await visit(first, "二班");
    await sit(first, "甲");
    expect(await first.locator(".badge").allTextContents()).toEqual(["待批"]);
    expect(await first.getByRole("button", { name: "下载批改" }).isDisabled()).toBe(true);
    expect(errors.flat()).toEqual([]);
  });
});
