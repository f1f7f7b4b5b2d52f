import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { type Lab, openNotebook, startLab } from "../../support/lab";
import { notebookOf } from "../../support/notebooks";

const CELLS = {
  imports:
    'import { kFold, loadIris } from "../lib";\ninterface Row { size: number }\nconst iris = loadIris();',
  typing: "",
  error: "const text = '<b>粗体</b>';\nthrow new Error(text);",
  loop: "let turns = 0;\nawait null;\nconsole.log('go');\nwhile (true) turns++;",
  after: "turns > 0",
  lines: "for (let i = 0; i < 20_000; i++) console.log(`第 ${i} 行`);",
};

describeInBrowser("the kernel in JupyterLab", () => {
  let lab: Lab;
  let browser: Browser;
  let page: Page;

  const cell = (name: keyof typeof CELLS) =>
    page.locator(".jp-Notebook .jp-Cell").nth(Object.keys(CELLS).indexOf(name));
  const finished = (one: Locator) => one.locator(".jp-InputPrompt", { hasText: /\[\d+\]/ }).waitFor();

  async function run(name: keyof typeof CELLS): Promise<Locator> {
    await cell(name).locator(".cm-content").click();
    await page.keyboard.press("Control+Enter");
    return cell(name);
  }

  async function type(text: string, key: string): Promise<void> {
    await cell("typing").locator(".cm-content").fill(text);
    await page.keyboard.press("End");
    await page.keyboard.press(key);
  }

  beforeAll(async () => {
    lab = await startLab({ "a.ipynb": notebookOf(...Object.values(CELLS)) });
    browser = await launchBrowser();
    ({ page } = await openPage(browser, { viewport: { width: 1280, height: 1600 } }));
    await openNotebook(page, lab.urlOf("a.ipynb"));
    await finished(await run("imports"));
  }, 600_000);

  afterAll(async () => {
    await browser?.close();
    await lab?.stop();
  });

  test("a cell is highlighted as TypeScript and has its execution count", async () => {
    const classOf = (word: string) =>
      cell("imports").locator(".cm-line span").getByText(word, { exact: true }).getAttribute("class");
    await cell("imports").locator('.cm-content[data-language="typescript"]').waitFor();
    expect(await classOf("interface")).toBe(await classOf("const"));
    expect(await cell("imports").locator(".jp-InputPrompt").innerText()).toBe("[1]:");
  });

  test("Tab offers the members of a variable from another cell", async () => {
    await type("iris.", "Tab");
    const offers = page.locator(".jp-Completer:visible .jp-Completer-match");
    await offers.getByText("featureNames").waitFor();
    expect(await offers.allInnerTexts()).toEqual(expect.arrayContaining(["X", "y", "targetNames"]));
    await page.keyboard.press("Escape");
  });

  test("Shift-Tab shows the docs with their example", async () => {
    await type("kFold(", "Shift+Tab");
    expect(await page.locator(".jp-Tooltip").innerText()).toMatch(/cross-validation[^]*Example:/);
    await page.keyboard.press("Escape");
  });

  test("an error shows its line, and its message stays text", async () => {
    const error = (await run("error")).locator(
      '[data-mime-type="application/vnd.jupyter.error"], [data-mime-type="application/vnd.jupyter.stderr"]',
    );
    await error.getByText("line 2").waitFor();
    expect(await error.innerText()).toMatch(/^Error: <b>粗体<\/b>[^]*> 2 \| throw new Error\(text\);/);
  });

  test("the stop button ends a busy loop, and its variable survives", async () => {
    const outputs = (await run("loop")).locator(".jp-OutputArea");
    await outputs.getByText("go").waitFor();
    await page.locator('[data-command="notebook:interrupt-kernel"]').click();
    await outputs.getByText("Interrupted").waitFor();
    expect(await (await run("after")).locator(".jp-OutputArea-output").innerText()).toMatch(/^true/);
  });

  test("20,000 lines are all there, in order", async () => {
    const lines = await run("lines");
    await finished(lines);
    const expected = Array.from({ length: 20_000 }, (_, i) => `第 ${i} 行`).join("\n");
    const isWhole = async () =>
      (await lines.locator(".jp-OutputArea-output").textContent())?.trim() === expected;
    await expect.poll(isWhole, { timeout: 90_000, interval: 1000 }).toBe(true);
  });
});
