import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createRandom, mean, range } from "../../../../lib";
import type { Cell } from "../../../../lib/workbench/lesson/notebook";
import { describeInBrowser, launchBrowser } from "../../../support/browser";
import { LivePage } from "../live-page";
import { chart, code, Desk, text } from "../notebooks";
import { openHandout, PHONE } from "../pages";
import { secretIn } from "../secrets";
import { settled, slideFaults } from "./slides";

const as = (slide_type: string, cell: Cell): Cell => ({
  ...cell,
  metadata: { ...cell.metadata, slideshow: { slide_type } },
});
const figure = (source: string, ...tags: string[]) => as("slide", code(source, [], "figure", ...tags));
const bars = (title: string, y: string) =>
  `plot(barChart({ title: \`${title}\`, categories: range(${y}.length), series: [{ y: ${y} }], xLabel: "次", yLabel: "值" }));`;

const MANY = range(8).map((i) => `PARAMETER_${i}`);
const LESSON = [
  as("slide", text("# 抽数", "projected")),
  as("skip", text("# 抽数\n\n讲者要说的话。")),
  as("notes", text("SECRET 备注", "teacher")),
  as(
    "skip",
    code(
      'import { barChart, checkParameter, createRandom, mean, plot, progress, quiz, range } from "evalbook";',
    ),
  ),
  as(
    "skip",
    code(
      "const K = 3; // 个数\nconst OTHER = '校外读者周末可以进图书馆'; // 一句话\n" +
        MANY.map((name) => `const ${name} = 1;`).join("\n"),
      [],
      "parameters",
    ),
  ),
  as(
    "skip",
    code(`checkParameter({ K }, { min: 2, max: 50 });
const random = createRandom(0);
const draws: number[] = [];
for (const _ of progress(range(K > 40 ? 1e6 : K), "很慢的一步")) {
  draws.push(random.random());
  await new Promise((go) => setTimeout(go, 20));
}`),
  ),
  figure(bars("${K} 个数的平均值是 ${mean(draws)}", "draws")),
  as("slide", text("### 再抽一个\n\n> **先猜一猜**：它会更大吗？", "projected")),
  as("fragment", text("想一想。", "projected")),
  as("skip", text("## 再抽一个")),
  // It names no parameter, but the draws above have moved its generator on.
  figure(`const next = [random.random()];\n${bars("下一个是 ${next}", "next")}`, "veiled"),
  figure(bars("与 K 无关", `[OTHER.length, ${MANY}]`)),
  figure('quiz({ question: "选哪个？", options: ["甲", "乙"], answer: 1, why: ["甲不对。", "就是乙。"] });'),
  text("**练习 1**　说一说", "exercise", "written"),
  text("SECRET 解答", "solution"),
];
const SENTENCE = "这是一句很长的话，它要占去幻灯片上整整一行，而且后面还有许多句。";
const UNMARKED = [
  text("# 自己的笔记本"),
  text(`## 长文\n\n${SENTENCE.repeat(25)}`),
  text(`## 长表\n\n| 甲 | 乙 |\n| - | - |\n${"| 1 | 2 |\n".repeat(20)}`),
  code("draw();", [chart("一张图"), { output_type: "stream", name: "stdout", text: "一行\n".repeat(100) }]),
];

