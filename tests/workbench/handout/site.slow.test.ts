/** A site on a host that compresses nothing, knows few types, says GBK and does not add a missing slash. */
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { INDEX_SCRIPT } from "../../../lib/workbench/handout/export/site";
import { grade } from "../../../lib/workbench/homework/grade/grade";
import { writeNotebook } from "../../../lib/workbench/lesson/files";
import { listNotebooks } from "../../../lib/workbench/system/course";
import { listFiles, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { type MockHost, mockHost } from "../../support/commands";
import { OTHER_BROWSERS } from "../../support/other-browsers";
import { DOUBLE, homeworkLesson } from "../homework/lesson";
import { LivePage } from "./live-page";
import { chart, code, Desk, text } from "./notebooks";
import { FLAWLESS, inspect, PHONE } from "./pages";
import { requestsTo } from "./requests";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "application/javascript" };
const FOLDER = encodeURIComponent("张老师 的课");

test("an index that was renamed for its host keeps its links", () => {
  const hrefs = ["/a", "/a/index", "/a/index.htm", "/a/Default.html"].map((pathname) => {
    const link = { href: "1.html", getAttribute: () => "1.html" };
    new Function("location", "document", INDEX_SCRIPT)({ pathname }, { links: [link] });
    return link.href;
  });
  expect(hrefs).toEqual(["./a/1.html", "1.html", "1.html", "1.html"]);
});

