// What a student waits for in a live handout, beside the kernel and beside Pyodide.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { say } from "../lib/workbench/system/report.mjs";
import { formatBytes, formatSeconds, median, printTable } from "./measure.mjs";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */

// Under another name, so that the type check reads the sources and not the build.
const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/workbench/kernel/client/execute.js")} */
const { executeNotebook } = load("../dist/workbench/kernel/client/execute.js");
/** @type {typeof import("../lib/workbench/lesson/files.js")} */
const { readLesson } = load("../dist/workbench/lesson/files.js");
/** @type {typeof import("../lib/workbench/system/browser.js")} */
const { launchBrowser } = load("../dist/workbench/system/browser.js");
/** @type {typeof import("../lib/workbench/system/course.js")} */
const { listLessons } = load("../dist/workbench/system/course.js");

const RERUNS = 10;
/** It is rerun, and so is the lesson that needs the most memory. */
const RERUN_LESSON = "08";
/** A reader looks at the results between runs, and the browser collects garbage when a page is idle. */
const READING_SECONDS = 20;
/** A whole lesson takes seconds, so it is timed at most this often. */
const MOST_ROUNDS = 3;

/** Presses 运行全部, and gives the seconds until the first new output is on the page and until the run has ended. */
const RUN_ALL = `new Promise((resolve, reject) => {
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  const status = document.querySelector("[role=status]");
  let first;
  const outputs = new MutationObserver(() => {
    if (!document.querySelector(".output")) return;
    first = seconds();
    outputs.disconnect();
  });
  const end = new MutationObserver(() => {
    if (status.textContent === "正在运行") return;
    end.disconnect();
    if (status.textContent === "运行完毕") resolve({ first, whole: seconds() });
    else reject(new Error(document.querySelector(".error")?.textContent ?? status.textContent));
  });
  document.querySelector(".toolbar .primary").click();
  outputs.observe(document.body, { childList: true, subtree: true });
  end.observe(status, { childList: true });
})`;

/** Playwright's own search for a field would leave its garbage in the page. @param {number} seed */
const typeSeed = (seed) => `{
  const field = [...document.querySelectorAll(".field label")].find((one) => one.textContent === "SEED").control;
  field.value = ${seed};
  field.dispatchEvent(new Event("input"));
}`;

const NOTE_FIRST_CHART = `new MutationObserver((_, observer) => {
  if (!document.querySelector(".chart.drawn")) return;
  window.firstChart = performance.now();
  observer.disconnect();
}).observe(document, { attributeFilter: ["class"], subtree: true })`;

/** @param {Page} page */
const chartsDrawn = (page) =>
  page.waitForFunction('!document.querySelector(".chart.waiting")', null, { timeout: 0, polling: 100 });

/**
 * Does some work on a page of a new browser, so that nothing is cached.
 * @template T
 * @param {string} url
 * @param {(page: Page, browser: Browser) => Promise<T>} work
 */
async function onNewPage(url, work) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.addInitScript(NOTE_FIRST_CHART);
    await page.goto(url, { timeout: 0 });
    await chartsDrawn(page);
    return await work(page, browser);
  } finally {
    await browser.close();
  }
}

/**
 * The most memory that the page's process, its worker included, has held so far, or with VmRSS what it holds now.
 * Only Linux tells.
 * @param {Browser} browser
 */
async function memoryBytes(browser, field = "VmHWM") {
  if (process.platform !== "linux") return 0;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) =>
      Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]),
    );
  return 1024 * Math.max(...sizes);
}

/**
 * The memory held after a first run and each rerun, and the peak until then. Each rerun has another seed, so
 * that its charts differ and are drawn again.
 * @param {string} file
 * @param {number} pause The seconds after each run.
 */
function rerunRows(file, pause) {
  const name = `${path.parse(file).name}, ${pause > 0 ? `${pause} s apart` : "without a pause"}`;
  say(`${name}: ${RERUNS} reruns …`);
  return onNewPage(pathToFileURL(file).href, async (page, browser) => {
    const megabytes = async (field = "VmHWM") => ((await memoryBytes(browser, field)) / 1e6).toFixed(0);
    const [held, peak] = [
      [name, "Held"],
      ["", "Peak so far"],
    ];
    for (let run = 0; run <= RERUNS; run++) {
      if (run > 0) await page.evaluate(typeSeed(1000 + run));
      await page.evaluate(RUN_ALL);
      await chartsDrawn(page);
      await sleep(1000 * pause);
      held.push(await megabytes("VmRSS"));
      peak.push(await megabytes());
    }
    return [held, peak];
  });
}

