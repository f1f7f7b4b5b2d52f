// findContamination: how often it is right, and what it costs at growing sizes.
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { lib } from "./library.mjs";
import { benchDir, formatBytes, formatSeconds, printTable, runForJson } from "./measure.mjs";
import { KINDS, plantAndFind } from "./planted.mjs";

const MEGABYTES = { English: [25, 50, 100], Chinese: [100], reviews: [100] };

export async function contaminationRates() {
  const rows = [["Texts", "Found, 0 edits", "1 edit", "3 edits", "False alarms"]];
  for (const kind of Object.keys(KINDS)) {
    say(`${kind} …`);
    const runs = [];
    for (const edits of [0, 1, 3])
      runs.push(await plantAndFind(lib, kind, { planted: 100, edits, seed: edits }));
    const [alarms, clean] = [
      lib.sum(runs.map((run) => run.falseAlarms)),
      lib.sum(runs.map((run) => run.clean)),
    ];
    rows.push([
      kind,
      ...runs.map(({ found }) => String(found)),
      `${alarms} of ${clean.toLocaleString("en-US")}`,
    ]);
  }
  printTable("findContamination: 100 planted texts, with their case, width and punctuation changed", rows);
}

export async function contaminationCost() {
  const rows = [["Text", "Corpus", "Time", "CPU time", "Peak memory", "Found of 500", "False alarms"]];
  for (const [kind, sizes] of Object.entries(MEGABYTES)) {
    for (const size of sizes) {
      say(`Searching ${size} MB of ${kind} …`);
      const command = [process.execPath, path.join(benchDir, "contamination-worker.mjs"), kind, String(size)];
      const { seconds, cpuSeconds, peakBytes, found, falseAlarms } = await runForJson(command);
      const cost = [formatSeconds(seconds), formatSeconds(cpuSeconds), formatBytes(peakBytes)];
      rows.push([kind, `${size} MB`, ...cost, String(found), String(falseAlarms)]);
    }
  }
  printTable("findContamination: 10,000 synthetic questions, 500 of them planted with two edits", rows);
}
