import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { readJson, writeWhole } from "../setup/files.mjs";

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

/** @param {string} dir */
function noticeOf(dir) {
  /** @type {{ name: string, version: string, license?: string, author?: string | { name: string } }} */
  const { name, version, license, author } = readJson(path.join(dir, "package.json")) ?? {
    name: dir,
    version: "",
  };
  const texts = readdirSync(dir)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(path.join(dir, file), "utf8").trim());
  // Some packages have no licence file, and give its text at the end of their README or only its name.
  const readme = readdirSync(dir).find((file) => /^readme/i.test(file));
  const section = readme && /^#* *licen[cs]e\b[^]*/im.exec(readFileSync(path.join(dir, readme), "utf8"))?.[0];
  if (texts.length === 0 && section) texts.push(section.trim());
  if (texts.length === 0 && license === "Apache-2.0") texts.push(apacheLicence());
  const by = typeof author === "object" ? author.name : author;
  return [`${name} ${version} (${license ?? "see below"})${by ? `, by ${by}` : ""}`, ...texts].join("\n\n");
}

/** The Apache licence's text is the same for all, and TypeScript has a copy. */
function apacheLicence() {
  return readFileSync(
    new URL("../../../node_modules/typescript/LICENSE.txt", import.meta.url),
    "utf8",
  ).trim();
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
