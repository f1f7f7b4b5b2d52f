import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser, launchBrowser } from "../../support/browser";
import { LivePage } from "./live-page";
import { chart, code, Desk, text } from "./notebooks";
import { openHandout } from "./pages";

describeInBrowser("folded and veiled cells in a handout", () => {
  const desk = new Desk();
  let browser: Browser;
  beforeAll(async () => {
    const file = desk.write(
      "a.ipynb",
      text("# 课\n\n> **先猜一猜**：是多少？"),
      code("const unrelated = 1;"),
      code("const guessed = 6 * 7;"),
      code("console.log(`结果是 ${guessed}`); // 源码", [chart("图里的答案")], "figure", "veiled"),
      text("正文里的答案", "veiled"),
      text("```python\nprint(42)\n```", "python"),
    );
    await desk.export([file], { edition: "student" });
    await desk.export([file], { edition: "teacher", static: true });
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  const open = (edition: string, options = {}) =>
    openHandout(browser, desk.path(`out/${edition}/a.html`), options);
  const inSight = (page: Page) => page.locator("article").innerText();

  test.each([
    ["live", "student", true],
    ["static", "teacher", true],
    ["with no script", "student", false],
  ])("%s: one click shows the answer, and others the code", async (_, edition, javaScriptEnabled) => {
    const { page, faults } = await open(edition, { javaScriptEnabled });
    expect(await inSight(page)).toContain("const guessed");
    expect(await inSight(page)).not.toMatch(/里的答案|源码|print/);
    await page.getByText("再点这里看答案").click();
    if (javaScriptEnabled) await page.locator(".chart.drawn").waitFor();
    expect(await inSight(page)).toMatch(/图里的答案[^]*正文里的答案/);
    expect(await inSight(page)).not.toMatch(/源码|print/);
    await page.getByText(/^辅助代码/).click();
    await page.getByText(/^Python 对照/).click();
    expect(await inSight(page)).toMatch(/源码[^]*print\(42\)/);
    expect(faults).toEqual([]);
  });

  test("running the experiment runs its figure cell and lifts the veil, and 恢复原样 lowers it", async () => {
    const { page } = await open("student");
    const lesson = new LivePage(page);
    expect(await lesson.run(0)).toBe("运行完毕");
    expect(await inSight(page)).not.toContain("正文里的答案");
    expect(await lesson.run(1)).toBe("运行完毕");
    expect(await inSight(page)).toMatch(/结果是 42[^]*正文里的答案/);
    page.removeAllListeners("dialog").on("dialog", (dialog) => dialog.accept());
    await lesson.press("恢复原样");
    expect(await inSight(page)).not.toContain("里的答案");
  });

  test("paper has the answer and its chart but no folded code, and the screen is veiled again", async () => {
    const { page } = await open("student");
    await page.evaluate("prepareForPaper()");
    await page.emulateMedia({ media: "print" });
    expect(await inSight(page)).toMatch(/图里的答案[^]*正文里的答案/);
    expect(await inSight(page)).not.toMatch(/源码|Python/);
    expect(await page.locator(".panel svg").first().isVisible()).toBe(true);
    await page.emulateMedia({ media: "screen" });
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    expect(await inSight(page)).not.toContain("里的答案");
  });
});
