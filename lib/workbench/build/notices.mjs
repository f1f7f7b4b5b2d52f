import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { writeWhole } from "../system/files.mjs";
import { findPackage, packageRoot } from "../system/paths.mjs";

/**
 * The folders of the packages that esbuild took code from.
 * @param {import("esbuild").Metafile} metafile
 * @returns {string[]}
 */
export function packagesIn(metafile) {
  const dirs = Object.keys(metafile.inputs).flatMap(
    (file) => /^(?!\(disabled\)).*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  return [...new Set(dirs)].map((dir) => path.resolve(dir));
}

const ISC = `Permission to use, copy, modify, and/or distribute this software for any purpose with or without fee is
hereby granted, provided that the above copyright notice and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH REGARD TO THIS SOFTWARE INCLUDING
ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL,
DIRECT, INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS OF USE, DATA OR PROFITS,
WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE
USE OR PERFORMANCE OF THIS SOFTWARE.`;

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
  if (license === "ISC") return [`Copyright (c) the ${name} authors\n\n${ISC}`];
  if (license?.includes("Apache-2.0"))
    return [readFileSync(`${findPackage("typescript")}/LICENSE.txt`, "utf8")];
  throw new Error(`${name} would be bundled, but it has no licence text to go with it.`);
}

/** @param {string} dir */
function noticeOf(dir) {
  const manifest = JSON.parse(readFileSync(path.join(dir, "package.json"), "utf8"));
  const { name, version, license, author } = manifest;
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(", ");
  return [heading, ...licenceTexts(dir, manifest).map((text) => text.trim())].join("\n\n");
}

const RULE = `\n\n${"-".repeat(79)}\n`;

/**
 * The licences of the packages whose code a bundle holds.
 * @param {string[]} packageDirs
 * @returns {string}
 */
export function noticesOf(packageDirs) {
  return [...new Set(packageDirs.map(noticeOf))].sort().join(RULE);
}

/**
 * Writes the licences of the packages whose code a bundle holds.
 * @param {string} file
 * @param {string[]} packageDirs
 */
export function writeNotices(file, packageDirs) {
  const heading = "The files beside this one hold code from the packages below, under their licences.";
  writeWhole(file, `${heading}${RULE}${noticesOf(packageDirs)}\n`);
}
