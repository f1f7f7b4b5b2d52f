import path from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { executeNotebook } from "../../../lib/workbench/kernel/client/execute";
import { readNotebook } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { findStaleOutputs } from "../../lessons/compare";
import { describeInBrowser, launchBrowser } from "../../support/browser";
import { LivePage } from "./live-page";
import { Desk } from "./notebooks";
import { openHandout } from "./pages";

const OTHER_SEED = 3;

describeInBrowser("a lesson in Chromium, from a file and with no network", () => {
  const desk = new Desk();
  const lessons = listLessons();
  let browser: Browser;
  beforeAll(async () => {
    // The teacher's edition has every cell.
    await desk.export(lessons, { edition: "teacher" });
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test.each(lessons.map((file) => [path.basename(file, ".ipynb"), file]))(
    "%s gives the kernel's outputs on its own seed and on another",
    { timeout: 900_000 },
    async (name, file) => {
      // The lessons' own test shows that the stored outputs are the kernel's.
      const stored = readNotebook(file);
      const { page, faults } = await openHandout(browser, desk.path(`out/teacher/${name}.html`));
      const lesson = new LivePage(page);
      const inBrowser = async () => {
        await lesson.runAll();
        expect(await page.locator(".outputs > :not(.output)").count()).toBe(0);
        const own = await lesson.notebook();
        await lesson.field("SEED").fill(String(OTHER_SEED));
        await lesson.runAll();
        return [own, await lesson.notebook()];
      };
      const [[own, other], inKernel] = await Promise.all([
        inBrowser(),
        executeNotebook(stored, { path: file, seed: OTHER_SEED }),
      ]);
      await page.context().close();
      expect(findStaleOutputs(stored, own)).toEqual([]);
      expect(findStaleOutputs(inKernel, other)).toEqual([]);
      expect(findStaleOutputs(own, other)).not.toEqual([]);
      expect([faults, desk.warnings]).toEqual([[], []]);
    },
  );
});
