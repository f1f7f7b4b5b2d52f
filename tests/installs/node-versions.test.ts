import path from "node:path";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { prepend } from "../../lib/workbench/setup/programs.mjs";
import { succeed, useTempDirs } from "../support/commands";
import { environmentWith, LESSON } from "./tools";

const tempDir = useTempDirs();
const LIBRARY = ["core", "splitters", "features", "models", "datasets", "evaluation", "audit", "display"];

// `npm test` covers the version that runs it.
const others = ["20", "22", "24"].filter((major) => !process.versions.node.startsWith(`${major}.`));

describe.each(others)("on Node %s", (major) => {
  async function node(...args: string[]) {
    const bin = path.join(await environmentWith(`node-${major}`, `nodejs=${major}`), "bin");
    const env = { ...prepend("PATH", [bin]), EVALBOOK_BACKEND: "tensorflow" };
    return succeed([path.join(bin, "node"), ...args], { cwd: packageRoot, env });
  }

  test("a lesson runs, on the addon that was built once, with no warning", async () => {
    expect(await node("--version")).toMatch(`v${major}.`);
    const out = path.join(tempDir(), "lesson.ipynb");
    expect(await node("lib/workbench/cli/bootstrap.mjs", "run", LESSON, "--out", out)).toMatch(
      /^✓ .*claims hold.*\n$/,
    );
  });

  test("the library's tests pass", async () => {
    const folders = LIBRARY.map((name) => `tests/${name}/`);
    const flags = ["--no-color", "--no-isolate", "--exclude=**/in-lab.test.ts"];
    const output = await node("node_modules/vitest/vitest.mjs", "run", ...flags, ...folders);
    expect(output).toMatch(/Tests +\d+ passed/);
  });
});
