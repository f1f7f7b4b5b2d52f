import { expect, test } from "vitest";
import { OTHER_NODES, runOnNode } from "./tools";

test.each(OTHER_NODES)("on Node %s the library's tests pass", async (major) => {
  const flags = ["--no-color", "--project=library", "--project=wasm"];
  const output = await runOnNode(major, "node_modules/vitest/vitest.mjs", "run", ...flags);
  expect(output).toMatch(/Tests +\d+ passed/);
});
