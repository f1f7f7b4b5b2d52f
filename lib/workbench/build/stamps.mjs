import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { listFiles, readJson, writeJson } from "../system/files.mjs";

/**
 * What a step of the build was last run on, and what came of it.
 * @typedef {object} Stamp
 * @property {string} inputs The fingerprint of its inputs.
 * @property {string[]} outputs Paths under dist/.
 * @property {string} [errors]
 */

/**
 * A digest of the sizes and times of some files and folders, which takes milliseconds to compute.
 * @param {string} root
 * @param {string[]} entries Paths under `root`. One that begins with "!" is a folder to leave out.
 * @returns {string}
 */
export function fingerprint(root, entries) {
  const hash = createHash("sha1");
  /** @param {string} file */
  const stat = (file) => statSync(path.join(root, file), { throwIfNoEntry: false });
  for (const entry of entries.filter((name) => !name.startsWith("!"))) {
    const inside = () => listFiles(path.join(root, entry)).map((file) => `${entry}/${file}`);
    for (const file of stat(entry)?.isDirectory() ? inside() : [entry]) {
      if (entries.some((name) => `!${file}`.startsWith(`${name}/`))) continue;
      const { size, mtimeMs } = stat(file) ?? {};
      hash.update(`${file} ${size} ${mtimeMs}\n`);
    }
  }
  return hash.digest("hex");
}

/**
 * A file of the build's own records.
 * @param {string} root
 * @param {string} name
 * @returns {string}
 */
export function recordFile(root, name) {
  return path.join(root, "dist", ".build", name);
}

/**
 * A step's stamp, unless one of its outputs has gone.
 * @param {string} root
 * @param {string} name
 * @returns {Stamp | undefined}
 */
export function readStamp(root, name) {
  /** @type {Stamp | undefined} */
  const stamp = readJson(recordFile(root, `${name}.json`));
  return stamp?.outputs.every((file) => existsSync(path.join(root, "dist", file))) ? stamp : undefined;
}

/**
 * @param {string} root
 * @param {string} name
 * @param {Stamp} stamp
 */
export function writeStamp(root, name, stamp) {
  writeJson(recordFile(root, `${name}.json`), stamp);
}
