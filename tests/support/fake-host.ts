import { afterEach, beforeEach, onTestFinished, vi } from "vitest";
import { setHost } from "../../lib/core/host";

/** Stands in for the kernel during each test of the calling file, and records what it is sent. */
export function useFakeHost() {
  const kernel = { outputs: [], reports: [], cell: new AbortController() };
  beforeEach(() => {
    Object.assign(kernel, { outputs: [], reports: [], cell: new AbortController() });
    setHost({
      send: (bundle) => kernel.outputs.push(bundle),
      progress: (state) => kernel.reports.push(state),
      get signal() {
        return kernel.cell.signal;
      },
    });
  });
  afterEach(() => setHost(undefined));
  return kernel;
}

/** For the rest of the test every reading of the clock moves it on, so that any work counts as long. */
export function hurryClock(milliseconds) {
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += milliseconds));
  onTestFinished(() => clock.mockRestore());
}
