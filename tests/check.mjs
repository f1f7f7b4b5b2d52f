// What `npm test` runs once lib/ is built, and so type-checked. With --static it leaves out the tests;
// other arguments go to vitest and skip the static checks: `npm test -- tests/splitters`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageRoot } from "../lib/workbench/setup/paths.mjs";

const args = process.argv.slice(2);

/** @type {Record<string, string[]>} */
const STATIC = {
  lint: ["eslint/bin/eslint.js", "--max-warnings=0"],
  format: ["prettier/bin/prettier.cjs", "--check", "--log-level=warn", ".", "!.evalbook/**"],
  "types of the browser code": ["typescript/bin/tsc", "-p", "lib/workbench/browser"],
  "types of the benchmarks": ["typescript/bin/tsc", "-p", "bench"],
};
const TESTS = { tests: ["vitest/vitest.mjs", "run", ...args] };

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

// Side by side, as a first run of the tests begins by waiting for downloads.
const groups = args[0] === "--static" ? [STATIC] : args.length > 0 ? [TESTS] : [STATIC, TESTS];
await Promise.all(groups.map(runInTurn));
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}.`);
  process.exitCode = 1;
}
