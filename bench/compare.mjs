// Times each case on both sides in turn, and checks that they computed the same thing.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { say } from "../lib/workbench/setup/report.mjs";
import { CASES } from "./cases.mjs";
import { lib } from "./library.mjs";
import {
  benchDir,
  formatBytes,
  formatSeconds,
  measureOurs,
  median,
  printTable,
  runForJson,
} from "./measure.mjs";
import { ensurePython } from "./python.mjs";

/** @typedef {import("./measure.mjs").Measurement} Measurement */

/** Without these, OpenBLAS picks the best code for the processor by itself. */
const PEER_ENV = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/**
 * @param {string} python
 * @param {import("./cases.mjs").Case} job
 * @param {number} repeats
 * @returns {Promise<Measurement & { version: string, setting: string }>}
 */
async function measurePeer(python, job, repeats) {
  const dir = mkdtempSync(path.join(os.tmpdir(), "evalbook-bench-"));
  try {
    const data = job.data();
    const input = path.join(dir, "input.json");
    writeFileSync(input, JSON.stringify({ ...data, ...job.forPeer?.(data) }));
    const command = [python, path.join(benchDir, "peer.py"), job.work, input];
    const best = await runForJson([...command, "choose"], PEER_ENV);
    const result = await runForJson([...command, JSON.stringify(best), String(repeats)], PEER_ENV);
    const cores = best.jobs > 1 ? "2 jobs" : "1 job";
    return { ...result, setting: [best.solver, cores].filter(Boolean).join(", ") };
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
export async function compare({ backends, repeats, names }) {
  const python = await ensurePython();
  const speed = [["Work", "scikit-learn", ...backends, "Target"]];
  const details = [
    ["Case", "scikit-learn's best setting", "Mean score, theirs / ours", "scikit-learn", ...backends],
  ];
  /** @type {Map<string, Measurement[]>} */
  const runs = new Map();
  let version = "";

  for (const name of names) {
    const job = CASES[name];
    say(`${name} …`);
    const peer = await measurePeer(python, job, repeats);
    version = peer.version;
    const ours = runs.get(job.sameRunAs ?? name) ?? [];
    for (const backend of backends.slice(ours.length)) {
      ours.push(await measureOurs(backend, "case", name, 2 * repeats - 1));
    }
    runs.set(name, ours);

    const agreed = ours.every(({ scores }) => agree(scores, peer.scores, job.agreement));
    if (!agreed) process.exitCode = 1;
    const ratios = ours.map(({ seconds }) => median(peer.seconds) / median(seconds));
    const met = ratios.every((ratio) => ratio >= (job.target ?? 0));
    speed.push([
      job.title,
      formatSeconds(median(peer.seconds)),
      ...ours.map(({ seconds }, i) => `${formatSeconds(median(seconds))}, ${ratios[i].toFixed(1)}×`),
      `${job.target}×, ${met ? "met" : "missed"}`,
    ]);
    say(speed[speed.length - 1].slice(1).join(" | "));
    const means = [peer, ours[0]].map(({ scores }) => lib.mean(scores).toFixed(4)).join(" / ");
    const memory = [peer, ...ours].map(({ peakBytes }) => formatBytes(peakBytes));
    details.push([`\`${name}\``, peer.setting, agreed ? means : `${means}: THEY DISAGREE`, ...memory]);
  }
  printTable(`Median time, and times as fast as scikit-learn ${version}`, speed);
  printTable("Settings, scores and peak memory", details);
}
