import path from "node:path";
import { expect, test } from "vitest";
import { useTempDirs } from "../support/commands";
import { LESSON, OTHER_NODES, runOnNode } from "./tools";

const tempDir = useTempDirs();

test.each(OTHER_NODES)(
  "on Node %s a lesson runs, on the addon that was built once, with no warning",
  async (major) => {
    expect(await runOnNode(major, "--version")).toMatch(`v${major}.`);
    const out = path.join(tempDir(), "lesson.ipynb");
    expect(await runOnNode(major, "lib/workbench/cli/bootstrap.mjs", "run", LESSON, "--out", out)).toMatch(
      /^✓ .*claims hold.*\n$/,
    );
  },
);
