import { defineConfig } from "vitest/config";

// Real installs, from npm and conda-forge. They are apart from `npm test`, which needs no network after set-up.
export default defineConfig({
  test: {
    include: ["tests/installs/*.test.ts"],
    globalSetup: "tests/support/set-up.ts",
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
  },
});
