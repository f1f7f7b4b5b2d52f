// Our side of one measurement, in a process of its own so that its peak memory is its own.
import { createInterface } from "node:readline";
import { CASES } from "./cases.mjs";
import { leakageDemos } from "./leakage-demos.mjs";
import { lib } from "./library.mjs";
import { SCALING } from "./scaling.mjs";

const WARM_UPS = 2;
const [kind, name, size] = process.argv.slice(2);

/** @param {unknown} value */
const answer = (value) => console.log(JSON.stringify(value));

/** @param {() => Promise<number[]>} work */
async function time(work) {
  const start = performance.now();
  const scores = await work();
  return { seconds: (performance.now() - start) / 1000, scores };
}

async function measure() {
  if (kind === "demos") return time(leakageDemos);
  await lib.loadTf();
  if (kind === "scaling") {
    await time(SCALING[name].prepare(200));
    return time(SCALING[name].prepare(Number(size)));
  }
  // Through JSON, as the peer gets it. Each run has a copy of its own, so that no text has been read before.
  const json = JSON.stringify(CASES[name].data());
  const run = (data = JSON.parse(json)) => time(() => CASES[name].run(data));
  for (let i = 0; i < WARM_UPS; i++) await run();
  answer("ready");
  const requests = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  while (!(await requests.next()).done) answer(await run());
  return {};
}

answer({ ...(await measure()), peakBytes: process.resourceUsage().maxRSS * 1024 });
