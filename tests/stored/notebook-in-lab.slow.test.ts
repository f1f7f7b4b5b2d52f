import path from "node:path";
import { expect, test } from "vitest";
import { describeInBrowser, launchBrowser, openPage } from "../support/browser";
import { openNotebook, startLab } from "../support/lab";

const NAME = "0.1.0.ipynb";

describeInBrowser("a notebook of format 1", () => {
  test("opens in JupyterLab with its charts, tables, claims and tags", async ({ onTestFinished }) => {
    const lab = await startLab({ [NAME]: path.join(import.meta.dirname, "fixtures", NAME) });
    onTestFinished(() => lab.stop());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const { page, pageErrors } = await openPage(browser, { viewport: { width: 1000, height: 3200 } });
    await openNotebook(page, lab.urlOf(NAME));
    await page.locator(".slider-container").waitFor();
    for (const [selector, count] of Object.entries({
      ".evalbook-figure .js-plotly-plot": 2,
      ".evalbook-table": 2,
      ".evalbook-holds": 2,
      "[data-evalbook-role]": 4,
    })) {
      await expect.poll(() => page.locator(selector).count(), { timeout: 30_000 }).toBe(count);
    }
    expect(pageErrors).toEqual([]);
  });
});
