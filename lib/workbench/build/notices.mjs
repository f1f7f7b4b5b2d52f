import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { writeWhole } from "../setup/files.mjs";
import { packageRoot } from "../setup/paths.mjs";

/**
 * The folders of the packages that esbuild took code from.
 * @param {import("esbuild").Metafile} metafile
 * @returns {string[]}
 */
export function packagesIn(metafile) {
  const dirs = Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  return [...new Set(dirs)].map((dir) => path.resolve(dir));
}

/** @param {string} file A path under the checkout. */
const ourCopyOf = (file) => readFileSync(path.join(packageRoot, file), "utf8");

/**
 * A package's licence files. Where it has none, the end of its README, or the standard text of its licence.
 * @param {string} dir
 * @param {{ name: string, license?: string }} manifest
 * @returns {string[]}
 */
function licenceTexts(dir, { name, license }) {
  /** @param {RegExp} pattern */
  const read = (pattern) =>
    readdirSync(dir)
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(path.join(dir, file), "utf8"));
  const files = read(/^(licen[cs]e|notice|copying)/i);
  if (files.length > 0) return files;
  const section = /^#* *licen[cs]e\b[^]*copyright[^]*/im.exec(read(/^readme/i).join("\n"));
  if (section) return [section[0]];
  if (license === "MIT")
    return [ourCopyOf("LICENSE").replace(/^Copyright.*/m, `Copyright (c) the ${name} authors`)];
  if (license?.includes("Apache-2.0")) return [ourCopyOf("node_modules/typescript/LICENSE.txt")];
  throw new Error(`${name} would be bundled, but it has no licence text to go with it.`);
}

/** @param {string} dir */
function noticeOf(dir) {
  const manifest = JSON.parse(readFileSync(path.join(dir, "package.json"), "utf8"));
  const { name, version, license, author } = manifest;
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(", ");
  return [heading, ...licenceTexts(dir, manifest).map((text) => text.trim())].join("\n\n");
}

/**
 * Writes the licences of the packages whose code a bundle holds.
 * @param {string} file
 * @param {string[]} packageDirs
 */
export function writeNotices(file, packageDirs) {
  const notices = [...new Set(packageDirs.map(noticeOf))].sort();
  const heading = "The files beside this one hold code from the packages below, under their licences.";
  writeWhole(file, `${[heading, ...notices].join(`\n\n${"-".repeat(79)}\n`)}\n`);
}