describeInBrowser("a lesson's slides", () => {
  const desk = new Desk();
  let browser: Browser;
  let page: Page;
  let faults: string[];
  const slide = () => page.locator("[aria-roledescription=slide]");
  const place = () => slide().getAttribute("aria-label");
  const card = () => slide().locator(".run-state");
  const title = () => slide().locator(".slide-caption").textContent();
  async function press(...keys: string[]): Promise<string> {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
    return slide().innerText();
  }
  async function setK(value: string): Promise<void> {
    await slide().getByLabel("K", { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  }

  beforeAll(async () => {
    await desk.export([desk.write("a.ipynb", ...LESSON)], { run: true });
    browser = await launchBrowser();
    const viewport = { width: 1280, height: 720 };
    ({ page, faults } = await openHandout(browser, desk.path("out/teacher/a.html"), { viewport }));
    await page.getByRole("button", { name: "全部翻开" }).click();
    await page.getByRole("button", { name: "放映" }).click();
  }, 120_000);
  afterAll(() => browser?.close());

  test("PageDown alone gives the lesson: fragments, the veil and the quiz each wait for their click", async () => {
    await page.waitForFunction(() => document.fullscreenElement);
    const seen = [await press("Home")];
    for (let click = 0; click < 9; click++) seen.push(await press("PageDown"));
    const firstWith = (words: string) => seen.findIndex((one) => one.includes(words));
    const expected = [
      "3 个数",
      "更大吗",
      "想一想",
      "再翻开答案",
      "下一个是",
      "与 K 无关",
      "选哪个",
      "请举手",
      "就是乙",
    ];
    expect(expected.map(firstWith)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect([await place(), firstWith("SECRET"), firstWith("讲者要说")]).toEqual(["6 / 6", -1, -1]);
    expect(await press("PageUp", "PageUp", "PageUp", "PageUp", "PageUp")).toContain("再翻开答案");
  });

  test("a black screen and the overview give way without a step, and the overview gives no answer away", async () => {
    await press("b");
    expect(await page.locator(".show-black").isVisible()).toBe(true);
    await press("PageDown", "o");
    expect(await page.locator(".show-black").isVisible()).toBe(false);
    expect(await page.locator(".show").innerText()).not.toMatch(/下一个是|就是乙|SECRET/);
    await page.locator(".frame").nth(1).click();
    expect(await press()).toContain("3 个数");
  });

  test("a chart has the parameters that move it, and shows their errors and a run's progress", async () => {
    expect(await slide().locator(".parameter code").allTextContents()).toEqual(["K"]);
    await setK("三");
    await card().filter({ hasText: "请填一个数" }).waitFor();
    await setK("100");
    await card()
      .filter({ hasText: /K .*50/ })
      .waitFor();
    await setK("49");
    await card().filter({ hasText: "很慢的一步" }).waitFor();
    await card().getByRole("button", { name: "停止" }).click();
    expect(await card().textContent()).toContain("旧的结果");
    await press("o");
    const stale = await page
      .locator(".frame .slide")
      .evaluateAll((all) => all.map((one) => one.matches(".stale")));
    expect(stale.flatMap((isStale, i) => (isStale ? i + 1 : []))).toEqual([2, 4]);
    await press("o");
  });

  test("a redraw gives what a run of all cells gives, and leaves a veil down", async () => {
    await setK("5");
    await slide().getByRole("img", { name: "5 个数" }).waitFor();
    const titles = [await title()];
    await press("PageDown", "PageDown", "PageDown");
    await card().waitFor({ state: "detached" });
    expect(await press()).not.toContain("下一个是");
    await press("PageDown");
    titles.push(await title());
    const random = createRandom(0);
    const draws = range(5).map(() => random.random());
    expect(titles).toEqual([`5 个数的平均值是 ${mean(draws)}`, `下一个是 ${random.random()}`]);
  });

  test("parameters that the row has no room for come up at 更多, and leave the chart its size", async () => {
    await press("PageDown");
    const [last, drawing] = [
      slide().getByLabel(MANY.at(-1)!, { exact: true }),
      slide().locator(".slide-chart"),
    ];
    const isOnTop = () =>
      last.evaluate((field) => {
        const { x, y } = field.getBoundingClientRect();
        return document.elementFromPoint(x + 10, y + 10) === field;
      });
    const [box, wasOnTop] = [await drawing.boundingBox(), await isOnTop()];
    await last.evaluate((field) => field.scrollIntoView());
    expect(await isOnTop(), "the closed row scrolled, and took 更多 out of sight").toBe(false);
    await slide().getByRole("button", { name: "更多" }).click();
    expect([wasOnTop, await isOnTop(), await drawing.boundingBox()]).toEqual([false, true, box]);
  });

  test("a field has room for Chinese text, and in a crowded row it keeps its note", async () => {
    const field = slide().getByLabel("OTHER", { exact: true });
    expect(await field.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
    expect(await slide().innerText()).toContain("一句话");
    await field.fill("不可以");
    await page.keyboard.press("Enter");
    await slide().getByRole("button", { name: "还原" }).waitFor();
    await card().waitFor({ state: "detached" });
  });

  test("a click between two options of a quiz does not step", async () => {
    await press("PageDown", "PageDown");
    const { x, y } = (await slide().locator(".quiz-option").last().boundingBox())!;
    await page.mouse.click(x + 100, y - 5);
    expect(await press()).toContain("请举手");
  });

  test("the speaker's window has the notes, the prose, the next slide and a clock, and steps the slides", async () => {
    await press("Home");
    const [speaker] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("s")]);
    await speaker.getByText("SECRET 备注").waitFor();
    expect(await speaker.locator("body").innerText()).toMatch(/已讲 00:[^]*5 个数[^]*讲者要说的话/);
    expect(await page.locator("body").innerText()).not.toContain("SECRET");
    expect(await speaker.evaluate(() => document.compatMode)).toBe("CSS1Compat");
    await speaker.keyboard.press("PageDown");
    expect(await place()).toMatch(/^2 /);
  });

  test("Esc returns to the slide's place in a page that has caught up, with its notes and answers covered", async () => {
    await press("PageDown");
    await page.keyboard.press("Escape");
    const lesson = new LivePage(page);
    expect(await lesson.outcome()).toBe("运行完毕");
    expect([await lesson.field("K").inputValue(), await lesson.outdated()]).toEqual([
      "5",
      Array(7).fill(false),
    ]);
    expect(await page.locator("body").innerText()).not.toMatch(/SECRET|下一个是/);
    const box = await page.getByRole("heading", { name: "再抽一个" }).boundingBox();
    expect(box!.y).toSatisfy((top: number) => top >= 0 && top < 720);
    expect([faults, desk.warnings]).toEqual([[], []]);
  });

  test("a student's file has no note, folds the imports on a phone, and steps by touch", async () => {
    expect(secretIn(readFileSync(desk.path("out/student/a.html")))).toBeUndefined();
    ({ page } = await openHandout(browser, desk.path("out/student/a.html"), PHONE));
    expect(await page.locator("main").innerText()).toSatisfy(
      (shown: string) => !shown.includes("import {") && shown.includes("const draws"),
    );
    await page.getByRole("button", { name: "放映" }).tap();
    await page.touchscreen.tap(340, 350);
    expect(await place()).toMatch(/^2 /);
    await page.touchscreen.tap(20, 350);
    expect(await place()).toMatch(/^1 /);
  });

  test("an unmarked notebook flows onto slides that fit, and the export names a marked one that does not", async () => {
    await desk.export([desk.write("b.ipynb", ...UNMARKED)], { edition: "student" });
    ({ page } = await openHandout(browser, desk.path("out/student/b.html")));
    expect([await slideFaults(page, 720), await slideFaults(page, 960), desk.warnings]).toEqual([[], [], []]);
    expect((await page.locator(".stage").textContent())!.split(SENTENCE)).toHaveLength(26);

    await desk.export([desk.write("c.ipynb", ...UNMARKED.slice(0, 2).map((cell) => as("slide", cell)))], {
      edition: "student",
    });
    expect(desk.warnings).toEqual([expect.stringContaining("slide 2 is too full")]);
    ({ page } = await openHandout(browser, desk.path("out/student/c.html")));
    expect(await slideFaults(page, 720)).toContain("Slide 2 is too full.");
  });
});
