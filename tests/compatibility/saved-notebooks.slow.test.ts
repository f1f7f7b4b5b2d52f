import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { listClaims } from "../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { describeInBrowser, launchBrowser, openPage } from "../support/browser";
import { openNotebook, startLab } from "../support/lab";

// Each fixture is a notebook as a release saved it, and is never regenerated.
const fixtures = path.join(import.meta.dirname, "fixtures");
const temp = mkdtempSync(path.join(os.tmpdir(), "evalbook-saved-"));
afterAll(() => rmSync(temp, { recursive: true, force: true }));

describe.each(readdirSync(fixtures))("the notebook %s", (name) => {
  const file = path.join(temp, "notebooks", name);
  mkdirSync(path.dirname(file), { recursive: true });
  copyFileSync(path.join(fixtures, name), file);

  test("still runs, to the same conclusions", async () => {
    const saved = readNotebook(file);
    expect(listClaims(saved)).toHaveLength(2);
    expect(listClaims(await executeNotebook(saved, { path: file }))).toEqual(listClaims(saved));
  });

  test("still exports with its stored outputs, in both editions", () => {
    const cli = path.join(packageRoot, "dist/workbench/cli/main.js");
    execFileSync(process.execPath, [cli, "export", file, "--no-run", "--out", temp]);
    const page = (edition) => readFileSync(path.join(temp, edition, name.replace(/ipynb$/, "html")), "utf8");
    for (const text of ["94.000%", "折数 10", "各折的分数", "准确率高于九成", "007", "在合成的评论上"]) {
      expect(page("student")).toContain(text);
    }
    for (const text of ["只给教师看的备注", "只在解答里的结论"]) {
      expect(page("teacher")).toContain(text);
      expect(page("student")).not.toContain(text);
    }
  });

  describeInBrowser("in JupyterLab", () => {
    test("still opens with its charts, tables, claims and tags", async ({ onTestFinished }) => {
      const lab = await startLab({ [name]: file });
      onTestFinished(() => lab.stop());
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const { page, pageErrors } = await openPage(browser, { viewport: { width: 1000, height: 3200 } });
      await openNotebook(page, lab.urlOf(name));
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
});
