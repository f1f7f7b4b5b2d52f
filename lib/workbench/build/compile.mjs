import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { listFiles } from "../setup/files.mjs";
import { run } from "../setup/programs.mjs";
import { readStamp, recordFile } from "./stamps.mjs";

/**
 * Our TypeScript. The `tsc` in node_modules/.bin may be tslab's older one.
 * @returns {string[]}
 */
export function tscCommand() {
  return [process.execPath, createRequire(import.meta.url).resolve("typescript/bin/tsc")];
}

/**
 * Whether a file in dist/ still has its source in lib/.
 * @param {string} root
 * @param {string} output
 */
function hasSource(root, output) {
  const stem = output.replace(/(\.d)?\.m?[jt]s(\.map)?$/, "");
  const endings = /\.m[jt]s(\.map)?$/.test(output) ? [".mjs", ".mts"] : [".ts", ".js"];
  return ["", ...endings].some((ending) => existsSync(path.join(root, "lib", stem + ending)));
}

/**
 * Compiles lib/ to dist/ and removes the outputs of deleted sources. On an error dist/ is left as it was.
 * @param {string} root
 * @returns {Promise<string[]>} The outputs.
 */
export async function compile(root) {
  const buildInfo = recordFile(root, "tsbuildinfo");
  // tsc would not notice that an output is missing.
  if (!readStamp(root, "library")) rmSync(buildInfo, { force: true });
  try {
    await run([...tscCommand(), "--incremental", "--tsBuildInfoFile", buildInfo, "--pretty", "false"], {
      cwd: root,
    });
  } catch (error) {
    const { cause, message } = /** @type {Error} */ (error);
    throw new Error(String(cause).trim() || message, { cause: error });
  }
  const outputs = listFiles(path.join(root, "dist")).filter((file) => !/^vendor(\/|$)/.test(file));
  const stale = outputs.filter((file) => !hasSource(root, file));
  for (const file of stale) rmSync(path.join(root, "dist", file));
  return outputs.filter((file) => !stale.includes(file));
}
