// The leakage audit at growing sizes. Each is measured in a process of its own, for its peak memory.
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { benchDir, formatBytes, formatSeconds, printTable, runForJson } from "./measure.mjs";

const SIZES = [25_000, 50_000, 100_000];

export async function audit() {
  const rows = [["Language", "Reviews", "Time", "CPU time", "Peak memory", "Near copies found"]];
  for (const language of ["zh", "en"]) {
    for (const size of SIZES) {
      say(`Auditing ${size} reviews (${language}) …`);
      const command = [process.execPath, path.join(benchDir, "audit-worker.mjs"), language, String(size)];
      const { seconds, cpuSeconds, peakBytes, found, planted } = await runForJson(command);
      const cost = [formatSeconds(seconds), formatSeconds(cpuSeconds), formatBytes(peakBytes)];
      rows.push([language, size.toLocaleString("en-US"), ...cost, `${found} of ${planted}`]);
    }
  }
  printTable("Leakage audit: synthetic reviews with a user, a day and two features", rows);
}
