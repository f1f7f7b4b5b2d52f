import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { jupyterAdditions } from "../../../lib/workbench/lab/additions";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { homeOf, packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { environmentWith } from "../../installs/tools";
import { succeed } from "../../support/commands";
import { temporaryFolder } from "../../support/notebooks";

const cwd = temporaryFolder();
let python: string;

beforeAll(async () => {
  python = path.join(await environmentWith("clients", "jupyter_kernel_test", "nbclient"), "bin/python");
  for (const [file, content] of Object.entries(jupyterAdditions(homeOf(packageRoot)))) {
    writeWhole(path.join(cwd, file), content);
  }
}, 600_000);

test.each([
  ["passes jupyter_kernel_test", "Conformance", 11],
  ["works with jupyter_client and nbclient", "Clients", 3],
])("the kernel %s", { timeout: 300_000 }, async (_, name, count) => {
  const env = { JUPYTER_PATH: path.join(cwd, "share/jupyter"), JUPYTER_DATA_DIR: path.join(cwd, "data") };
  const output = await succeed([python, path.join(__dirname, "clients.py"), name], { cwd, env });
  // A plain OK: none was skipped.
  expect(output).toMatch(new RegExp(`^Ran ${count} tests .*\n\nOK$`, "m"));
});
