// evaluateTable: how often its verdict is right, and what it costs at growing sizes.
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { lib } from "./library.mjs";
import { benchDir, formatBytes, formatSeconds, printTable, runForJson } from "./measure.mjs";
import { AMOUNTS, rateAmount } from "./verdict-amounts.mjs";
import { countVerdicts, KINDS } from "./verdict-tables.mjs";

const RUNS = { noise: 100, signal: 20, amounts: 400 };
const SIZES = [25_000, 50_000, 100_000];

export async function verdictRates() {
  const rows = [["Table", '"better" on noise', '"worse" on noise', '"better" on a signal', "Withheld"]];
  for (const kind of KINDS) {
    say(`${kind.name} …`);
    const noise = await countVerdicts(lib, kind, 0, RUNS.noise);
    const signal = await countVerdicts(lib, kind, 1, RUNS.signal);
    const withheld = String(noise.withheld + signal.withheld);
    rows.push([
      kind.name,
      lib.percent(noise.better / RUNS.noise),
      lib.percent(noise.worse / RUNS.noise),
      lib.percent(signal.better / RUNS.signal, 0),
      withheld,
    ]);
  }
  printTable(`Verdicts on ${RUNS.noise} synthetic tables of noise and ${RUNS.signal} with a signal`, rows);
}

export async function verdictAmounts() {
  const rows = [["Label", "Rows", "Covered", "A false verdict", 'A true "better"', "Not scored"]];
  for (const [name, draw] of Object.entries(AMOUNTS)) {
    for (const size of [100, 330]) {
      const { covered, wrong, found, unscored } = await rateAmount(lib, draw, size, RUNS.amounts);
      rows.push([
        name,
        String(size),
        ...[covered, wrong, found].map((rate) => lib.percent(rate)),
        String(unscored),
      ]);
    }
  }
  printTable(`Intervals and verdicts on ${RUNS.amounts} synthetic tables of each kind`, rows);
}

export async function verdictCost() {
  const rows = [["Table", "Rows", "Time", "CPU time", "Peak memory", "Verdict"]];
  for (const table of ["reviews", "numbers"]) {
    for (const size of SIZES) {
      say(`Evaluating ${size} rows of ${table} …`);
      const command = [process.execPath, path.join(benchDir, "verdict-worker.mjs"), table, String(size)];
      const { seconds, cpuSeconds, peakBytes, verdict } = await runForJson(command);
      const cost = [formatSeconds(seconds), formatSeconds(cpuSeconds), formatBytes(peakBytes)];
      rows.push([table, size.toLocaleString("en-US"), ...cost, verdict]);
    }
  }
  printTable("evaluateTable: synthetic tables with a user, a day and a leaking column", rows);
}
