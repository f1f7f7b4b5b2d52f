import { afterEach, beforeEach } from "vitest";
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
