// `node reading-worker.mjs FILE`: reads the table once, and prints the cost as JSON.
import { lib } from "./library.mjs";

const start = performance.now();
const frame = await lib.readTable(process.argv[2]);
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakBytes: maxRSS * 1024,
    rows: frame.shape[0],
  }),
);
