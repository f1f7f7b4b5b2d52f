// The final project over many secrets: what its worked solution earns, and how far other evaluations miss.
// It runs the notebook's own cells. The secrets are "1", "2" and so on, so a run can be repeated.
import { mkdtempSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { transformSync } from "esbuild";
import { remove } from "../lib/workbench/system/files.mjs";
import { say } from "../lib/workbench/system/report.mjs";
import { lib } from "./library.mjs";
import { benchDir, median, printTable } from "./measure.mjs";

const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/workbench/lesson/files.js")} */
const { readLesson } = load("../dist/workbench/lesson/files.js");
/** @type {typeof import("../lib/workbench/lesson/project/orders.js")} */
const { makeTerm } = load("../dist/workbench/lesson/project/orders.js");

const SECRETS = 200;

/** The notebook without its starters, as a function of the library that it imports. */
function compileProject() {
  const { cells } = readLesson(path.join(benchDir, "../notebooks/22-project.ipynb"));
  const sources = cells.flatMap(({ type, role, source }) =>
    type === "code" && role !== "exercise" ? source : [],
  );
  const { code } = transformSync(sources.join("\n").replace(/^import [^;]*;/gm, ""), { loader: "ts" });
  return new Function("lib", `with (lib) return (async () => { ${code}; return { ways, interval }; })()`);
}

export async function project() {
  const [run, folder] = [compileProject(), mkdtempSync(path.join(os.tmpdir(), "evalbook-project-"))];
  const quiet = { markdown() {}, table() {}, claim() {} };
  const readTable = (/** @type {string} */ file) => lib.readTable(path.join(folder, path.basename(file)));
  /** @type {{ isFull: boolean, ways: { 做法: string, 估计: number, 真实: number }[], width: number }[]} */
  const terms = [];
  for (let secret = 1; secret <= SECRETS; secret++) {
    for (const [name, text] of makeTerm(String(secret)).tables) writeFileSync(path.join(folder, name), text);
    if (secret % 20 === 0) say(`${secret} of ${SECRETS} secrets …`);
    let isFull = true;
    /** @type {(...given: Parameters<typeof lib.checkAnswer>) => Promise<void>} */
    const checkAnswer = async (...given) => {
      const { log } = console;
      console.log = () => {};
      isFull = (await lib.checkAnswer(...given)).holds && isFull;
      console.log = log;
    };
    const { ways, interval } = await run({ ...lib, ...quiet, readTable, checkAnswer });
    terms.push({ isFull, ways, width: interval.high - interval.low });
  }
  remove(folder);

  const spread = (/** @type {number[]} */ shares) => {
    const [middle, least, most] = [median(shares), Math.min(...shares), Math.max(...shares)];
    return `${(100 * middle).toFixed(1)} (${(100 * least).toFixed(1)} to ${(100 * most).toFixed(1)})`;
  };
  const rows = terms[0].ways.map(({ 做法: name }, i) => {
    const truths = terms.map(({ ways }) => ways[i].真实);
    const gaps = terms.map(({ ways }) => ways[i].估计 - ways[i].真实);
    return [name, spread(truths), spread(gaps), String(gaps.filter((gap) => gap >= 0.1).length)];
  });
  printTable(`The final project over ${SECRETS} secrets: median (least to greatest)`, [
    ["Evaluation", "True accuracy, %", "Too high by, points", "By 10 or more"],
    ...rows,
  ]);
  const full = terms.filter(({ isFull }) => isFull).length;
  console.log(
    `The solution passes every check ${full} times. Its width is ${spread(terms.map(({ width }) => width))}.`,
  );
  const truths = terms.map(({ ways }) => ways[ways.length - 1].真实);
  const blind = Math.max(
    ...truths.map((low) => truths.filter((one) => low <= one && one <= low + 0.08).length),
  );
  console.log(`The best fixed interval of 8 points holds its accuracy ${blind} times.`);
}
