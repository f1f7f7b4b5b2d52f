// Times each case on both sides in turn, and checks that they computed the same thing.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { CASES } from "./cases.mjs";
import { lib } from "./library.mjs";
import { benchDir, formatBytes, formatSeconds, median, ourSide, printTable, runForJson } from "./measure.mjs";
import { ensurePython } from "./python.mjs";
import { startRunner } from "./runner.mjs";

/** @typedef {{ seconds: number[], scores: number[], peakBytes: number, version?: string }} Measurement */

/** Without these, OpenBLAS picks the best code for the processor by itself. */
const PEER_ENV = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/**
 * Runs the sides in turn, round after round, so that the runs of a round meet the machine in the same state.
 * @param {Parameters<typeof startRunner>[]} sides
 * @param {number} rounds
 * @returns {Promise<Measurement[]>}
 */
async function takeTurns(sides, rounds) {
  const runners = [];
  try {
    for (const side of sides) runners.push(await startRunner(...side));
    const runs = runners.map(() => ({
      seconds: /** @type {number[]} */ ([]),
      scores: /** @type {number[]} */ ([]),
    }));
    for (let round = 0; round < rounds; round++) {
      for (const [i, runner] of runners.entries()) {
        const { seconds, scores } = await runner.run();
        runs[i] = { seconds: [...runs[i].seconds, seconds], scores };
      }
    }
    return await Promise.all(runners.map(async (runner, i) => ({ ...runs[i], ...(await runner.finish()) })));
  } catch (error) {
    for (const runner of runners) runner.kill();
    throw error;
  }
}

/**
 * @param {string} python
 * @param {string} name
 * @param {import("./measure.mjs").Plan} plan
 */
async function measureCase(python, name, { backends, repeats }) {
  const job = CASES[name];
  const dir = mkdtempSync(path.join(os.tmpdir(), "evalbook-bench-"));
  try {
    const data = job.data();
    const input = path.join(dir, "input.json");
    writeFileSync(input, JSON.stringify({ ...data, ...job.forPeer?.(data) }));
    const command = [python, path.join(benchDir, "peer.py"), job.work, input];
    const best = await runForJson([...command, "choose"], PEER_ENV);
    const [peer, ...ours] = await takeTurns(
      [
        [[...command, JSON.stringify(best)], PEER_ENV],
        ...backends.map((backend) => ourSide(backend, "case", name)),
      ],
      repeats,
    );
    const cores = best.jobs > 1 ? "2 jobs" : "1 job";
    return { peer, ours, setting: [best.solver, cores].filter(Boolean).join(", ") };
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/**
 * @param {number[]} ours
 * @param {number[]} theirs
 * @param {number} agreement
 */
function agree(ours, theirs, agreement) {
  if (ours.length !== theirs.length) return false;
  if (agreement === 0) return ours.every((score, i) => Math.abs(score - theirs[i]) < 1e-12);
  return Math.abs(lib.mean(ours) - lib.mean(theirs)) <= agreement;
}

/** @param {import("./measure.mjs").Plan} plan */
export async function compare(plan) {
  const { backends, names } = plan;
  const python = await ensurePython();
  const speed = [["Work", "scikit-learn", ...backends, "Target"]];
  const details = [
    ["Case", "scikit-learn's best setting", "Mean score, theirs / ours", "scikit-learn", ...backends],
  ];
  let version = "";

  for (const name of names) {
    const job = CASES[name];
    say(`${name} …`);
    const { peer, ours, setting } = await measureCase(python, name, plan);
    version = peer.version ?? "";

    const agreed = ours.every(({ scores }) => agree(scores, peer.scores, job.agreement));
    if (!agreed) process.exitCode = 1;
    const ratios = ours.map(({ seconds }) =>
      median(seconds.map((time, round) => peer.seconds[round] / time)),
    );
    const met = ratios.every((ratio) => ratio >= job.target);
    speed.push([
      job.title,
      formatSeconds(median(peer.seconds)),
      ...ours.map(({ seconds }, i) => `${formatSeconds(median(seconds))}, ${ratios[i].toFixed(1)}×`),
      `${job.target}×, ${met ? "met" : "missed"}`,
    ]);
    say(speed[speed.length - 1].slice(1).join(" | "));
    const means = [peer, ours[0]].map(({ scores }) => lib.mean(scores).toFixed(4)).join(" / ");
    const memory = [peer, ...ours].map(({ peakBytes }) => formatBytes(peakBytes));
    details.push([`\`${name}\``, setting, agreed ? means : `${means}: THEY DISAGREE`, ...memory]);
  }
  printTable(`Median time, and median ratio to scikit-learn ${version}`, speed);
  printTable("Settings, scores and peak memory", details);
}
