// The curves of a million scores, beside scikit-learn. Both sides draw the same numbers, and run in turn.
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { lib } from "./library.mjs";
import { benchDir, formatSeconds, median, printTable } from "./measure.mjs";
import { ensurePython } from "./python.mjs";
import { startRunner } from "./runner.mjs";

const SIZE = 1_000_000;

/** @type {Record<string, (y: number[], p: number[]) => number[]>} */
const WORK = {
  rocCurve: (y, p) => lib.rocCurve(y, p).tpr,
  precisionRecallCurve: (y, p) => lib.precisionRecallCurve(y, p).precision,
  calibrationCurve: (y, p) => lib.calibrationCurve(y, p, { nBins: 10 }).probTrue,
  averagePrecision: (y, p) => [lib.averagePrecision(y, p) ?? NaN],
};

/** @param {import("./measure.mjs").Plan} plan */
export async function curves({ repeats }) {
  const python = await ensurePython();
  const random = lib.createRandom(0);
  const p = lib.range(SIZE).map(() => random.random());
  const y = p.map((chance) => +(random.random() < chance));
  const rows = [["Work", "scikit-learn", "evalbook", "Times as fast"]];
  for (const [name, work] of Object.entries(WORK)) {
    say(`${name} …`);
    const peer = await startRunner([python, path.join(benchDir, "curves.py"), name, String(SIZE)], {});
    work(y, p);
    /** @type {number[][]} */
    const rounds = [];
    for (let round = 0; round < repeats; round++) {
      const { seconds, scores } = await peer.run();
      const start = performance.now();
      const values = work(y, p);
      rounds.push([seconds, (performance.now() - start) / 1000]);
      if (values.length === scores[0] && Math.abs(lib.mean(values) - scores[1]) < 1e-9) continue;
      peer.kill();
      throw new Error(`${name} disagrees with scikit-learn.`);
    }
    await peer.finish();
    const times = [0, 1].map((side) => rounds.map((round) => round[side])).map(median);
    rows.push([name, ...times.map(formatSeconds), `${median(rounds.map(([a, b]) => a / b)).toFixed(1)}×`]);
  }
  printTable("The curves of a million distinct scores", rows);
}
