import os from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// tests/check.mjs chooses among these projects.
const LIBRARY =
  "tests/{core,splitters,features,models,datasets,metrics,evaluation,inference,own-data/*,display,published}/*.test.ts";
const LOGISTIC = "tests/models/logistic-{reference,regression}.test.ts";
const SLOW = "tests/**/*.slow.test.ts";
const INSTALLS = "tests/installs/**/*.test.ts";

const project = (name, include, exclude, options = {}) => ({
  test: {
    name,
    include: [include],
    exclude,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxConcurrency: 2,
    ...options,
  },
});
// The library's tests share their processes, so that each loads the library and tfjs once.
const on = (backend) => ({
  isolate: false,
  env: { EVALBOOK_BACKEND: process.env.EVALBOOK_BACKEND || backend },
});

/** Vitest begins with the largest files. These are small but long, and would leave one core to finish alone. */
const LONG = /tests\/(lessons|installs|windows)\/|lessons-in-browser/;
class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => LONG.test(b.moduleId) - LONG.test(a.moduleId));
  }
}

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: Math.min(4, os.availableParallelism()),
    sequence: { sequencer: LongestFirst },
    globalSetup: "tests/support/set-up.ts",
    projects: [
      project("course", "tests/**/*.test.ts", [LIBRARY, SLOW, INSTALLS]),
      // Small fits are quicker on wasm. The install set runs all of these on the native backend.
      project("library", LIBRARY, [SLOW], on("wasm")),
      project("native", LOGISTIC, [SLOW], on("")),
      project("slow", SLOW, [INSTALLS]),
      project("installs", INSTALLS, [], { testTimeout: 600_000, hookTimeout: 600_000 }),
    ],
  },
});
