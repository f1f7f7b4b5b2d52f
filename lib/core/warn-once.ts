import { warn } from "./errors";

let running = 0;
const topicsRaised = new Set<string>();

/**
 * As `warn`, for something that may recur on every fold. An evaluation, with everything nested in it,
 * raises each `topic` once. Outside an evaluation it always warns.
 */
export function warnOnce(topic: string, where: string, problem: string): void {
  if (topicsRaised.has(topic)) return;
  if (running > 0) topicsRaised.add(topic);
  warn(where, problem);
}

/** Runs `work` as one evaluation, as far as `warnOnce` is concerned. */
export async function asOneEvaluation<T>(work: () => Promise<T>): Promise<T> {
  running++;
  try {
    return await work();
  } finally {
    if (--running === 0) topicsRaised.clear();
  }
}
