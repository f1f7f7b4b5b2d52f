// evaluatePredictions: how often it is wrong, and what a million rows cost.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { lib } from "./library.mjs";
import { benchDir, formatBytes, formatSeconds, printTable, runForJson } from "./measure.mjs";
import { CASES, measureRates } from "./result-cases.mjs";

const ROWS = 1_000_000;
const RUNS = 500;
const LAYOUTS = {
  classes: "One table: predictions, scores and 5 slices",
  quantities: "One table: regression",
  files: "A file for each model, in different orders",
};

/**
 * @param {string} folder
 * @param {number} rows
 */
export function writeResults(folder, rows) {
  const random = lib.createRandom(0);
  const truths = lib.range(rows).map(() => random.randint(2));
  /** @type {(name: string, head: string, line: (i: number) => unknown[], order?: number[]) => void} */
  const write = (name, head, line, order = lib.range(rows)) =>
    fs.writeFileSync(
      path.join(folder, `${name}.csv`),
      `${head}\n${order.map((i) => line(i).join()).join("\n")}\n`,
    );
  const scoreOf = (/** @type {number} */ i) => 1 / (1 + Math.exp(1 - 2 * truths[i] + random.normal()));

  write("classes", "id,subject,truth,a,a_score,b,b_score,c,c_score", (i) => [
    ...[i, `s${i % 5}`, truths[i]],
    ...[i, i, i].map(scoreOf).flatMap((score) => [Number(score > 0.5), score.toFixed(6)]),
  ]);
  write("quantities", "id,truth,a,b,c", (i) => {
    const truth = random.normal(100, 10);
    return [i, ...[0, 3, 3, 4].map((spread) => random.normal(truth, spread).toFixed(4))];
  });
  for (const name of ["a", "b", "c"]) {
    write(
      name,
      "id,truth,predicted",
      (i) => [`q${i}`, truths[i], Number(scoreOf(i) > 0.5)],
      random.permutation(rows),
    );
  }
}

export async function resultsCost() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "evalbook-results-"));
  const rows = [["CSV", "Reading", "In all", "CPU", "Peak memory"]];
  try {
    writeResults(folder, ROWS);
    for (const [layout, title] of Object.entries(LAYOUTS)) {
      say(`${title} …`);
      const cost = await runForJson([
        process.execPath,
        path.join(benchDir, "results-worker.mjs"),
        layout,
        folder,
      ]);
      rows.push([
        title,
        formatSeconds(cost.readSeconds),
        formatSeconds(cost.seconds),
        formatSeconds(cost.cpuSeconds),
        formatBytes(cost.peakBytes),
      ]);
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
  printTable(
    "evaluatePredictions: a million synthetic rows of three models, from the file to the report",
    rows,
  );
}

export async function resultsRates() {
  const rows = [
    ["Test set", "A false verdict", "Noise beats the baseline", "Difference covered", "Metrics covered"],
  ];
  for (const which of CASES) {
    say(`${which.name} …`);
    const { falseVerdict, inSlices, noiseWins, difference, covered } = await measureRates(lib, which, RUNS);
    const shares = Object.values(covered);
    const span = [...new Set([Math.min(...shares), Math.max(...shares)])]
      .map((share) => lib.percent(share))
      .join("–");
    const noise = which.input === "marks" || which.input === "ratings" ? "" : lib.percent(noiseWins);
    const wrong = lib.percent(falseVerdict) + (which.slices ? `, in slices ${lib.percent(inSlices)}` : "");
    rows.push([which.name, wrong, noise, lib.percent(difference), span]);
  }
  printTable(`evaluatePredictions: ${RUNS} synthetic test sets of equally good models`, rows);
}
