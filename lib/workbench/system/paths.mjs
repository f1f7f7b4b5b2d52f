import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of evalbook's package.json. Sources in lib/ and their output in dist/ lie at the same depth. */
export const packageRoot = path.resolve(fileURLToPath(new URL("../../..", import.meta.url)));

/** False in an installed package, where nothing may be written. npm never packs the lock file. */
export const isCheckout = existsSync(path.join(packageRoot, "package-lock.json"));

/** What the user types for `evalbook`, which is not on their PATH. */
export const EVALBOOK = isCheckout ? "node evalbook.mjs" : "npx evalbook";

/** The bundles that the build makes of other people's packages and of our browser code. */
export const vendorDir = path.join(packageRoot, "dist", "vendor");

/**
 * Where set-up keeps what it installs for a course.
 * @param {string} course
 * @returns {string}
 */
export function homeOf(course) {
  return path.resolve(process.env.EVALBOOK_HOME || path.join(course, ".evalbook"));
}

/**
 * The real folder of the package that a module in `from` gets by this name.
 * @param {string} name
 * @param {string} [from]
 * @returns {string | undefined}
 */
export function findPackage(name, from = packageRoot) {
  const dirs = createRequire(path.join(from, "index.js")).resolve.paths(name) ?? [];
  const found = dirs
    .map((dir) => path.join(dir, name))
    .find((dir) => existsSync(path.join(dir, "package.json")));
  return found && realpathSync(found);
}
