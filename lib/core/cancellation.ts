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
  signal?.throwIfAborted();
}
