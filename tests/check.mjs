// What `npm test` runs once lib/ is built, and so type-checked. With --static it stops before the tests;
// other arguments go to vitest and skip the static checks: `npm test -- tests/splitters`.
import { spawnSync } from "node:child_process";
import { packageRoot } from "../lib/workbench/setup/paths.mjs";

const args = process.argv.slice(2);

/** @type {Record<string, string[]>} */
const STATIC = {
  lint: ["eslint/bin/eslint.js", "--max-warnings=0"],
  format: ["prettier/bin/prettier.cjs", "--check", "--log-level=warn", "."],
  "types of the browser code": ["typescript/bin/tsc", "-p", "lib/workbench/browser"],
  "types of the benchmarks": ["typescript/bin/tsc", "-p", "bench"],
};
const TESTS = { tests: ["vitest/vitest.mjs", "run", ...args] };
const checks = args[0] === "--static" ? STATIC : args.length > 0 ? TESTS : { ...STATIC, ...TESTS };

const failed = [];
for (const [name, [script, ...rest]] of Object.entries(checks)) {
  console.log(`Checking ${name} …`);
  const options = /** @type {const} */ ({ cwd: packageRoot, stdio: "inherit" });
  if (spawnSync(process.execPath, [`node_modules/${script}`, ...rest], options).status !== 0)
    failed.push(name);
}
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}.`);
  process.exitCode = 1;
}
