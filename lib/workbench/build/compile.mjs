import { statSync } from "node:fs";
import path from "node:path";
import { listFiles, remove, removeEmptyFolders } from "../system/files.mjs";
import { packageRoot } from "../system/paths.mjs";
import { run } from "../system/programs.mjs";
import { readStamp, recordFile } from "./stamps.mjs";

/** It runs in a process of its own, so that the server and the kernel stay responsive and small. */
const COMPILER = path.join(packageRoot, "lib", "workbench", "build", "compiler.mjs");

/** The compiler has found a fault in the sources. */
export class CompileError extends Error {}

/**
 * Whether a file in dist/ still has its source in lib/.
 * @param {string} root
 * @param {string} output
 */
function hasSource(root, output) {
  const stem = output.replace(/(\.d)?\.m?[jt]s(\.map)?$/, "");
  const endings = /\.m[jt]s(\.map)?$/.test(output) ? [".mjs", ".mts"] : [".ts", ".js"];
  // A folder that has taken a source's name is no source: the old output would be loaded in place of its index.
  return ["", ...endings].some((ending) =>
    statSync(path.join(root, "lib", stem + ending), { throwIfNoEntry: false })?.isFile(),
  );
}

/**
 * Compiles a part of lib/ to dist/ and removes the outputs of deleted sources. On an error dist/ is left as it
 * was. The two parts are apart so that a save in class compiles the library alone.
 * @param {string} root
 * @param {"library" | "workbench"} part
 * @returns {Promise<string[]>} The outputs.
 */
export async function compile(root, part) {
  const buildInfo = recordFile(root, `${part}.tsbuildinfo`);
  // tsc would not notice that an output is missing.
  if (!readStamp(root, part)) remove(buildInfo);
  const config = part === "library" ? "tsconfig.json" : "lib/workbench/tsconfig.json";
  try {
    await run([process.execPath, COMPILER, config, buildInfo], { cwd: root, seconds: 600 });
  } catch (error) {
    const { cause, message } = /** @type {Error} */ (error);
    const output = String(cause).trim();
    if (/\berror TS\d+/.test(output)) throw new CompileError(output, { cause: error });
    throw new Error(`The compiler did not finish. ${message}`, { cause: error });
  }
  const outputs = listFiles(path.join(root, "dist")).filter(
    (file) => !/^vendor(\/|$)/.test(file) && file.startsWith("workbench/") === (part === "workbench"),
  );
  const stale = outputs.filter((file) => !hasSource(root, file));
  for (const file of stale.map((name) => path.join(root, "dist", name))) {
    remove(file);
    removeEmptyFolders(path.dirname(file), root);
  }
  return outputs.filter((file) => !stale.includes(file));
}
