import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "esbuild";
import { copyFolder, remove, writeJson } from "../system/files.mjs";
import { packagesIn, writeNotices } from "./notices.mjs";
import { standIns } from "./stand-ins.mjs";

const require = createRequire(import.meta.url);
const folderOf = (/** @type {string} */ name) => path.dirname(require.resolve(`${name}/package.json`));

const STAND_INS = {
  // It would look for the addon inside the package. We say where it is.
  "@mapbox/node-pre-gyp": "exports.find = () => exports.addon;",
  // A second copy of the core would have an engine and kernels of its own.
  "@tensorflow/tfjs-core": `module.exports = require("@tensorflow/tfjs");`,
  // Node 23 removed these two.
  util: `module.exports = {
    ...require("node:util"), isArray: Array.isArray, isNullOrUndefined: (value) => value == null };`,
};

/**
 * Bundles @tensorflow/tfjs-node, with the sources and the installer of its addon. As a dependency it would make
 * every install run a download from a host that many users cannot reach.
 * @param {string} outDir
 */
export async function bundleTfjsNode(outDir) {
  const source = folderOf("@tensorflow/tfjs-node");
  const headers = folderOf("node-api-headers");
  remove(outDir);
  const { metafile } = await build({
    stdin: {
      contents: `exports.load = (addon) => {
        require("@mapbox/node-pre-gyp").addon = addon;
        return require("./dist/index.js");
      };`,
      resolveDir: source,
    },
    outfile: path.join(outDir, "index.js"),
    bundle: true,
    platform: "node",
    external: ["@tensorflow/tfjs"],
    minifyWhitespace: true,
    logLevel: "error",
    metafile: true,
    plugins: [standIns(STAND_INS, source)],
  });

  const addonDir = path.join(outDir, "addon");
  copyFolder(source, addonDir, (file) => /^(binding|scripts\/.*\.js$)/.test(file));
  copyFolder(path.join(headers, "include"), path.join(addonDir, "node-api"));
  // The installer needs the package's small dependencies, and no second tfjs.
  const { name, version, binary, scripts, dependencies } = JSON.parse(
    readFileSync(path.join(source, "package.json"), "utf8"),
  );
  writeJson(path.join(addonDir, "package.json"), {
    name,
    version,
    main: "index.js",
    binary,
    scripts: { install: scripts.install },
    dependencies: { ...dependencies, "@tensorflow/tfjs": undefined },
  });
  writeNotices(path.join(outDir, "LICENSES.txt"), [...packagesIn(metafile), headers]);
}
