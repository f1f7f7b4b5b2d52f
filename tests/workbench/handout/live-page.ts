/** Working in a live handout as a student does. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { type Notebook } from "../../../lib/workbench/lesson/notebook";
import { parseNotebook } from "../../../lib/workbench/lesson/json";
import { launchBrowser } from "../../support/browser";

/** One lesson of a page. */
export class LivePage {
  readonly article: Locator;

  constructor(
    readonly page: Page,
    lesson = 0,
  ) {
    this.article = page.locator("article").nth(lesson);
  }

  cell(index: number): Locator {
    return this.article.locator(".cell").nth(index);
  }

  field(name: string): Locator {
    return this.article.getByLabel(name, { exact: true });
  }

  press(name: string, within = this.article): Promise<void> {
    return within.getByRole("button", { name, exact: true }).click();
  }

  /** The status once the run has ended. */
  async outcome(): Promise<string | null> {
    const ended = this.article.getByRole("status").filter({ hasText: /运行完毕|已停止|出错/ });
    await ended.waitFor({ timeout: 600_000 });
    return ended.textContent();
  }

  /** Presses 运行全部, which must succeed. */
  async runAll(): Promise<void> {
    await this.press("运行全部");
    const outcome = await this.outcome();
    expect([outcome, ...(await this.article.locator(".error").allTextContents())]).toEqual(["运行完毕"]);
  }

  async run(index: number): Promise<string | null> {
    await this.press("运行", this.cell(index));
    return this.outcome();
  }

  /** Replaces a cell's code in its editor. */
  async edit(index: number, source: string): Promise<void> {
    const editor = this.cell(index).getByRole("textbox", { name: "代码" });
    if ((await editor.count()) === 0) await this.press("编辑", this.cell(index));
    await editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  async pick(parameter: string, file: string): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("选择文件", this.field(parameter).locator(".."));
    await (await chooser).setFiles(file);
  }

  outputs(): Promise<string[]> {
    return this.article.locator(".outputs").allInnerTexts();
  }

  /** The code of each cell, as it would be printed. */
  async sources(): Promise<string[]> {
    return (await this.article.locator(".cell pre.code").allTextContents()).map((text) => text.trimEnd());
  }

  outdated(): Promise<boolean[]> {
    return this.article
      .locator(".cell")
      .evaluateAll((cells) => cells.map((one) => one.innerText.includes("已过期")));
  }

  /** Presses a button, and gives the file that it saves. */
  async saved(button: string): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async notebook(): Promise<Notebook> {
    const { name, bytes } = await this.saved("下载笔记本");
    return parseNotebook(bytes.toString(), name);
  }
}

/** Runs a handout in a browser of its own, and gives the text of the outputs that the run made. */
export async function outputsAfterRun(handout: string): Promise<string> {
  const browser = await launchBrowser();
  try {
    const lesson = new LivePage(await browser.newPage({ offline: true }));
    await lesson.page.goto(pathToFileURL(handout).href);
    await lesson.runAll();
    return (await lesson.article.locator(".output").allTextContents()).join("\n");
  } finally {
    await browser.close();
  }
}
