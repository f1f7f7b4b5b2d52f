// How esbuild bundles the library for a page or a worker. The bundle makes no request: its host passes the
// wasm, the data sets and the user's files to `setResources` (core/host.ts). The page's policy must allow
// 'wasm-unsafe-eval'.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { packageRoot, vendorDir } from "../system/paths.mjs";
import { RUNNING } from "./floor.mjs";

const require = createRequire(import.meta.url);

/** The file whose bytes `Resources.wasm` gives. */
export const WASM_FILE = require.resolve("@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm");

/** @returns {import("esbuild").Plugin} */
function forBrowser() {
  return {
    name: "evalbook-library",
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\/node$/ }, ({ importer, resolveDir, kind }) =>
        /core[\\/]platform[\\/]index\.[jt]s$/.test(importer)
          ? bundler.resolve("./browser", { resolveDir, kind })
          : undefined,
      );
      bundler.onResolve({ filter: /\/vendor\/danfo\/index\.js$/ }, () => ({
        path: path.join(vendorDir, "danfo", "browser.js"),
      }));
      // The backend's build with threads is never started.
      bundler.onLoad({ filter: /tfjs-backend-wasm-threaded-simd(\.worker)?\.js$/ }, () => ({
        contents: "exports.wasmWorkerContents = '';",
      }));
      // Its build for browsers must be awaited. That for Node needs nothing of Node but to read base64.
      bundler.onResolve({ filter: /^cephes$/ }, () => ({ path: require.resolve("cephes") }));
      bundler.onLoad({ filter: /[\\/]cephes[\\/]index\.js$/ }, ({ path: file }) => ({
        contents:
          "const Buffer = { from: (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) };" +
          readFileSync(file, "utf8"),
      }));
    },
  };
}

/**
 * The options for a bundle that imports the library, from lib/ or from dist/. Add the entry and the output.
 * Packages are still evaluated on first use.
 * @returns {import("esbuild").BuildOptions & { plugins: import("esbuild").Plugin[] }}
 */
export function browserLibraryOptions() {
  return {
    bundle: true,
    platform: "browser",
    // One copy of each tfjs package, whether it is imported or required.
    mainFields: ["browser", "module", "main"],
    // A working copy has no packages of its own.
    nodePaths: require.resolve.paths("tslab") ?? [path.join(packageRoot, "node_modules")],
    alias: { "csv-parse/sync": "csv-parse/browser/esm/sync" },
    target: RUNNING,
    charset: "utf8",
    minify: true,
    // Errors and results are named after functions and classes.
    keepNames: true,
    logLevel: "error",
    plugins: [forBrowser()],
  };
}
