import { getHost } from "./host";
import { platform } from "./platform/index";

const SLICE_MS = 50;
let lastPause = performance.now();

/**
 * Await this inside any long loop. About every 50 ms it lets the event loop run, so that an interrupt can
 * arrive, and it throws if one has. The rest of the time it costs one clock reading.
 */
export async function checkpoint(): Promise<void> {
  // Read before the pause: by the end of it, another cell may be running.
  const signal = getHost()?.signal;
  // A clock that has gone back, as a replaced one can, must not hold off the pauses.
  if (Math.abs(performance.now() - lastPause) >= SLICE_MS) {
    await platform.pause();
    lastPause = performance.now();
  }
  if (signal?.aborted) throw signal.reason;
}

/** `items.map(work)`, with a checkpoint after every `stride` items. */
export async function mapWithPauses<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Result,
  stride = 1024,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  for (let start = 0; start < items.length; start += stride) {
    if (start > 0) await checkpoint();
    const end = Math.min(start + stride, items.length);
    for (let i = start; i < end; i++) results[i] = work(items[i], i);
  }
  return results;
}
