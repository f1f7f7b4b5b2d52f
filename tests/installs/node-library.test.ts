import { expect, test } from "vitest";
import { OTHER_NODES, runOnNode } from "./tools";

const LIBRARY = ["core", "splitters", "features", "models", "datasets", "evaluation", "audit", "display"];

test.each(OTHER_NODES)("on Node %s the library's tests pass", async (major) => {
  const folders = LIBRARY.map((name) => `tests/${name}/`);
  const flags = ["--no-color", "--no-isolate", "--exclude=**/in-lab.test.ts"];
  const output = await runOnNode(major, "node_modules/vitest/vitest.mjs", "run", ...flags, ...folders);
  expect(output).toMatch(/Tests +\d+ passed/);
});
