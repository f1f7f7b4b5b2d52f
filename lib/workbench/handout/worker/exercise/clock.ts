/** Time as a program has it. The clock on the wall runs on while a busy machine does other work. */

const TICK = 0.25;
const SAMPLE_MS = 25;
/** A thread that is away for longer than this was made to wait. */
const GAP_MS = 1;
/** The library, while it works, pauses far less often than this. */
const BEAT_MS = 10;

/** The share of the time for which the machine lets a thread run, just now. */
function freeShare(): number {
  const start = performance.now();
  let [last, had] = [start, 0];
  while (last < start + SAMPLE_MS) {
    const now = performance.now();
    had += Math.min(now - last, GAP_MS);
    last = now;
  }
  return had / (last - start);
}

/**
 * Waits a moment, and gives the seconds that a worker had in it. `cpuSeconds` reads the processor time that was
 * used. A student's page cannot, so there it is the time that was there to be had.
 */
export async function tick(cpuSeconds?: () => Promise<number>): Promise<number> {
  const before = await cpuSeconds?.();
  await new Promise((resolve) => setTimeout(resolve, TICK * 1000));
  return cpuSeconds ? (await cpuSeconds()) - before! : TICK * freeShare();
}

/** In a worker: reports the time for which it has nothing to do. A promise that never settles uses no processor. */
export function watchIdleness(report: (seconds: number) => void): void {
  let [last, beats] = [performance.now(), 0];
  setInterval(() => {
    const now = performance.now();
    const isOnTime = now - last < 2 * BEAT_MS;
    last = now;
    if (isOnTime && ++beats % 10 === 0) report((10 * BEAT_MS) / 1000);
  }, BEAT_MS);
}
