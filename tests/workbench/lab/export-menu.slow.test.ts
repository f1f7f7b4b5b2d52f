import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { chooseFromMenu, type Lab, openNotebook, startLab } from "../../support/lab";
import { LivePage } from "../handout/live-page";
import { chart, code, Desk, notebookOf, PIXEL, text } from "../handout/notebooks";
import { FLAWLESS, inspect, openHandout } from "../handout/pages";
import { secretIn, WITH_SECRETS } from "../handout/secrets";

describeInBrowser("JupyterLab's export", () => {
  const cells = [
    text("# 课堂\n\n$x^2$ ![花](花.png)"),
    code("1", [chart("课上的图")]),
    text("机密", "solution"),
  ];
  let lab: Lab;
  let browser: Browser;
  beforeAll(async () => {
    const other = notebookOf([text("# 别的内核")], { name: "python3", language: "python" });
    [lab, browser] = await Promise.all([
      startLab({
        "我的 课.ipynb": notebookOf(cells),
        "other.ipynb": other,
        "table.ipynb": notebookOf([code('"病人.csv"')]),
        "secrets.ipynb": notebookOf(WITH_SECRETS),
      }),
      launchBrowser(),
    ]);
    writeFileSync(path.join(lab.dir, "notebooks", "花.png"), Buffer.from(PIXEL, "base64"));
    writeFileSync(path.join(lab.dir, "notebooks", "病人.csv"), "SECRET");
  });
  afterAll(() => Promise.all([browser?.close(), lab?.stop()]));

  const fetchExport = (name: string, headers = { Authorization: `token ${lab.token}` }) =>
    fetch(`${lab.origin}/nbconvert/html/notebooks/${encodeURIComponent(name)}`, {
      headers,
      redirect: "manual",
    });

  test("gives the student handout from the File menu", async () => {
    const { page } = await openPage(browser);
    // The submenu is empty until the server has listed its formats.
    const formats = page.waitForResponse(/\/api\/nbconvert/).then((response) => response.finished());
    await Promise.all([formats, openNotebook(page, lab.urlOf("我的 课.ipynb"))]);
    const downloaded = new Promise((resolve) => {
      page.on("download", resolve);
      page.context().on("page", (popup) => popup.on("download", resolve));
    });
    await chooseFromMenu(page, "File", "Save and Export Notebook As", "HTML");
    // Recent versions first ask whether to sanitise, which a handout always is.
    await Promise.race([downloaded, page.locator(".jp-Dialog .jp-mod-accept").click()]);
    const download = await downloaded;
    expect(download.suggestedFilename()).toBe("我的 课.html");

    const desk = new Desk();
    await download.saveAs(desk.path("handout.html"));
    expect(desk.read("handout.html")).not.toContain("机密");
    const handout = await openHandout(browser, desk.path("handout.html"));
    expect(await inspect(handout.page)).toMatchObject({ ...FLAWLESS, charts: 1, formulas: 1 });
    expect(await handout.page.getByAltText("花").evaluate((image) => image.naturalWidth)).toBe(1);
    const lesson = new LivePage(handout.page);
    await lesson.runAll();
    expect(await lesson.outputs()).toEqual(["1"]);
    expect(handout.faults).toEqual([]);
  }, 300_000);

  test("holds nothing hidden in any format, and says why where it cannot be made", async () => {
    const get = (route: string) =>
      fetch(lab.origin + route, { headers: { Authorization: `token ${lab.token}` } });
    const made: string[] = [];
    for (const format of Object.keys(await (await get("/api/nbconvert")).json())) {
      const response = await get(`/nbconvert/${format}/notebooks/secrets.ipynb?download=true`);
      const content = Buffer.from(await response.arrayBuffer());
      expect(secretIn(content), format).toBeUndefined();
      if (!response.ok) expect(String(content), format).toContain("没有导出");
      else if (/PUBLIC|answer = 0/.test(String(content))) made.push(format);
      if (format.endsWith("pdf")) expect(String(content)).toMatch(/^%PDF/);
    }
    expect(made).toEqual(expect.arrayContaining(["html", "pdf", "markdown", "slides", "script", "notebook"]));
  }, 300_000);

  test("shows its warnings in the browser, and then downloads", async () => {
    const { page } = await openPage(browser);
    const formats = page.waitForResponse(/\/api\/nbconvert/).then((response) => response.finished());
    await Promise.all([formats, openNotebook(page, lab.urlOf("secrets.ipynb"))]);
    const opened = page.context().waitForEvent("page");
    await chooseFromMenu(page, "File", "Save and Export Notebook As", "Markdown");
    const tab = await opened;
    expect((await tab.waitForEvent("download")).suggestedFilename()).toBe("secrets.md");
    expect(await tab.locator("li").allTextContents()).toEqual(
      ["参考解答", "备注", "remove-cell"].map((tag) => expect.stringContaining(`its tag "${tag}"`)),
    );
  }, 300_000);

  test("leaves a table of the instructor's out, unless that is chosen", async () => {
    const { page } = await openPage(browser);
    await page.setExtraHTTPHeaders({ Authorization: `token ${lab.token}` });
    const downloadedBy = async (action: Promise<unknown>) => {
      const [download] = await Promise.all([page.waitForEvent("download"), action]);
      return secretIn(readFileSync(await download.path()));
    };
    expect(
      await downloadedBy(page.goto(`${lab.origin}/nbconvert/html/notebooks/table.ipynb?download=true`)),
    ).toBeUndefined();
    expect(await page.locator("li").innerText()).toContain("病人.csv is left out");
    expect(await downloadedBy(page.getByRole("link", { name: "连同数据一起下载" }).click())).toBe("SECRET");
  }, 300_000);

  test("放映 opens the slides of the notebook as it stands, with no note in sight", async () => {
    const { page } = await openPage(browser);
    await openNotebook(page, lab.urlOf("我的 课.ipynb"));
    await page.locator(".jp-CodeCell .cm-content").fill('console.log("现在" + "的输出")');
    await page.keyboard.press("Control+Enter");
    await page.locator(".jp-OutputArea").getByText("现在的输出").waitFor();
    const [tab] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByRole("button", { name: "放映" }).click(),
    ]);
    const slide = tab.locator('[aria-roledescription="slide"]:visible');
    await slide.getByText("课堂").waitFor();
    const turned = () => tab.keyboard.press("PageDown").then(() => slide.innerText());
    await expect.poll(turned, { timeout: 90_000 }).toContain("现在的输出");
    await tab.keyboard.press("Escape");
    expect(await tab.locator("body").innerText()).not.toContain("机密");
    expect(
      (await fetch(`${lab.origin}/evalbook/slides/notebooks/a.ipynb`, { method: "POST", body: "{}" })).status,
    ).toBe(403);
  }, 300_000);

  test("stays the stock one for a notebook on another kernel", async () => {
    const page = await (await fetchExport("other.ipynb")).text();
    expect(page).toMatch(/jp-Notebook[^]*别的内核/);
  });

  test("needs the server's token", async () => {
    expect([302, 403]).toContain((await fetchExport("我的 课.ipynb", {})).status);
  });
});
