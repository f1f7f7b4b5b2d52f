import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "esbuild";
import { listFiles, writeWhole } from "../system/files.mjs";
import { packagesIn, writeNotices } from "./notices.mjs";
import { standIns } from "./stand-ins.mjs";

const require = createRequire(import.meta.url);

/** @param {string} load An expression that gives a module. @returns {string} A module that loads it on first use. */
const lazy = (load) => `
  let real;
  const get = () => (real ??= ${load});
  module.exports = new Proxy(function () {}, {
    get: (_, key) => (key === "__esModule" ? false : get()[key]),
    apply: (_, self, args) => get().apply(self, args),
  });`;

/** @param {string} name @returns {string} A module that says why it is not there. */
const absent = (name) =>
  lazy(`(() => { throw new Error("evalbook's danfo leaves out ${name}. Use readTable() and toCSV()."); })()`);

/** What stands in for danfo's dependencies that are slow to load, cannot load, or have known advisories. */
const STAND_INS = {
  "evalbook:tf": "exports.load = undefined;",
  "evalbook:lazy-tf": lazy(`require("evalbook:tf").load()`),
  // Every new frame asks whether its data is a tensor, which must not be what loads tfjs.
  "@tensorflow/tfjs-node": `
    const tf = require("evalbook:lazy-tf");
    const Tensor = { [Symbol.hasInstance]: (data) => Boolean(data?.dataId) && data instanceof tf.Tensor };
    module.exports = new Proxy(tf, { get: (_, key) => (key === "Tensor" ? Tensor : tf[key]) });`,
  mathjs: lazy(`require("mathjs")`),
  table: lazy(`require("table")`),
  xlsx: absent("Excel support"),
  request: absent("downloads"),
  "node-fetch": absent("downloads"),
  "plotly.js-dist-min": absent("its own charts"),
};

/** A browser has no files to read or write, and needs only five of mathjs's functions. */
const BROWSER_STAND_INS = {
  ...STAND_INS,
  ...Object.fromEntries(
    ["fs", "stream", "papaparse", "stream-json", "stream-json/streamers/StreamArray"].map((name) => [
      name,
      absent("files and streams in a browser"),
    ]),
  ),
  mathjs: lazy(`require("evalbook:statistics")`),
  "evalbook:statistics": `export { mean, median, mode, std, variance } from "mathjs/number";`,
};

/**
 * Bundles danfojs-node, for Node and for a browser, with its types. As published it asks for xlsx from a CDN and for a tfjs-node of its
 * own, and throws on import where that addon is absent.
 * @param {string} outDir
 */
export async function bundleDanfo(outDir) {
  const danfoDir = path.dirname(require.resolve("danfojs-node/package.json"));
  const common = /** @type {const} */ ({
    stdin: {
      contents: `exports.danfo = require("danfojs-node");
        exports.provideTf = (load) => { require("evalbook:tf").load = load; };`,
      resolveDir: danfoDir,
    },
    bundle: true,
    format: "cjs",
    minifyWhitespace: true,
    logLevel: "error",
    metafile: true,
  });
  const { metafile } = await build({
    ...common,
    outfile: path.join(outDir, "index.js"),
    platform: "node",
    plugins: [standIns(STAND_INS, danfoDir)],
  });
  await build({
    ...common,
    outfile: path.join(outDir, "browser.js"),
    platform: "browser",
    plugins: [standIns(BROWSER_STAND_INS, danfoDir)],
  });
  for (const file of listFiles(path.join(danfoDir, "dist")).filter((name) => name.endsWith(".d.ts"))) {
    const types = readFileSync(path.join(danfoDir, "dist", file), "utf8")
      // Some import the types of packages that our users do not have, for options that they do not need.
      .replace(/^import .* from ["']\w/gm, "// @ts-ignore\n$&")
      // What a column holds is known only when it runs, and no function takes danfo's union of all it might.
      .replace(/(get (values|getColumnData)\(\): )ArrayType1D \| ArrayType2D/g, "$1any[]");
    writeWhole(path.join(outDir, "types", file), types);
  }
  writeNotices(path.join(outDir, "LICENSES.txt"), packagesIn(metafile));
}
