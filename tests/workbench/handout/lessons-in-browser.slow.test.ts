import { statSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { type Edition, EDITIONS } from "../../../lib/workbench/lesson/lesson";
import { listOutputs } from "../../../lib/workbench/lesson/notebook";
import { readLesson } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { describeInBrowser, launchBrowser } from "../../support/browser";
import { Desk } from "./notebooks";
import { clippedOnPaper, FLAWLESS, inspect, openHandout, PHONE } from "./pages";

function countCharts(file: string, edition: Edition): number {
  const lesson = readLesson(file);
  const cells = lesson.cellsOf(edition).map(({ stored }) => stored);
  return listOutputs({ ...lesson.notebook, cells }).filter(
    ({ output }) => "data" in output && PLOTLY_MIME in output.data,
  ).length;
}

describeInBrowser("the lessons' handouts, opened from a file on a phone with no network", () => {
  const desk = new Desk();
  const lessons = listLessons();
  let browser: Browser;
  beforeAll(async () => {
    await desk.export(lessons);
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test("are exported with no warning", () => expect(desk.warnings).toEqual([]));

  describe.each(EDITIONS)("in the %s edition", (edition) => {
    const open = (name: string) => openHandout(browser, desk.path(`out/${edition}/${name}.html`), PHONE);

    test.each(lessons.map((file) => [path.basename(file, ".ipynb"), file]))(
      "%s is under 6 MB, with every chart drawn and every formula typeset",
      async (name, file) => {
        expect(statSync(desk.path(`out/${edition}/${name}.html`)).size).toBeLessThan(6_000_000);
        const { page, faults } = await open(name);
        expect(await inspect(page)).toMatchObject({ ...FLAWLESS, charts: countCharts(file, edition) });
        // The teacher's page has all that the students' has.
        if (edition === "teacher") expect(await clippedOnPaper(page)).toEqual([]);
        expect(faults).toEqual([]);
        await page.context().close();
      },
    );

    test("the index lists every lesson, and leads to the whole course with all its charts", async () => {
      const index = await open("index");
      expect(await inspect(index.page)).toMatchObject(FLAWLESS);
      expect(await index.page.locator(".lessons > li").count()).toBe(lessons.length);
      expect(await index.page.locator('a[href="course.html"]').count()).toBe(1);

      const { page, faults } = await open("course");
      const charts = lessons.reduce((sum, file) => sum + countCharts(file, edition), 0);
      expect(await inspect(page)).toMatchObject({ ...FLAWLESS, charts });
      expect([...index.faults, ...faults]).toEqual([]);
      await Promise.all([page, index.page].map((one) => one.context().close()));
    }, 300_000);
  });
});
