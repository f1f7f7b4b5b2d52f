// Our side of one measurement, in a process of its own so that its peak memory is its own.
import { CASES } from "./cases.mjs";
import { leakageDemos } from "./leakage-demos.mjs";
import { clearCaches, lib } from "./library.mjs";
import { SCALING } from "./scaling.mjs";

const WARM_UPS = 2;
const [kind, name, amount] = process.argv.slice(2);

/**
 * @param {() => Promise<number[]>} work
 * @param {number} repeats
 */
async function time(work, repeats) {
  const seconds = [];
  /** @type {number[]} */
  let scores = [];
  for (let i = 0; i < repeats; i++) {
    clearCaches();
    const start = performance.now();
    scores = await work();
    seconds.push((performance.now() - start) / 1000);
  }
  return { seconds, scores };
}

async function measure() {
  if (kind === "demos") return time(leakageDemos, 1);
  await lib.loadTf();
  if (kind === "scaling") {
    await time(SCALING[name].prepare(200), 1);
    return time(SCALING[name].prepare(Number(amount)), 1);
  }
  // Through JSON, as the peer gets it.
  const data = JSON.parse(JSON.stringify(CASES[name].data()));
  await time(() => CASES[name].run(data), WARM_UPS);
  return time(() => CASES[name].run(data), Number(amount));
}

const result = await measure();
const backend = (await lib.loadTf()).getBackend();
console.log(JSON.stringify({ ...result, backend, peakBytes: process.resourceUsage().maxRSS * 1024 }));
