import { existsSync } from "node:fs";
import path from "node:path";
import { addonIn, addonRoutes, installAddon } from "./addon";
import { isWorthTrying, rememberFailure, forgetFailure } from "./failures";
import { linkFolder } from "./files.mjs";
import { withLock } from "./lock.mjs";
import { findPackage, isCheckout, packageRoot } from "./paths.mjs";
import { messageOf, say } from "./report.mjs";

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

/**
 * Provides tfjs-node's native addon where it can be had. Where it cannot, the library uses the wasm backend, and
 * later starts do not try again unless a new route has opened or the native backend is forced.
 */
export async function ensureBackend(home: string): Promise<void> {
  const forced = forcedBackend();
  if (forced === "wasm") return;
  const isDue = () => !hasAddon(home) && (forced || isWorthTrying(home, "addon", addonRoutes()));
  const install = async () => {
    if (!isDue()) return;
    try {
      await installAddon(home);
      forgetFailure(home, "addon");
    } catch (error) {
      rememberFailure(home, "addon", { reason: messageOf(error), tools: addonRoutes() });
      const problem = `tfjs-node's native addon could not be installed.\n${messageOf(error)}`;
      if (forced) throw new Error(`EVALBOOK_BACKEND is "tensorflow", but ${problem}`, { cause: error });
      say(`${problem}\nThe course will run on tfjs's wasm backend. \`evalbook setup\` tries again.`);
    }
  };
  if (isDue()) await withLock(path.join(home, "addon.lock"), install, "installing tfjs-node's addon");
  lendToPackage(home);
}
