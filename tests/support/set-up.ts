import { ensureBackend } from "../../lib/workbench/setup/backend";
import { ensureJupyter } from "../../lib/workbench/setup/jupyter.mjs";
import { homeOf, packageRoot } from "../../lib/workbench/system/paths.mjs";

/** Runs once before the tests, so that none of them spends its time limit on a download. */
export default async function setUp(): Promise<void> {
  const home = homeOf(packageRoot);
  await ensureJupyter(home);
  await ensureBackend(home);
}
