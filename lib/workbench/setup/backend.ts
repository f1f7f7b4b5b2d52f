import { existsSync } from "node:fs";
import path from "node:path";
import { addonIn, addonRoutes, installAddon } from "./addon";
import { isWorthTrying, rememberFailure, forgetFailure } from "./failures.mjs";
import { linkFolder } from "../system/files.mjs";
import { withLock } from "../system/lock.mjs";
import { EVALBOOK, findPackage, isCheckout, packageRoot } from "../system/paths.mjs";
import type { RunOptions } from "../system/programs.mjs";
import { messageOf, say, step } from "../system/report.mjs";

/** The backend that EVALBOOK_BACKEND forces, if any. */
export function forcedBackend(): "tensorflow" | "wasm" | undefined {
  const value = process.env.EVALBOOK_BACKEND || undefined;
  if (value === undefined || value === "tensorflow" || value === "wasm") return value;
  throw new Error(`EVALBOOK_BACKEND is "${value}". Use "tensorflow" or "wasm", or unset it.`);
}

/** Whether there is an addon where the library looks for one. */
function hasAddon(home: string): boolean {
  const dirs = [path.join(home, "tfjs-node"), findPackage("@tensorflow/tfjs-node")];
  return dirs.some((dir) => dir !== undefined && existsSync(addonIn(dir)));
}

/** In a checkout a cell may import @tensorflow/tfjs-node itself, and that looks for the addon in its own folder. */
function lendToPackage(home: string): void {
  const dir = findPackage("@tensorflow/tfjs-node");
  const built = path.join(home, "tfjs-node");
  if (!isCheckout || !dir || home !== path.join(packageRoot, ".evalbook")) return;
  if (!existsSync(addonIn(dir)) && existsSync(built))
    linkFolder(path.join(built, "lib"), path.join(dir, "lib"));
}

/** Whether to install the addon. After a failure that is only when a new route has opened, or it is forced. */
function isDue(home: string): boolean {
  const forced = forcedBackend();
  if (forced === "wasm" || hasAddon(home)) return false;
  return forced === "tensorflow" || isWorthTrying(home, "addon", addonRoutes());
}

/** Whether lessons run on wasm only because nobody has installed the addon yet. */
export const addonIsToCome = (home: string): boolean => isDue(home) && addonRoutes().length > 0;

/** Gives why the addon could not be installed, if it could not. Being stopped is not remembered as a failure. */
async function tryInstall(home: string, options: RunOptions): Promise<string | undefined> {
  if (!isDue(home)) return undefined;
  try {
    await installAddon(home, options);
    forgetFailure(home, "addon");
    return undefined;
  } catch (error) {
    options.background?.throwIfAborted();
    rememberFailure(home, "addon", { reason: messageOf(error), tools: addonRoutes() });
    return messageOf(error);
  }
}

const FAILED = "tfjs-node's native addon could not be installed.";
const lockOf = (home: string) => path.join(home, "addon.lock");

/** Installs tfjs-node's native addon where it can be had, and waits for it. Without it the library uses wasm. */
export async function ensureBackend(home: string): Promise<void> {
  if (isDue(home)) {
    const advice = "Lessons run without it, so you can stop this with Ctrl-C. docs/setup.md lists mirrors.";
    const install = () => step("Installing tfjs-node's addon", (show) => tryInstall(home, { show }), advice);
    const problem = await withLock(lockOf(home), install, "installing tfjs-node's addon");
    if (problem && forcedBackend())
      throw new Error(`EVALBOOK_BACKEND is "tensorflow", but ${FAILED}\n${problem}`);
    if (problem)
      say(
        `${FAILED}\n${problem}\nThe course will run on tfjs's wasm backend. To try again: ${EVALBOOK} setup`,
      );
  }
  lendToPackage(home);
}

/** Waits for the addon only where EVALBOOK_BACKEND allows no other backend. */
export async function ensureForcedBackend(home: string): Promise<void> {
  if (forcedBackend() === "tensorflow") await ensureBackend(home);
}

/** Installs the addon beside an open lesson, until `signal` aborts. It never throws: the lesson goes on. */
export async function installAddonInBackground(home: string, signal: AbortSignal): Promise<void> {
  try {
    if (addonIsToCome(home)) {
      say("Lessons run on tfjs's wasm backend while its native addon is installed in the background.");
      const install = () => tryInstall(home, { background: signal });
      await withLock(lockOf(home), install, undefined, signal);
      if (hasAddon(home)) say("tfjs-node's native addon is ready. Kernels that start from now on use it.");
      else
        say(
          `${FAILED} Lessons stay on the wasm backend, with the same results. To see why: ${EVALBOOK} doctor`,
        );
    }
    lendToPackage(home);
  } catch (error) {
    if (!signal.aborted) say(`${FAILED} ${messageOf(error)}`);
  }
}