/** The seconds from asking for Pyodide, served on loopback and with no package, until it has evaluated `1`. */
async function timePyodide() {
  const folder = path.dirname(load.resolve("pyodide/package.json"));
  /** @type {Record<string, string>} */
  const types = { ".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = http.createServer(({ url = "" }, response) => {
    response.setHeader("Content-Type", types[path.extname(url)] ?? "text/html");
    response.end(/pyodide|python/.test(url) ? readFileSync(path.join(folder, path.basename(url))) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const start = `(async () => {
    const start = performance.now();
    (await (await import("/pyodide.mjs")).loadPyodide()).runPython("1");
    return (performance.now() - start) / 1000;
  })()`;
  try {
    return Number(await onNewPage(`http://127.0.0.1:${port}/`, (page) => page.evaluate(start)));
  } finally {
    server.close();
  }
}

/**
 * The seconds that the student's cells take in a kernel that has already started.
 * @param {string} file
 * @param {string} backend
 */
async function timeKernel(file, backend) {
  const lesson = readLesson(file);
  const notebook = { ...lesson.notebook, cells: lesson.cellsOf("student").map(({ stored }) => stored) };
  let total = 0;
  const onCell = (/** @type {number} */ _, /** @type {number} */ seconds) => void (total += seconds);
  await executeNotebook(notebook, { path: file, env: { EVALBOOK_BACKEND: backend }, onCell });
  return total;
}

/**
 * The seconds that a reader who runs nothing waits: for the text, and for the first chart.
 * @param {Page} page
 */
async function timeOpening(page) {
  const times = '[performance.getEntriesByName("first-contentful-paint")[0].startTime, window.firstChart]';
  return /** @type {number[]} */ (await page.evaluate(times)).map((milliseconds) => milliseconds / 1000);
}

/**
 * The medians of some rounds. The sides take turns, so that a change in the machine's load touches them alike.
 * @param {number} count
 * @param {() => Promise<Record<string, number>>} round
 */
async function mediansOf(count, round) {
  const rounds = [await round()];
  while (rounds.length < count) rounds.push(await round());
  return Object.fromEntries(
    Object.keys(rounds[0]).map((key) => [key, median(rounds.map((one) => one[key]))]),
  );
}

/** @param {number} ratio */
const times = (ratio) => `${ratio.toFixed(1)}×`;

/** @param {import("./measure.mjs").Plan} plan */
export async function handouts({ backends: [backend], repeats, lessons: numbers }) {
  /** @type {typeof import("../lib/workbench/handout/export/export.js")} */
  const { exportHandouts } = load("../dist/workbench/handout/export/export.js");
  const files = listLessons().filter((file) => numbers?.includes(path.basename(file).split("-")[0]) ?? true);
  if (files.length === 0) throw new Error("--lessons names no lesson. Give numbers such as 02,11.");
  const out = mkdtempSync(path.join(os.tmpdir(), "evalbook-bench-"));
  const pageOf = (/** @type {string} */ file, kind = "live") =>
    path.join(out, kind, "student", `${path.parse(file).name}.html`);
  try {
    await exportHandouts(files, { out: path.join(out, "live"), edition: "student", run: false }, say);
    const rows = [
      [
        "Lesson",
        "Size",
        "First result",
        "Sooner than Pyodide",
        "All cells",
        "Of the kernel's time",
        "Peak memory",
      ],
      ["Target", "6 MB", "1 s", "2×", "", "1.5×", "400 MB"],
    ];
    let hungriest = { file: "", peak: -1 };
    for (const file of files) {
      const { name } = path.parse(file);
      say(`${name} …`);
      const { first, whole, peak, pyodide, kernel } = await mediansOf(
        Math.min(repeats, MOST_ROUNDS),
        async () => ({
          ...(await onNewPage(pathToFileURL(pageOf(file)).href, async (page, browser) => ({
            .../** @type {object} */ (await page.evaluate(RUN_ALL)),
            peak: await memoryBytes(browser),
          }))),
          pyodide: await timePyodide(),
          kernel: await timeKernel(file, backend),
        }),
      );
      if (peak > hungriest.peak) hungriest = { file, peak };
      const size = `${(statSync(pageOf(file)).size / 1e6).toFixed(1)} MB`;
      const start = [formatSeconds(first), times(pyodide / first)];
      rows.push([name, size, ...start, formatSeconds(whole), times(whole / kernel), formatBytes(peak)]);
    }
    const pyodide = `Pyodide ${load("pyodide/package.json").version}`;
    printTable(`Live handouts, beside ${pyodide} and the kernel on the ${backend} backend`, rows);

    const { file } = hungriest;
    const { name } = path.parse(file);
    say(`${name}, which needs the most memory: opening …`);
    await exportHandouts(
      [file],
      { out: path.join(out, "static"), edition: "student", run: false, static: true },
      say,
    );
    const [live, plain] = ["live", "static"].map((kind) => pathToFileURL(pageOf(file, kind)).href);
    const { text, chart, plainText, plainChart } = await mediansOf(repeats, async () => {
      const [text, chart] = await onNewPage(live, timeOpening);
      const [plainText, plainChart] = await onNewPage(plain, timeOpening);
      return { text, chart, plainText, plainChart };
    });
    printTable(`Opening ${name}`, [
      ["Page", "Text", "First chart"],
      ["Live", formatSeconds(text), formatSeconds(chart)],
      ["Static", formatSeconds(plainText), formatSeconds(plainChart)],
    ]);
    const rerun = files.filter((one) => one === file || path.basename(one).startsWith(`${RERUN_LESSON}-`));
    const trends = [["Lesson", "Memory", ...Array.from({ length: RERUNS + 1 }, (_, run) => String(run + 1))]];
    for (const one of rerun)
      for (const pause of [0, READING_SECONDS]) trends.push(...(await rerunRows(pageOf(one), pause)));
    printTable(
      `Memory in MB, run by run, each with another seed. The target for lesson ${RERUN_LESSON} is 400 and no growth`,
      trends,
    );
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}
