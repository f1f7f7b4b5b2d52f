// What a class waits for: the server, the kernel, and the lessons' cells.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, mkdtempSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { remove } from "../lib/workbench/system/files.mjs";
import { packageRoot } from "../lib/workbench/system/paths.mjs";
import { npmCommand } from "../lib/workbench/setup/installing.mjs";
import { isWindows, killTree, run } from "../lib/workbench/system/programs.mjs";
import { say } from "../lib/workbench/system/report.mjs";
import { formatBytes, formatSeconds, median, ourSide, printTable, runForJson } from "./measure.mjs";

const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/workbench/kernel/client/execute.js")} */
const { executeNotebook } = load("../dist/workbench/kernel/client/execute.js");
/** @type {typeof import("../lib/workbench/lesson/files.js")} */
const { readNotebook } = load("../dist/workbench/lesson/files.js");
/** @type {typeof import("../lib/workbench/kernel/client/client.js")} */
const { KernelClient } = load("../dist/workbench/kernel/client/client.js");

const lessonsDir = path.join(packageRoot, "notebooks");
const since = (/** @type {number} */ start) => (performance.now() - start) / 1000;

/**
 * @param {number} repeats
 * @param {() => Promise<number>} measure
 */
async function medianOf(repeats, measure) {
  const seconds = [];
  for (let i = 0; i < repeats; i++) seconds.push(await measure());
  return formatSeconds(median(seconds));
}

/**
 * From typing `npm start` until JupyterLab has answered a request for its page.
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
async function timeStart({ cwd = packageRoot, env = {} } = {}) {
  const start = performance.now();
  const [npm, ...args] = [...npmCommand(), "start", "--", "--no-browser", "--port", "0"];
  const server = spawn(npm, args, {
    cwd,
    env: { ...process.env, ...env },
    detached: !isWindows,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  try {
    let output = "";
    for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
      const [url] = /http:\/\/\S+(?=\s)/.exec((output += text)) ?? [];
      if (!url) continue;
      await (await fetch(url, { redirect: "manual" })).text();
      return since(start);
    }
    throw new Error(`npm start ended without serving.\n${output}`);
  } finally {
    // As Ctrl-C does, so that it stops JupyterLab in turn.
    if (isWindows || !server.pid || server.exitCode !== null) killTree(server);
    else process.kill(-server.pid, "SIGINT");
    server.stdout.resume();
    await closed;
  }
}

/**
 * The bytes of the files under a folder.
 * @param {string} dir
 * @returns {number}
 */
