import os from "node:os";
import { defineConfig } from "vitest/config";

const limits = { testTimeout: 120_000, hookTimeout: 180_000, maxConcurrency: 2 };
const LIBRARY =
  "tests/{core,splitters,features,models,datasets,evaluation,audit,display,published}/*.test.ts";

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: Math.min(4, os.availableParallelism()),
    globalSetup: "tests/support/set-up.ts",
    projects: [
      {
        test: {
          ...limits,
          name: "course",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/installs/**", LIBRARY],
        },
      },
      // These share their processes, so that each loads the library and tfjs once.
      { test: { ...limits, name: "library", include: [LIBRARY], isolate: false } },
      // The tests that compute with tfjs run again on its other backend.
      {
        test: {
          ...limits,
          name: "wasm",
          include: ["tests/models/logistic*.test.ts"],
          isolate: false,
          env: { EVALBOOK_BACKEND: "wasm" },
        },
      },
    ],
  },
});
