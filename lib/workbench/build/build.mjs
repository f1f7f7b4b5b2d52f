import path from "node:path";
import { withLock } from "../system/lock.mjs";
import { isCheckout, packageRoot, vendorDir } from "../system/paths.mjs";
import { messageOf, step } from "../system/report.mjs";
import { compile, CompileError } from "./compile.mjs";
import { fingerprint, readStamp, recordFile, writeStamp } from "./stamps.mjs";

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string[]} inputs The files and folders whose change calls for the step.
 * @property {(root: string) => Promise<string[]>} make Gives its outputs, as paths under dist/.
 */

/** What a bundle of another package depends on. The modules that make one are loaded only if it is stale. */
const RECIPE = ["package-lock.json", "lib/workbench/build"];

const WORKBENCH_SOURCES = [
  "package-lock.json",
  "lib/workbench",
  ...["form", "host", "html"].map((name) => `lib/core/${name}.ts`),
];

/** @type {Step[]} */
const BUNDLES = [
  {
    name: "danfo",
    inputs: RECIPE,
    make: async () => {
      await (await import("./danfo.mjs")).bundleDanfo(path.join(vendorDir, "danfo"));
      return ["vendor/danfo/index.js", "vendor/danfo/browser.js", "vendor/danfo/types"];
    },
  },
  {
    name: "tfjs-node",
    inputs: RECIPE,
    make: async () => {
      await (await import("./tfjs-node.mjs")).bundleTfjsNode(path.join(vendorDir, "tfjs-node"));
      return ["vendor/tfjs-node/index.js", "vendor/tfjs-node/addon"];
    },
  },
  {
    name: "plotly",
    inputs: [
      "node_modules/plotly.js-dist/package.json",
      "lib/workbench/charts/trace-types.mjs",
      ...["plotly", "ascii", "floor"].map((name) => `lib/workbench/build/${name}.mjs`),
    ],
    make: async () => {
      const files = await (await import("./plotly.mjs")).bundlePlotly(vendorDir);
      return files.map((file) => `vendor/${file}`);
    },
  },
  {
    name: "browser",
    inputs: WORKBENCH_SOURCES,
    make: async () => {
      await (await import("./browser.mjs")).bundleBrowserCode(vendorDir);
      await (await import("./live.mjs")).bundleLiveCode(path.join(vendorDir, "live"));
      return ["vendor/labextension/package.json", "vendor/live/LICENSES.txt"];
    },
  },
];

/** @type {Step} */
const LIBRARY = {
  name: "library",
  inputs: ["package-lock.json", "tsconfig.json", "lib", "!lib/workbench"],
  make: (root) => compile(root, "library"),
};

/** @type {Step} */
const WORKBENCH = {
  name: "workbench",
  inputs: [...WORKBENCH_SOURCES, "tsconfig.json"],
  make: (root) => compile(root, "workbench"),
};

/**
 * A working copy has only the library to build, and an installed package has nothing.
 * @param {string} root
 */
function stepsOf(root) {
  if (path.resolve(root) !== packageRoot) return [LIBRARY];
  return isCheckout ? [...BUNDLES, LIBRARY, WORKBENCH] : [];
}

/**
 * @param {string} root
 * @param {Step} step
 */
const isStale = (root, { name, inputs }) => readStamp(root, name)?.inputs !== fingerprint(root, inputs);

/**
 * Runs a step. Only a fault in the sources is recorded: after Ctrl-C or a full disk the step is due again.
 * @param {string} root
 * @param {Step} step
 * @returns {Promise<string | undefined>} What went wrong.
 */
async function make(root, step) {
  const inputs = fingerprint(root, step.inputs);
  try {
    writeStamp(root, step.name, { inputs, outputs: await step.make(root) });
    return undefined;
  } catch (error) {
    const errors = messageOf(error);
    const outputs = readStamp(root, step.name)?.outputs ?? [];
    if (error instanceof CompileError) writeStamp(root, step.name, { inputs, outputs, errors });
    return errors;
  }
}

/**
 * Brings dist/ up to date, in milliseconds if it is. After a compile error the last good build stays in place.
 * @param {string} root A checkout or a working copy.
 * @param {{ quiet?: boolean, retry?: boolean }} [options] `retry` runs a failed step again on the same inputs.
 * @returns {Promise<{ rebuilt: boolean, errors: string | undefined }>}
 */
export async function build(root, { quiet = false, retry = false } = {}) {
  const steps = stepsOf(root);
  const errorsOf = (/** @type {Step} */ { name }) => readStamp(root, name)?.errors;
  const isDue = (/** @type {Step} */ each) => isStale(root, each) || (retry && Boolean(errorsOf(each)));
  /** @type {Map<Step, string | undefined>} */
  const made = new Map();
  const makeAll = async () => {
    const makeIfDue = async (/** @type {Step} */ each) =>
      isDue(each) && made.set(each, await make(root, each));
    // The library is checked against a bundle's types. Each compiler is a process, and takes one core.
    for (const each of steps) if (BUNDLES.includes(each)) await makeIfDue(each);
    await Promise.all(steps.filter((each) => !BUNDLES.includes(each)).map(makeIfDue));
  };

  const rebuilt = steps.some(isDue);
  if (rebuilt) {
    const work = () => withLock(recordFile(root, "lock"), makeAll);
    const advice = "A virus scanner, a network drive or a synchronised folder slows it down.";
    await (quiet ? work() : step("Building lib/", work, advice));
  }
  const errors = steps.map((each) => made.get(each) ?? errorsOf(each));
  return { rebuilt, errors: errors.filter(Boolean).join("\n") || undefined };
}
