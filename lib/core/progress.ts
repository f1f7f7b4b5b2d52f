import { checkpoint } from "./cancellation";
import { getHost } from "./host";
import { platform } from "./platform/index";

const DELAY_MS = 500;
const INTERVAL_MS = 200;

/** A piece of work that reports how far it has come. */
export interface Bar {
  advance(steps?: number): void;
  end(): void;
}

// A cell has one bar, and its outermost task owns it. Cells are told apart by their abort signals, so a
// task that an interrupt left open does not hide the next cell's bar.
const cellsWithBar = new WeakSet<AbortSignal>();

/** Starts a task of `total` steps. Its bar appears after half a second and moves five times a second. */
export function startTask(label: string, total: number | undefined): Bar {
  const host = getHost();
  if (!host || cellsWithBar.has(host.signal)) return { advance() {}, end() {} };
  const { signal } = host;
  cellsWithBar.add(signal);

  const start = performance.now();
  let nextReport = start + DELAY_MS;
  let done = 0;
  let shown = false;

  function report(): void {
    const now = performance.now();
    if (now < nextReport || signal.aborted) return;
    nextReport = now + INTERVAL_MS;
    shown = true;
    const fraction = total ? Math.min(1, done / total) : undefined;
    const secondsLeft = fraction ? ((now - start) / 1000) * (1 / fraction - 1) : undefined;
    host?.progress({ label, fraction, secondsLeft });
  }

  // Steps report for themselves; the timer covers a single step that is long.
  const stopTimer: () => void = platform.repeat(INTERVAL_MS / 2, () =>
    signal.aborted ? stopTimer() : report(),
  );

  return {
    advance(steps = 1) {
      done += steps;
      report();
    },
    end() {
      stopTimer();
      cellsWithBar.delete(signal);
      if (shown) host.progress(undefined);
    },
  };
}

/** Runs `work` under a progress bar. Awaiting `step()` moves the bar and lets an interrupt through. */
export async function withProgress<T>(
  label: string,
  total: number | undefined,
  work: (step: (steps?: number) => Promise<void>) => Promise<T>,
): Promise<T> {
  const task = startTask(label, total);
  try {
    return await work((steps) => {
      task.advance(steps);
      return checkpoint();
    });
  } finally {
    task.end();
  }
}
