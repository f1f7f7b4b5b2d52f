// `node release-worker.mjs ROOT NOTEBOOK`: a notebook's cells on that checkout's library, with no kernel and no type check.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { transform } from "sucrase";

const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/workbench/cell/convert.js")} */
const { convertCell } = load("../dist/workbench/cell/convert.js");
/** @type {typeof import("../lib/workbench/cell/helpers.js")} */
const { createHelpers, LIBRARY_PATH } = load("../dist/workbench/cell/helpers.js");
/** @type {typeof import("../lib/workbench/cell/scope.js")} */
const { Scope } = load("../dist/workbench/cell/scope.js");
/** @type {typeof import("../lib/workbench/cell/script.js")} */
const { HELPERS } = load("../dist/workbench/cell/script.js");

const [root, file] = process.argv.slice(2);
/** @type {{ cell_type: string, source: string | string[] }[]} */
const cells = JSON.parse(readFileSync(file, "utf8")).cells;
const scripts = cells
  .filter(({ cell_type }) => cell_type === "code")
  .map((cell, i) => {
    const source = [cell.source].flat().join("");
    const options = { keepUnusedImports: true, disableESTransforms: true };
    const javascript = transform(source, { transforms: ["typescript"], ...options }).code;
    return convertCell({ javascript, sourceLine: (line) => line }, { name: `cell-${i}`, source });
  });

process.chdir(path.join(root, "notebooks"));
const fromRoot = createRequire(path.join(root, "package.json"));
const scope = new Scope({
  [HELPERS]: createHelpers((id) => fromRoot(LIBRARY_PATH.test(id) ? "./dist" : id)),
});
const start = performance.now();
for (const { variables, code } of scripts) {
  scope.declare(variables);
  await /** @type {() => Promise<unknown>} */ (scope.evaluate(code))();
}
console.log(`\n${JSON.stringify({ seconds: (performance.now() - start) / 1000 })}`);
