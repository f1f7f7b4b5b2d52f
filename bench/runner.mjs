// One side of a comparison: a process that stays warm, and does its work once for each line that it is sent.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/**
 * @typedef {object} Runner
 * @property {() => Promise<{ seconds: number, scores: number[] }>} run One timed run.
 * @property {() => Promise<{ peakBytes: number, version?: string }>} finish Ends the process.
 * @property {() => void} kill
 */

/**
 * Starts a side, and waits until it has warmed up. It answers in lines of JSON.
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<Runner>}
 */
export async function startRunner([program, ...args], env) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function answer() {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${args.join(" ")} ended before it answered. Its messages are above.`);
    return JSON.parse(value);
  }
  await answer();
  return {
    run() {
      child.stdin.write("\n");
      return answer();
    },
    finish() {
      child.stdin.end();
      return answer();
    },
    kill: () => void child.kill(),
  };
}