function sizeOf(dir) {
  const sizes = readdirSync(dir, { withFileTypes: true }).map((entry) =>
    entry.isDirectory() ? sizeOf(path.join(dir, entry.name)) : lstatSync(path.join(dir, entry.name)).size,
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** One `npm start` in a new clone of the last commit, with npm's and conda's caches empty, and one with them full. */
export async function firstStart() {
  const temp = mkdtempSync(path.join(os.tmpdir(), "evalbook-first-start-"));
  const env = {
    EVALBOOK_HOME: "",
    // The addon is begun only once the page is served, so it is no part of this wait.
    EVALBOOK_BACKEND: "wasm",
    npm_config_cache: path.join(temp, "npm"),
    CONDA_PKGS_DIRS: path.join(temp, "conda"),
    PIP_CACHE_DIR: path.join(temp, "pip"),
  };
  const rows = [["Download caches", "Until it serves", "In the folder", "JupyterLab", "Target"]];
  try {
    for (const caches of ["Empty", "Full"]) {
      const cwd = path.join(temp, caches);
      await run(["git", "clone", packageRoot, cwd]);
      const seconds = await timeStart({ cwd, env });
      const jupyter = existsSync(path.join(cwd, ".evalbook", "jupyter")) ? "installed" : "found";
      rows.push([caches, formatSeconds(seconds), formatBytes(sizeOf(cwd)), jupyter, "90 s"]);
    }
  } finally {
    remove(temp);
  }
  printTable("The first start", rows);
}

/**
 * From starting a kernel until it has run a cell that imports the library and evaluates a learner.
 * @param {string} backend
 * @param {string} learner
 */
async function timeFirstResult(backend, learner) {
  const source =
    `import { crossValidate, ${learner}, loadIris } from "../lib";\n` +
    `await crossValidate(${learner}(), loadIris(), { cv: 10 });`;
  /** @type {any} */
  const notebook = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: {},
    cells: [{ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }],
  };
  const start = performance.now();
  let seconds = NaN;
  await executeNotebook(notebook, {
    path: path.join(lessonsDir, "first-result.ipynb"),
    env: { EVALBOOK_BACKEND: backend },
    onCell: () => (seconds = since(start)),
  });
  return seconds;
}

/** From an interrupt until the cell has ended, for the slowest kind to stop: code with no loop that never waits. */
async function timeStop() {
  const kernel = await KernelClient.start({ cwd: lessonsDir });
  try {
    const started = new Promise((resolve) => {
      kernel.listeners.add(({ header }) => header.msg_type === "stream" && resolve(undefined));
    });
    const running = kernel.execute(
      "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); console.log(); fib(99);",
    );
    await Promise.race([started, running]);
    const start = performance.now();
    await kernel.interrupt();
    await running;
    return since(start);
  } finally {
    await kernel.close();
  }
}

/**
 * The median time of a training cell in a kernel's first 50 runs of it, and in runs 151 to 200.
 * @param {string} backend
 */
async function timeReruns(backend) {
  const kernel = await KernelClient.start({ cwd: lessonsDir, env: { EVALBOOK_BACKEND: backend } });
  try {
    await kernel.execute('import { loadIris, logisticRegression } from "../lib";');
    const seconds = [];
    for (let run = 0; run < 200; run++) {
      const start = performance.now();
      await kernel.execute(`const model = await logisticRegression().fit(loadIris()); // ${run}`);
      seconds.push(since(start));
    }
    return [seconds.slice(0, 50), seconds.slice(150)]
      .map((some) => formatSeconds(median(some)))
      .join(", then ");
  } finally {
    await kernel.close();
  }
}

/** @param {import("./measure.mjs").Plan} plan */
export async function startUp({ backends, repeats }) {
  const rows = [["Wait", ...backends, "Target"]];
  /** @type {[string, (backend: string) => Promise<number>, string][]} */
  const waits = [
    ["Kernel start to first result (a tree)", (backend) => timeFirstResult(backend, "decisionTree"), "4 s"],
    [
      "The same with a logistic regression",
      (backend) => timeFirstResult(backend, "logisticRegression"),
      "4 s",
    ],
    [
      "The four leakage demos, loading tfjs included",
      async (backend) => (await runForJson(...ourSide(backend, "demos"))).seconds,
      "5 s",
    ],
    ["An interrupt, until endless recursion stops", timeStop, "1 s"],
  ];
  for (const [title, measure, target] of waits) {
    say(`${title} …`);
    const cells = [];
    for (const backend of backends) cells.push(await medianOf(repeats, () => measure(backend)));
    rows.push([title, ...cells, target]);
  }
  const reruns = [];
  for (const backend of backends) reruns.push(await timeReruns(backend));
  rows.push(["A training cell: runs 1–50, then 151–200", ...reruns, "No growth"]);
  say("npm start …");
  await timeStart(); // does any set-up that is missing
  const served = await medianOf(repeats, timeStart);
  rows.push(["A warm `npm start` until it serves", ...backends.map((_, i) => (i ? "–" : served)), "5 s"]);
  printTable("Start-up", rows);
}

/**
 * Matches a call of `progress`, or of one of a lesson's functions that calls it.
 * @param {string[]} sources
 */
function progressLoopIn(sources) {
  const functions = [...sources.join("\n").matchAll(/^(?:async )?function (\w+)[^]*?^}/gm)];
  const looping = functions.filter(([text]) => /\bprogress\(/.test(text)).map(([, name]) => name);
  return new RegExp(`\\b(${["progress", ...looping].join("|")})\\(`);
}

/** @param {import("./measure.mjs").Plan} plan */
export async function lessons({ backends: [backend] }) {
  const rows = [
    ["Lesson", "All cells", "Slowest cell with a progress loop", "Slowest other cell (target 2 s)"],
  ];
  for (const file of readdirSync(lessonsDir).filter((name) => /^\d.*\.ipynb$/.test(name))) {
    say(`${file} …`);
    const notebook = await readNotebook(path.join(lessonsDir, file));
    const loop = progressLoopIn(notebook.cells.map((cell) => cell.source));
    const slowest = { looping: 0, other: 0 };
    let total = 0;
    await executeNotebook(notebook, {
      path: path.join(lessonsDir, file),
      env: { EVALBOOK_BACKEND: backend },
      onCell(index, seconds) {
        const kind = loop.test(notebook.cells[index].source) ? "looping" : "other";
        slowest[kind] = Math.max(slowest[kind], seconds);
        total += seconds;
      },
    });
    const times = [total, slowest.looping, slowest.other].map((seconds) =>
      seconds ? formatSeconds(seconds) : "–",
    );
    rows.push([path.basename(file, ".ipynb"), ...times]);
  }
  printTable(`Lessons, one run each on the ${backend} backend`, rows);
}
