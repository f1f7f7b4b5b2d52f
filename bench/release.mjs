// The slowest lessons of an earlier commit, with Run All on that commit's kernel and library and on today's,
// and then on the two libraries alone.
import { mkdtempSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { remove } from "../lib/workbench/system/files.mjs";
import { homeOf, packageRoot } from "../lib/workbench/system/paths.mjs";
import { run } from "../lib/workbench/system/programs.mjs";
import { say } from "../lib/workbench/system/report.mjs";
import { formatSeconds, median, printTable, runForJson } from "./measure.mjs";

const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/workbench/lesson/files.js")} */
const { readNotebook } = load("../dist/workbench/lesson/files.js");
/** @type {typeof import("../lib/workbench/kernel/client/client.js")} */
const { KernelClient } = load("../dist/workbench/kernel/client/client.js");

const SLOWEST = ["02", "07", "08", "11", "15"];
const MOST_ROUNDS = 3;

/**
 * Sends every cell at once, as JupyterLab does, to a kernel that has started. Gives the seconds until the last ends.
 * @param {string} file
 * @param {string} root The checkout whose kernel runs it.
 * @param {string} backend
 */
async function timeRunAll(file, root, backend) {
  const cells = (await readNotebook(file)).cells.filter(({ cell_type }) => cell_type === "code");
  const kernel = await KernelClient.start({
    cwd: path.join(root, "notebooks"),
    script: path.join(root, "dist/workbench/kernel/main.js"),
    env: { EVALBOOK_BACKEND: backend, EVALBOOK_HOME: homeOf(packageRoot) },
  });
  try {
    const start = performance.now();
    const replies = await Promise.all(cells.map(({ source, metadata }) => kernel.execute(source, metadata)));
    const failed = replies.find(({ reply }) => reply.status !== "ok");
    if (failed) throw new Error(`${file} failed in ${root}: ${failed.reply.evalue}`);
    return (performance.now() - start) / 1000;
  } finally {
    await kernel.close();
  }
}

/**
 * The same cells in a new process with no kernel, as a handout runs them. Loading the library counts.
 * @type {typeof timeRunAll}
 */
async function timeLibrary(file, root, backend) {
  const command = [process.execPath, path.join(packageRoot, "bench/release-worker.mjs"), root, file];
  const env = { EVALBOOK_BACKEND: backend, EVALBOOK_HOME: homeOf(packageRoot) };
  return (await runForJson(command, env)).seconds;
}

/** @param {import("./measure.mjs").Plan} plan */
export async function release({ backends, repeats, against, lessons = SLOWEST }) {
  const old = mkdtempSync(path.join(os.tmpdir(), "evalbook-release-"));
  try {
    say(`Installing and building ${against} …`);
    await run(["git", "clone", packageRoot, old]);
    await run(["git", "-C", old, "checkout", against]);
    await run([process.execPath, path.join(old, "lib/workbench/cli/bootstrap.mjs"), "build"]);

    const names = readdirSync(path.join(old, "notebooks")).filter((one) =>
      lessons.includes(one.split("-")[0]),
    );
    for (const [title, time] of Object.entries({ "Run All": timeRunAll, "In plain Node": timeLibrary })) {
      const rows = [["Lesson", ...backends, "Target"]];
      for (const name of names) {
        say(`${title}: ${name} …`);
        const file = path.join(old, "notebooks", name);
        const row = [path.parse(name).name];
        for (const backend of backends) {
          /** @type {number[][]} */
          const rounds = [];
          while (rounds.length < Math.min(repeats, MOST_ROUNDS))
            rounds.push([await time(file, old, backend), await time(file, packageRoot, backend)]);
          const [before, now] = [0, 1].map((side) => formatSeconds(median(rounds.map((one) => one[side]))));
          row.push(`${before} to ${now}, ${median(rounds.map(([a, b]) => a / b)).toFixed(1)}×`);
        }
        rows.push([...row, "2×"]);
      }
      printTable(`${title}: the notebooks of ${against}, on its library and on today's`, rows);
    }
  } finally {
    remove(old);
  }
}
