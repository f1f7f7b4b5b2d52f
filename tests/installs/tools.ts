import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "../../lib/workbench/setup/conda";
import { homeOf, packageRoot } from "../../lib/workbench/setup/paths.mjs";

/** A lesson that computes with tfjs and draws charts. */
export const LESSON = "notebooks/07-distribution-shift.ipynb";

/** A conda-forge environment for the tests, which is kept for their next run. */
export async function environmentWith(name: string, ...packages: string[]): Promise<string> {
  const prefix = path.join(homeOf(packageRoot), `test-${name}`);
  const complete = path.join(prefix, "evalbook-complete");
  if (existsSync(complete)) return prefix;
  const conda = findConda();
  if (!conda) throw new Error("These tests need micromamba, mamba or conda.");
  await condaInstall(conda, prefix, packages, { show() {} });
  writeFileSync(complete, "");
  return prefix;
}
