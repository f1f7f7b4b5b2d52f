import { mkdirSync, readFileSync, statSync, utimes, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { remove } from "./files.mjs";
import { isRunning } from "./programs.mjs";
import { step } from "./report.mjs";

/** A holder touches its lock every few seconds. After a reboot its process id may be another program's. */
const ABANDONED_AFTER_MS = 60_000;

/** @param {string} file */
function tryToTake(file) {
  try {
    writeFileSync(file, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") throw error;
  }
  if (isAbandoned(file)) remove(file);
  return false;
}

/** @param {string} file */
function isAbandoned(file) {
  try {
    const holder = Number(readFileSync(file, "utf8"));
    return Date.now() - statSync(file).mtimeMs > ABANDONED_AFTER_MS || (holder > 0 && !isRunning(holder));
  } catch {
    // The holder has just let go.
    return false;
  }
}

/**
 * Does some work while no other process does work under the same lock. A killed holder's lock is taken over.
 * @template T
 * @param {string} file
 * @param {() => Promise<T>} work
 * @param {string} [waitingFor] What to tell the user if the lock is held.
 * @param {AbortSignal} [signal] Ends the wait. So does the holder's own time limit, or a minute of its silence.
 * @returns {Promise<T>}
 */
export async function withLock(file, work, waitingFor, signal) {
  mkdirSync(path.dirname(file), { recursive: true });
  const take = async () => {
    while (!tryToTake(file)) await sleep(100, undefined, { signal });
  };
  const label = `Waiting for another evalbook, which is ${waitingFor}`;
  const advice = "Stop that one with Ctrl-C, and this one takes over.";
  await (waitingFor ? step(label, take, advice, { after: 1 }) : take());
  const heartbeat = setInterval(() => utimes(file, new Date(), new Date(), () => {}), 5000);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    remove(file);
  }
}