describeInBrowser("a site", () => {
  const desk = new Desk();
  let host: MockHost;
  let browser: Browser;
  let sent = 0;
  /** What the host makes of a part. */
  let spoil: ((content: Buffer) => Buffer) | undefined;
  const urlOf = (name: string, folder = FOLDER) => `${host.url}${folder}/${name}`;
  const homework = () => listFiles(desk.path("out/site")).find((name) => /^[\da-f]{6}\.html$/.test(name))!;

  async function open(url: string): Promise<Page> {
    const { page } = await openPage(browser, PHONE);
    await page.goto(url);
    return page;
  }

  beforeAll(async () => {
    host = await mockHost((request, response) => {
      const name = new URL(request.url!, host.url).pathname.split("/").slice(2).join("/") || "index.html";
      const [file, type] = [desk.path(`out/site/${name}`), TYPES[path.extname(name)]];
      if (!type || !existsSync(file)) return void response.writeHead(404).end();
      const isPart = name.startsWith("parts/");
      sent += statSync(file).size;
      response.writeHead(200, {
        "content-type": `${type}; charset=GBK`,
        "cache-control": `max-age=${isPart ? 600 : 0}`,
      });
      response.end(isPart && spoil ? spoil(readFileSync(file)) : readFileSync(file));
    });
    writeNotebook(desk.path("作业.ipynb"), homeworkLesson());
    desk.write(
      "requests.ipynb",
      text("# 请求\n\n[作业](作业.ipynb) $$x^2$$"),
      code("", [chart("图")]),
      code(requestsTo(`${host.url}leak`)),
    );
    await desk.export([...listNotebooks().filter((file) => !file.includes("project")), "作业.ipynb"], {
      format: "site",
    });
    // The others are now read back from the folder.
    await desk.export(["requests.ipynb"], { format: "site" });
    browser = await launchBrowser();
  }, 600_000);
  afterEach(async () => {
    spoil = undefined;
    await Promise.all(browser.contexts().map((context) => context.close()));
  });
  afterAll(() => (host?.close(), browser?.close()));

  test("opens every lesson in under 300 kB, and names its files in ASCII", async () => {
    expect(desk.warnings.filter((warning) => /to open|no whole page/.test(warning))).toEqual([]);
    expect(listFiles(desk.path("out/site")).filter((name) => !/^[\w./\\-]+$/.test(name))).toEqual([]);
    for (const name of ["index", "16-bias-and-variance", "check-data"]) {
      const { page } = await openPage(browser, PHONE);
      sent = 0;
      await page.goto(urlOf(`${name}.html`), { waitUntil: "networkidle" });
      expect([name, sent < 300_000, await page.locator(".unfetched").count()]).toEqual([name, true, 0]);
    }
  });

  test("draws, runs and shows a lesson, and a second one fetches only what is its own", async () => {
    const page = await open(`${host.url}${FOLDER}`);
    await page.locator('a[href$="02-k-fold.html"]').click();
    await page.getByRole("button", { name: "放映" }).click();
    await page.keyboard.press("End");
    await page.waitForSelector(".show:not([aria-busy])");
    await page.keyboard.press("Escape");
    expect(await inspect(page)).toMatchObject(FLAWLESS);
    await new LivePage(page).run(0);
    await page.evaluate("prepareForPaper()");
    expect(await page.locator(".chart:not([data-paper])").count()).toBe(0);
    sent = 0;
    await page.locator("a[rel=prev]").click();
    await page.waitForURL(/01-/);
    expect(await new LivePage(page).run(0)).toBe("运行完毕");
    expect((await inspect(page)).charts).toBeGreaterThan(0);
    expect(sent).toBeLessThan(300_000);
  });

  test("recovers from a part that came cut short, and its homework is marked and kept from other courses", async () => {
    const page = await open(urlOf("requests.html"));
    await page.locator(".prose a").click();
    const lesson = new LivePage(page);
    await page.getByLabel("姓名").waitFor();
    spoil = (content) => content.subarray(0, 99);
    await page.getByLabel("姓名").fill("张三");
    await lesson.press("编辑", lesson.cell(4));
    await page.getByText("有一部分没能载入").waitFor();
    spoil = undefined;
    await page.getByRole("button", { name: "重试" }).click();
    await lesson.cell(4).getByRole("textbox").waitFor();
    await lesson.edit(4, DOUBLE);
    expect(await lesson.run(4)).toBe("运行完毕");
    const { name, bytes } = await lesson.saved("下载笔记本");
    writeWhole(desk.path(`交来的/${name}`), bytes);
    await grade(desk.path("作业.ipynb"), desk.path("交来的"), { timeout: 60 }, () => {});
    expect(desk.read("交来的-成绩.csv")).toMatch(/,张三,.*,3,/);

    for (const [folder, asks] of [
      ["other", 0],
      [FOLDER, 1],
    ] as const) {
      await page.goto(urlOf(homework(), folder));
      await page.waitForSelector(".toolbar");
      expect(await page.locator(".whose").count()).toBe(asks);
    }
  });

  test("says what a run waits for, and covers no heading that a link leads to", async () => {
    const page = await open(urlOf("index.html"));
    expect(await page.locator('a[href*="check-results.html#"]').count()).toBe(0);
    await page.locator('a[href*="02-k-fold.html#"]').first().click();
    await page.waitForSelector(".chart.drawn");
    let release!: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route("**/parts/*", (route) => held.then(() => route.continue()));
    await page.getByRole("button", { name: "运行全部" }).click();
    await page.getByText("还在等计算程序载入").waitFor();
    const sign = (await page.locator(".fetching").boundingBox())!;
    const heading = (await page.locator("article h2").first().boundingBox())!;
    expect(heading.y).toBeGreaterThanOrEqual(sign.height);
    release();
    await page.getByText(/第 \d+ 格，共/).waitFor();
  });

  test("promises no more than the opening when scripts are off", async () => {
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.goto(urlOf("02-k-fold.html"));
    expect(await page.locator(".cannot-run:visible").textContent()).toContain("只能看到这一页的开头");
  });

  test("works from a local folder too", async () => {
    const page = await open(pathToFileURL(desk.path("out/site/requests.html")).href);
    expect(await inspect(page)).toMatchObject({ charts: 1 });
    expect(await new LivePage(page).run(1)).toBe("运行完毕");
  });

  const chromium = async () => {
    const { page } = await openPage(browser, PHONE);
    return {
      open: (url: string) => page.goto(url),
      evaluate: (code: string) => page.evaluate(code),
      close() {},
    };
  };
  describe.each([{ name: "Chromium", isInstalled: true, start: chromium }, ...OTHER_BROWSERS])(
    "in $name",
    ({ isInstalled, start }) => {
      test.skipIf(!isInstalled && !process.env.CI)(
        "cells and tools run, and a cell can ask nothing of the site's own host",
        async () => {
          const driver = await start();
          const until = (selector: string) =>
            expect.poll(
              () =>
                driver.evaluate(
                  `[...document.querySelectorAll("${selector}")].map((one) => one.textContent).join()`,
                ),
              { timeout: 90_000, interval: 300 },
            );
          async function press(label: string) {
            await until("button").toContain(label);
            await driver.evaluate(
              `[...document.querySelectorAll("button")].find((one) => one.textContent === "${label}").click()`,
            );
          }
          try {
            await driver.open(urlOf("requests.html"));
            await until(".chart.drawn").toContain("图");
            await press("运行全部");
            await until(".output").toBe("'all refused'");
            expect(host.requests.filter((url) => url.includes("leak"))).toEqual([]);
            await driver.evaluate(
              `void (URL.createObjectURL = (blob) => ((window.saved = blob), "#"), HTMLAnchorElement.prototype.click = () => {})`,
            );
            await press("下载笔记本");
            expect(await driver.evaluate("saved.text()")).toContain("'all refused'");
            for (const tool of ["check-data", "check-results"]) {
              await driver.open(urlOf(`${tool}.html`));
              await press("开始使用");
              await until(".tool[data-state=ready]").toContain("文件");
            }
          } finally {
            await driver.close();
          }
        },
        600_000,
      );
    },
  );
});
