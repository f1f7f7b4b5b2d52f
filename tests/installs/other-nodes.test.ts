import path from "node:path";
import { describe, expect, test } from "vitest";
import { prepend } from "../../lib/workbench/system/programs.mjs";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { succeed, useTempDirs } from "../support/commands";
import { environmentWith, LESSON } from "./tools";

const tempDir = useTempDirs();

/** What a version of Node could change: its text functions and decoders, its arithmetic and its WebAssembly. */
const BY_VERSION = [
  "core",
  "splitters",
  "features",
  "metrics",
  "own-data/read",
  "published",
  "models/logistic-reference",
];

/** `npm test` covers the version that runs it, with the library on wasm. One of the others has all of it on the addon. */
const OTHER_NODES = ["20", "22", "24"]
  .filter((major) => !process.versions.node.startsWith(`${major}.`))
  .map((major, i) => ({ major, backend: i === 0 ? "wasm" : "tensorflow" }));

describe.each(OTHER_NODES)("on Node $major", ({ major, backend }) => {
  async function node(EVALBOOK_BACKEND: string, ...args: string[]): Promise<string> {
    const bin = path.join(await environmentWith(`node-${major}`, `nodejs=${major}`), "bin");
    const env = { ...prepend("PATH", [bin]), EVALBOOK_BACKEND };
    return succeed([path.join(bin, "node"), ...args], { cwd: packageRoot, env });
  }

  test("a lesson runs, on the addon that was built once, with no warning", async () => {
    expect(await node("", "--version")).toMatch(`v${major}.`);
    const out = path.join(tempDir(), "lesson.ipynb");
    expect(await node("tensorflow", "evalbook.mjs", "run", LESSON, "--out", out)).toMatch(
      /^✓ .*claims hold.*\n$/,
    );
  });

  test(`the library's tests pass on ${backend}`, async () => {
    const output = await node(
      backend,
      "node_modules/vitest/vitest.mjs",
      "run",
      "--no-color",
      "--project=library",
      ...(backend === "wasm" ? BY_VERSION.map((folder) => `tests/${folder}`) : []),
    );
    expect(output).toMatch(/Tests +\d+ passed/);
  });
});
