// Runs the checks once lib/ is built, and so type-checked. docs/setup.md describes the sets.
// Arguments after the set's flag go to vitest, and skip the static checks: `npm test -- tests/splitters`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import { packageRoot } from "../lib/workbench/system/paths.mjs";

/** @type {Record<string, string[]>} */
const STATIC = {
  lint: ["eslint/bin/eslint.js", "--max-warnings=0"],
  format: ["prettier/bin/prettier.cjs", "--check", "--log-level=warn", ".", "!.evalbook/**"],
  "types of the browser code": ["typescript/bin/tsc", "-p", "lib/workbench/tsconfig.page.json"],
  "types of the benchmarks": ["typescript/bin/tsc", "-p", "bench"],
};

/** The projects of vitest.config.mjs in each set. */
const QUICK = ["course", "library", "native"];
const SLOW = ["slow"];
const INSTALLS = ["installs"];
/** A worker more than the cores, since slow tests also wait: for a download, a server or a time limit. */
const SLOW_WORKERS = `--maxWorkers=${Math.min(4, os.availableParallelism() + 1)}`;

/** @param {string[]} projects @param {string[]} more */
const tests = (projects, more) => ({
  tests: ["vitest/vitest.mjs", "run", ...projects.map((name) => `--project=${name}`), ...more],
});

/** @param {string[]} args @returns {Record<string, string[]>[]} Groups of checks that run side by side. */
function checksFor(args) {
  const [first, ...rest] = args;
  // A first run of the tests begins by waiting for downloads, which leaves time for the static checks.
  if (first === undefined) return [STATIC, tests(QUICK, [])];
  if (first === "--static") return [STATIC];
  if (first === "--slow") return [tests(SLOW, [SLOW_WORKERS, ...rest])];
  if (first === "--installs") return [tests(INSTALLS, rest)];
  return [tests(first.startsWith("-") ? QUICK : [...QUICK, "slow", ...INSTALLS], args)];
}

/** @type {string[]} */
const failed = [];

/** @param {Record<string, string[]>} checks */
async function runInTurn(checks) {
  for (const [name, [script, ...rest]] of Object.entries(checks)) {
    console.log(`Checking ${name} …`);
    const child = spawn(process.execPath, [`node_modules/${script}`, ...rest], {
      cwd: packageRoot,
      stdio: "inherit",
    });
    const [code] = await once(child, "exit");
    if (code !== 0) failed.push(name);
  }
}

await Promise.all(checksFor(process.argv.slice(2)).map(runInTurn));
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}.`);
  process.exitCode = 1;
}
