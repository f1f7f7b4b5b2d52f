// How long a class waits after the lecturer changes a parameter on a chart's slide.
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { say } from "../lib/workbench/system/report.mjs";
import { formatSeconds, median, printTable } from "./measure.mjs";

// Under another name, so that the type check reads the sources and not the build.
const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/core/host.js")} */
const { PLOTLY_MIME } = load("../dist/core/host.js");
/** @type {typeof import("../lib/workbench/lesson/files.js")} */
const { readLesson } = load("../dist/workbench/lesson/files.js");
/** @type {typeof import("../lib/workbench/system/browser.js")} */
const { launchBrowser } = load("../dist/workbench/system/browser.js");
/** @type {typeof import("../lib/workbench/system/course.js")} */
const { listLessons } = load("../dist/workbench/system/course.js");

/** The lecturer talks for at least this many milliseconds before a change. */
const TALK = 1000;

/**
 * Writes a number another way, 10 as 10e0. The page takes that for a change and does the lesson's own amount of work,
 * and what it draws can be compared with the stored run. Gives nothing if the slide has no number to change.
 */
const REDRAW = `new Promise((resolve, reject) => {
  const slide = document.querySelector("[aria-roledescription=slide]");
  const field = [...slide.querySelectorAll(".parameter input")].find(({ value }) => /^[\\d.]+$/.test(value));
  if (!field) return resolve();
  const look = () => [...slide.querySelectorAll(".computed")].map((one) => one.ariaLabel ?? one.textContent).join();
  const [before, start] = [look(), performance.now()];
  let hasBegun = false;
  new MutationObserver(() => {
    const card = slide.querySelector(".run-state");
    hasBegun ||= card !== null;
    if (card?.matches(".failed")) reject(new Error(card.textContent));
    const isDrawn = [...slide.querySelectorAll(".slide-chart")].every((chart) => chart.querySelector("svg"));
    if (!hasBegun || card || !isDrawn) return;
    setTimeout(() => resolve({ seconds: (performance.now() - start) / 1000, isSame: look() === before }));
  }).observe(slide, { childList: true, subtree: true });
  field.value += "e0";
  field.dispatchEvent(new Event("change"));
})`;

/** A slide keeps a chart that comes out the same. With a space added, the stored one is not the same. */
const MARK_CHARTS = `for (const script of document.querySelectorAll("figure.chart script")) script.append(" ");
  dispatchEvent(new Event("resize"))`;

/** @typedef {{ place: string, seconds: number, isSame: boolean }} Redraw */

/** @param {string} file */
function chartSlidesOf(file) {
  return readLesson(file)
    .slidesOf("teacher")
    .flatMap(({ pieces }, index) => {
      const outputs = pieces.flatMap((piece) => piece.outputs);
      return outputs.some((output) => "data" in output && PLOTLY_MIME in output.data) ? [index + 1] : [];
    });
}

/**
 * @param {string} name
 * @param {Redraw[]} redraws
 */
function rowOf(name, redraws) {
  const worst = redraws.reduce((a, b) => (b.seconds > a.seconds ? b : a));
  const typical = formatSeconds(median(redraws.map(({ seconds }) => seconds)));
  return [name, String(redraws.length), typical, `${formatSeconds(worst.seconds)} (${worst.place})`];
}

/** @param {import("./measure.mjs").Plan} plan */
export async function slides({ lessons: numbers }) {
  /** @type {typeof import("../lib/workbench/handout/export/export.js")} */
  const { exportHandouts } = load("../dist/workbench/handout/export/export.js");
  const files = listLessons().filter((file) => numbers?.includes(path.basename(file).split("-")[0]) ?? true);
  if (files.length === 0) throw new Error("--lessons names no lesson. Give numbers such as 02,11.");
  const out = mkdtempSync(path.join(os.tmpdir(), "evalbook-bench-"));
  const browser = await launchBrowser();
  try {
    await exportHandouts(files, { out, edition: "teacher", run: false }, say);
    const rows = [["Lesson", "Chart slides with a number to change", "Median", "Worst (slide)"]];
    /** @type {Redraw[]} */
    const all = [];
    for (const file of files) {
      const { name } = path.parse(file);
      const first = all.length;
      for (const number of chartSlidesOf(file)) {
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        await page.goto(`${pathToFileURL(path.join(out, "teacher", `${name}.html`))}#slides=${number}`);
        await page.waitForSelector(".show:not([aria-busy])", { timeout: 0 });
        await page.evaluate(MARK_CHARTS);
        if ((await page.locator(".current .parameter").count()) > 0) await page.waitForTimeout(TALK);
        const redraw = /** @type {Omit<Redraw, "place"> | undefined} */ (await page.evaluate(REDRAW));
        await page.close();
        if (!redraw) continue;
        all.push({ ...redraw, place: `${name.split("-")[0]}: ${number}` });
        say(`${name}, slide ${number}: ${formatSeconds(redraw.seconds)}`);
      }
      if (all.length > first) rows.push(rowOf(name, all.slice(first)));
    }
    if (all.length > 0) rows.push(rowOf("All", all), ["Target", "", "2 s", "5 s"]);
    printTable(`Redrawing a slide in Chromium ${browser.version()}`, rows);
    const changed = all.filter(({ isSame }) => !isSame).map(({ place }) => place);
    if (changed.length > 0)
      throw new Error(`These slides differ from the stored run: ${changed.join(", ")}.`);
    console.log("\nEach redrawn slide reads as it does after the stored run of all cells.");
  } finally {
    await browser.close();
    rmSync(out, { recursive: true, force: true });
  }
}
