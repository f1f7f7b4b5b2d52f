import { statSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { type Edition, EDITIONS } from "../../../lib/workbench/lesson/lesson";
import { listOutputs } from "../../../lib/workbench/lesson/notebook";
import { readLesson } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { executeNotebook } from "../../../lib/workbench/kernel/client/execute";
import { findStaleOutputs } from "../../lessons/compare";
import { describeInBrowser, launchBrowser } from "../../support/browser";
import { TO_FLOOR } from "../floor/compat";
import { LivePage } from "./live-page";
import { Desk } from "./notebooks";
import { clippedOnPaper, FLAWLESS, inspect, openHandout, PHONE } from "./pages";
import { slideFaults } from "./slides/slides";

function countCharts(file: string, edition: Edition): number {
  const lesson = readLesson(file);
  const cells = lesson.cellsOf(edition).map(({ stored }) => stored);
  return listOutputs({ ...lesson.notebook, cells }).filter(
    ({ output }) => "data" in output && PLOTLY_MIME in output.data,
  ).length;
}

/** That a changed seed reaches the run is the same in every lesson. These have a tree and a model in tfjs. */
const WITH_ANOTHER_SEED = /^0[25]-/;

describeInBrowser(
  "the lessons' handouts, opened from a file on a phone at the floor, with no network",
  () => {
    const desk = new Desk();
    const lessons = listLessons();
    let browser: Browser;
    const open = (edition: Edition, name: string) =>
      openHandout(browser, desk.path(`out/${edition}/${name}.html`), { ...PHONE, initScript: TO_FLOOR });
    beforeAll(async () => {
      // The lessons' own test shows that the stored outputs are the kernel's.
      await desk.export(lessons);
      browser = await launchBrowser();
    });
    afterAll(() => browser?.close());

    test("are exported with no warning", () => expect(desk.warnings).toEqual([]));

    // The teacher's page has all that the students' has.
    test.each(lessons.map((file) => [path.basename(file, ".ipynb"), file]))(
      "%s is under 6 MB, shows, prints and projects whole, and runs to the kernel's outputs",
      { timeout: 900_000 },
      async (name, file) => {
        for (const edition of EDITIONS) {
          expect(statSync(desk.path(`out/${edition}/${name}.html`)).size).toBeLessThan(6_000_000);
        }
        const { page, faults } = await open("teacher", name);
        const [stored, lesson] = [readLesson(file).notebook, new LivePage(page)];
        await lesson.runAll();
        for (const scope of [page, page.workers().at(-1)!]) {
          expect(await scope.evaluate("typeof AbortSignal.prototype.throwIfAborted")).toBe("undefined");
        }
        expect(await page.locator(".outputs > :not(.output)").count()).toBe(0);
        expect(findStaleOutputs(stored, await lesson.notebook())).toEqual([]);
        expect(await inspect(page)).toMatchObject({ ...FLAWLESS, charts: countCharts(file, "teacher") });

        if (WITH_ANOTHER_SEED.test(name)) {
          await lesson.field("SEED").fill("3");
          const [inKernel] = await Promise.all([
            executeNotebook(stored, { path: file, seed: 3 }),
            lesson.runAll(),
          ]);
          expect(findStaleOutputs(inKernel, await lesson.notebook())).toEqual([]);
          expect(findStaleOutputs(stored, inKernel)).not.toEqual([]);
        }
        expect(await clippedOnPaper(page)).toEqual([]);
        await page.emulateMedia({ media: "screen" });
        expect([await slideFaults(page, 720), faults]).toEqual([[], []]);
        await page.context().close();
      },
    );

    test("the students' index lists every lesson, and leads to the whole course with all its stored charts", async () => {
      const index = await open("student", "index");
      expect(await inspect(index.page)).toMatchObject(FLAWLESS);
      expect(await index.page.locator(".lessons > li").count()).toBe(lessons.length);
      expect(await index.page.locator('a[href="course.html"]').count()).toBe(1);

      const { page, faults } = await open("student", "course");
      const charts = lessons.reduce((sum, file) => sum + countCharts(file, "student"), 0);
      expect(await inspect(page)).toMatchObject({ ...FLAWLESS, charts });
      expect([...index.faults, ...faults]).toEqual([]);
    }, 300_000);
  },
);
