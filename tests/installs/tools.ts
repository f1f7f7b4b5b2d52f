import { cpSync, existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "../../lib/workbench/setup/conda.mjs";
import { fillFolder } from "../../lib/workbench/setup/installing.mjs";
import { homeOf, packageRoot } from "../../lib/workbench/system/paths.mjs";
import { withLock } from "../../lib/workbench/system/lock.mjs";
import { succeed } from "../support/commands";

/** A lesson that computes with tfjs and draws charts. */
export const LESSON = "notebooks/07-distribution-shift.ipynb";

/** Copies the sources as they are now, committed or not, to a new folder in `parent`. */
export async function copySources(parent: string): Promise<string> {
  const dir = path.join(parent, "evalbook");
  const listed = await succeed(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: packageRoot,
  });
  for (const file of listed.split("\0").filter((name) => name && existsSync(path.join(packageRoot, name)))) {
    cpSync(path.join(packageRoot, file), path.join(dir, file));
  }
  return dir;
}

/** A conda-forge environment for the tests, which is kept for their next run. */
export async function environmentWith(name: string, ...packages: string[]): Promise<string> {
  const prefix = path.join(homeOf(packageRoot), `test-${name}`);
  const complete = path.join(prefix, "evalbook-complete");
  await withLock(`${prefix}.lock`, async () => {
    if (existsSync(complete)) return;
    const conda = findConda();
    if (!conda) throw new Error("These tests need micromamba, mamba or conda.");
    await fillFolder(prefix, () => condaInstall(conda, prefix, packages, {}));
    writeFileSync(complete, "");
  });
  return prefix;
}
