import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bundleDanfo } from "./danfo.mjs";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const danfoDir = path.join(root, "dist/vendor/danfo");
if (!existsSync(danfoDir)) await bundleDanfo(danfoDir);
const tsc = [
  path.join(root, "node_modules/typescript/bin/tsc"),
  "--incremental",
  "--tsBuildInfoFile",
  "dist/.tsbuildinfo",
];
process.exitCode = spawnSync(process.execPath, tsc, { cwd: root, stdio: "inherit" }).status ?? 1;
