/** A student's page on a shared PC and on a phone, and the teacher's on paper. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { executeNotebook } from "../../../lib/workbench/kernel/client/execute";
import { notebookInText } from "../../../lib/workbench/lesson/as-text";
import { writeNotebook } from "../../../lib/workbench/lesson/files";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { LivePage } from "../handout/live-page";
import { code, Desk, notebookOf, text } from "../handout/notebooks";
import { PHONE } from "../handout/pages";

const LESSON = [
  text("# 翻倍"),
  code('import { barChart, claim, plot, quiz, slider } from "../lib";'),
  code(
    'const bars = (k: number) => barChart({ title: `第 ${k} 档`, categories: ["甲"], series: [{ name: "数", y: [k] }] });\n' +
      'plot(slider({ label: "k", steps: [1, 2, 3].map((k) => ({ label: k, figure: bars(k) })) }));',
  ),
  text("**练习 1**　写出 `double`。", "exercise"),
  code("function double(x: number): number { return 0; }", [], "exercise"),
  code('claim("2 的两倍", double(2) === 4);', [], "check"),
  text("**练习 2**　说说为什么。", "exercise"),
  code(
    'quiz({ question: "二的两倍？", options: ["三", "四"], answer: 1, why: ["那是加一。", "二乘二。"] });',
    [],
    "figure",
  ),
];
/** Begun from a copy of the lesson, and so with its name, title and ids. */
const UNRELATED = [
  ...LESSON.slice(0, 2),
  code("const data = [1, 2];"),
  text("**练习 1**　写出 `half`。", "exercise"),
  code("function half(x: number): number { return 0; }", [], "exercise"),
  code('claim("2 的一半", half(2) === 1);', [], "check"),
  text("**练习 2**　举一个例子。", "exercise"),
];
const ANSWER = 2;
const DOUBLE = "const double = (x: number) => x + x;";
/** What a page of the first format stored for the lesson. */
const FIRST_FORMAT = JSON.parse(readFileSync(new URL("first-format.json", import.meta.url), "utf8"));
const WORK = /张三|2026007|加上自己|x \+ x/;

class StudentsPage extends LivePage {
  field(name: string) {
    return this.article.getByLabel(name);
  }

  /** All the text on the page and in its fields, shown or not. */
  everything() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll("main, input, textarea")]
        .map((one) => one.value ?? one.textContent)
        .join(),
    );
  }

  async work(name = "张三", number = "2026007") {
    await this.field("姓名").fill(name);
    await this.field("学号").fill(number);
    await this.field("练习 2 的文字回答").fill("加上自己");
    await this.edit(ANSWER, DOUBLE);
  }

  async expectWork() {
    const fields = ["姓名", "学号", "练习 2 的文字回答"].map((name) => this.field(name).inputValue());
    expect([...(await Promise.all(fields)), (await this.sources())[ANSWER]]).toEqual([
      "张三",
      "2026007",
      "加上自己",
      DOUBLE,
    ]);
  }

  notices() {
    return this.article.getByRole("alert").allInnerTexts();
  }

  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }
}

