import path from "node:path";
import { readJson, remove, writeJson } from "./files.mjs";

/** Why an optional step of set-up failed. It is remembered, so that the next start needs no network. */
export interface Failure {
  reason: string;
  /** The programs that were there to try it with. */
  tools: string[];
}

export type OptionalStep = "addon" | "chinese";

const fileOf = (home: string, name: OptionalStep) => path.join(home, `${name}-failed.json`);

export function recallFailure(home: string, name: OptionalStep): Failure | undefined {
  return readJson(fileOf(home, name));
}

export function rememberFailure(home: string, name: OptionalStep, failure: Failure): void {
  writeJson(fileOf(home, name), failure);
}

export function forgetFailure(home: string, name: OptionalStep): void {
  remove(fileOf(home, name));
}

/** True unless the step has failed before with all of these tools. */
export function isWorthTrying(home: string, name: OptionalStep, tools: string[]): boolean {
  const failure = recallFailure(home, name);
  return !failure || tools.some((tool) => !failure.tools.includes(tool));
}
