import { existsSync } from "node:fs";
import path from "node:path";
import { readJson } from "../system/files.mjs";
import { withLock } from "../system/lock.mjs";
import { DOWNLOAD_SECONDS, npmCommand, MIRROR_ADVICE } from "./installing.mjs";
import { run } from "../system/programs.mjs";
import { messageOf, step } from "../system/report.mjs";

/** @typedef {{ version?: string, optional?: boolean, devOptional?: boolean }} Package */

/**
 * npm writes this file last, so an interrupted install has none.
 * @param {string} root
 */
const wasCompleted = (root) => existsSync(path.join(root, "node_modules", ".package-lock.json"));

/**
 * Whether every package of the lock file is there in its locked version.
 * @param {string} root
 * @returns {boolean}
 */
export function packagesAreInstalled(root) {
  /** @type {{ packages: Record<string, Package> } | undefined} */
  const lock = readJson(path.join(root, "package-lock.json"));
  if (!lock) throw new Error("package-lock.json is not valid JSON. Restore it, then try again.");
  return (
    wasCompleted(root) &&
    Object.entries(lock.packages).every(([dir, wanted]) => {
      if (dir === "" || wanted.optional) return true;
      /** @type {Package | undefined} */
      const found = readJson(path.join(root, dir, "package.json"));
      return found?.version?.replace(/^v/, "") === wanted.version;
    })
  );
}

/**
 * Installs the locked packages where they are missing or out of date, with no install scripts.
 * @param {string} root
 */
export async function ensurePackages(root) {
  if (packagesAreInstalled(root)) return;
  const install = async () => {
    if (packagesAreInstalled(root)) return;
    const verb = wasCompleted(root) ? ["install", "--no-save"] : ["ci"];
    const flags = ["--include=dev", "--include=optional", "--ignore-scripts", "--prefer-offline"];
    const quiet = ["--no-audit", "--no-fund", "--no-dry-run", "--loglevel=error"];
    try {
      const command = [...npmCommand(), ...verb, ...flags, ...quiet];
      const options = { cwd: root, seconds: DOWNLOAD_SECONDS };
      await step("Installing the npm packages", (show) => run(command, { ...options, show }), MIRROR_ADVICE);
    } catch (error) {
      throw new Error(`The npm packages could not be installed. ${messageOf(error)}\n${MIRROR_ADVICE}`, {
        cause: error,
      });
    }
  };
  await withLock(path.join(root, ".evalbook", "packages.lock"), install, "installing the npm packages");
}