describeInBrowser("handing in", () => {
  const desk = new Desk();
  let browser: Browser;
  const errors: string[][] = [];

  beforeAll(async () => {
    const file = desk.path("homework.ipynb");
    const lesson = await executeNotebook(notebookOf(LESSON), { path: file });
    writeNotebook(file, lesson);
    await desk.export([file]);
    lesson.cells[0].source = "# 第 1 课　翻倍";
    lesson.cells.splice(1, 0, { ...text("新加的一段。"), id: "new" });
    writeNotebook(file, lesson);
    await desk.export([file], { edition: "student", out: desk.path("changed") });
    await desk.export([desk.write("week2/homework.ipynb", ...UNRELATED)], {
      edition: "student",
      out: desk.path("week2/out"),
    });
    writeWhole(desk.path("桌面/作业 (1).html"), desk.read("out/student/homework.html"));
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0).flat()).toEqual([]);
  });
  afterAll(() => browser?.close());

  async function sitDown(options = {}) {
    const { page, pageErrors } = await openPage(browser, options);
    errors.push(pageErrors);
    const asked: string[] = [];
    page.on("dialog", (dialog) => void (asked.push(dialog.message()), dialog.accept()));
    const visit = (file = "out/student/homework.html") => page.goto(pathToFileURL(desk.path(file)).href);
    await visit();
    return { page, visit, asked, lesson: new StudentsPage(page) };
  }

  test("on a shared PC each student gets their own work, is asked first, and can clear it", async () => {
    const { page, visit, lesson, asked } = await sitDown();
    await lesson.work();
    await visit("out/student/course.html");
    expect(await lesson.notices()).toEqual([expect.stringMatching(/张＊，学号尾号 07，\d+月/)]);
    expect(await lesson.everything()).not.toMatch(WORK);
    await lesson.press("不是我");
    expect(await lesson.everything()).not.toMatch(WORK);
    await lesson.field("姓名").fill("李四");
    await page.reload();
    await lesson.press("继续");
    expect(await lesson.field("姓名").inputValue()).toBe("李四");

    await visit("桌面/作业 (1).html");
    await page.getByRole("button", { name: /^张＊/ }).click();
    await lesson.expectWork();
    await lesson.edit(ANSWER, `${DOUBLE} `);
    await page.locator(".evalbook-right > summary").click();
    await lesson.press("清除我的作业");
    expect(asked).toEqual([expect.stringContaining("姓名、学号")]);
    expect(await page.locator(".evalbook-option[open]").count()).toBe(0);
    await lesson.press("编辑", lesson.cell(ANSWER));
    await page.keyboard.press("ControlOrMeta+z");
    expect((await lesson.everything()) + JSON.stringify(await lesson.stored())).not.toMatch(WORK);
    expect(JSON.stringify(await lesson.stored())).toContain("李四");
  });

  test("a tab that was left blank neither shows nor overwrites what someone signs in another", async () => {
    const { page, lesson } = await sitDown();
    const other = new StudentsPage(await page.context().newPage());
    await other.page.goto(page.url());
    await other.work();
    await expect.poll(async () => JSON.stringify(await lesson.stored())).toContain("x + x");
    await lesson.field("姓名").fill("李四");
    expect(await lesson.notices()).toEqual([]);
    expect(
      Object.values(await lesson.stored())
        .map((one) => /张三|李四/.exec(one)![0])
        .sort(),
    ).toEqual(["张三", "李四"]);
  });

  test("work follows its lesson into a changed export, and not into another page of the same name", async () => {
    const { visit, lesson } = await sitDown();
    await lesson.work();
    await visit("week2/out/student/homework.html");
    expect(await lesson.notices()).toEqual([]);
    await lesson.field("姓名").fill("李四");
    await lesson.press("恢复原样");
    await visit("changed/student/homework.html");
    await lesson.press("继续");
    await lesson.expectWork();
  });

  test("what the first format stored opens whole in its lesson, and in no other", async () => {
    const { page, visit, lesson } = await sitDown();
    await page.evaluate((stored) => void Object.assign(localStorage, stored), FIRST_FORMAT);
    await visit("week2/out/student/homework.html");
    expect(await lesson.notices()).toEqual([]);
    await lesson.field("姓名").fill("李四");
    await lesson.press("恢复原样");
    expect(await lesson.stored()).toEqual(FIRST_FORMAT);

    for (const file of ["out/student/homework.html", "changed/student/homework.html"]) {
      await visit(file);
      expect(await lesson.everything()).not.toMatch(WORK);
      expect(await lesson.notices()).toEqual([expect.not.stringContaining("另外还有")]);
      await lesson.press("继续");
      await lesson.expectWork();
      expect((await lesson.sources())[ANSWER + 1]).toBe("double(21)");
      await page.getByText("第 3 档。滑块“k”停在“3”，可选 1、2、3。").waitFor({ state: "attached" });
    }
    expect(await lesson.stored()).toMatchObject(FIRST_FORMAT);
    await lesson.press("恢复原样");
    expect(await lesson.stored()).toEqual({});
    await page.getByText(/第 1 档。.+停在“1”/).waitFor({ state: "attached" });
  });

  test("answers to exercises that have gone are shown, downloaded and loaded again", async () => {
    const [program, words] = ["const dealt = [1];", "按 <b>份数</b> 分组"];
    const [key] = Object.keys(FIRST_FORMAT).sort();
    const work = {
      version: 1,
      changed: [{ id: "a", base: "", source: program }],
      added: [],
      texts: { q: words },
    };
    await desk.export([desk.write("02-double.ipynb", ...LESSON)], {
      edition: "student",
      out: desk.path("gone"),
    });
    const { page, visit, lesson } = await sitDown();
    const stored = { [key.replace("homework", "02-double")]: JSON.stringify(work) };
    await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
    await visit("gone/student/02-double.html");
    await lesson.press("继续");
    const leftovers = async () => (await page.locator(".leftover pre:visible").allInnerTexts()).sort();
    expect(await leftovers()).toEqual([program, words]);

    await lesson.field("姓名").fill("张三");
    await page.reload();
    await lesson.press("继续");
    const { name, bytes } = await lesson.saved("下载笔记本");
    for (const answer of [program, words]) expect(String(bytes)).toContain(answer);
    await lesson.press("清除我的作业");
    expect(await leftovers()).toEqual([]);
    await page
      .locator(".homework input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer: bytes });
    await expect.poll(leftovers).toEqual([program, words]);
  });

  test("a download is named for its student, and where none can be saved the work goes as a text", async () => {
    const { page, lesson } = await sitDown(PHONE);
    await lesson.work("../张:三", "007");
    expect((await lesson.saved("下载笔记本")).name).toBe("007_张 三_homework.ipynb");
    expect(await lesson.notices()).toEqual([
      expect.stringMatching(/007_张 三_homework.ipynb.*找不到.*复制成文字/),
    ]);
    await lesson.work();
    await lesson.press("加一格", lesson.cell(1));
    await page.keyboard.insertText("const helper = 1;");
    await lesson.edit(ANSWER + 1, `${DOUBLE} // 改过`);
    const sources = await lesson.sources();
    await page.evaluate("delete Navigator.prototype.clipboard; URL.createObjectURL = null");
    await lesson.press("下载笔记本");
    expect(await lesson.notices()).toEqual([expect.stringContaining("没能保存文件")]);
    await lesson.press("复制成文字");
    await lesson.press("复制");
    const copied = await lesson.field("要复制的文字").inputValue();
    expect(JSON.stringify(notebookInText(copied))).toMatch(/helper.*张三.*改过.*加上自己/);

    await lesson.press("清除我的作业");
    await lesson.press("载入文字");
    await page.keyboard.press("ControlOrMeta+v");
    await lesson.press("载入");
    expect([await lesson.sources(), await lesson.field("学号").inputValue()]).toEqual([sources, "2026007"]);

    for (const [content, outcome] of [
      [copied.slice(0, -30), "不完整"],
      [`老师好：\r\n${copied}`, "已载入"],
    ]) {
      await page
        .locator(".homework input[type=file]")
        .setInputFiles({ name: "消息.txt", mimeType: "text/plain", buffer: Buffer.from(content) });
      await page.getByRole("alert").getByText(outcome).waitFor();
    }
  });

  test("the teacher's download says whose it is, and only the teacher's printout has the key", async () => {
    const { page, visit, lesson } = await sitDown();
    async function printed() {
      await page.pdf({ path: desk.path("printed.pdf") });
      return execFileSync("pdftotext", [desk.path("printed.pdf"), "-"], { encoding: "utf8" }).normalize(
        "NFKC",
      );
    }
    expect(await printed()).not.toMatch(/二乘二|那是加一/);
    await visit("out/teacher/homework.html");
    expect((await printed()).match(/二乘二|那是加一/g)).toEqual(["二乘二"]);
    expect((await lesson.saved("下载笔记本")).name).toBe("homework_教师版.ipynb");
  });

  test("wherever a page ends, a box's label stays with its code", async () => {
    const solution = code(
      Array.from({ length: 6 }, (_, i) => `const line${i} = ${i};`).join("\n"),
      [],
      "solution",
    );
    const sheets = Array.from({ length: 12 }, (_, i) => [
      text(`<div style="page-break-before: always; height: ${850 + 10 * i}px">空白</div>`),
      solution,
    ]);
    await desk.export([desk.write("boxes.ipynb", ...sheets.flat())], {
      edition: "teacher",
      out: desk.path("boxes"),
    });
    const { page, visit } = await sitDown();
    await visit("boxes/teacher/boxes.html");
    await page.pdf({ path: desk.path("boxes.pdf"), preferCSSPageSize: true });
    const pages = execFileSync("pdftotext", [desk.path("boxes.pdf"), "-"], { encoding: "utf8" })
      .normalize("NFKC")
      .split("\f");
    const labelled = pages.filter((one) => /解\s*答/.test(one));
    expect(labelled.map((one) => one.includes("line0"))).toEqual(Array(12).fill(true));
  });
});
