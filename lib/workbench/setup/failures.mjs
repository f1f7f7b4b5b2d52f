// An optional step of set-up that fails is remembered, so that the next start needs no network.
import path from "node:path";
import { readJson, remove, writeJson } from "../system/files.mjs";

/** @typedef {{ reason: string, tools: string[] }} Failure `tools` are what there was to try it with. */
/** @typedef {"addon" | "chinese"} OptionalStep */

/** @type {(home: string, name: OptionalStep) => string} */
const fileOf = (home, name) => path.join(home, `${name}-failed.json`);

/** @type {(home: string, name: OptionalStep) => Failure | undefined} */
export const recallFailure = (home, name) => readJson(fileOf(home, name));

/** @type {(home: string, name: OptionalStep, failure: Failure) => void} */
export const rememberFailure = (home, name, failure) => writeJson(fileOf(home, name), failure);

/** @type {(home: string, name: OptionalStep) => void} */
export const forgetFailure = (home, name) => remove(fileOf(home, name));

/**
 * True unless the step has failed before with all of these tools.
 * @type {(home: string, name: OptionalStep, tools: string[]) => boolean}
 */
export const isWorthTrying = (home, name, tools) => {
  const failure = recallFailure(home, name);
  return !failure || tools.some((tool) => !failure.tools.includes(tool));
};
