import { readdirSync } from "node:fs";
import path from "node:path";
import { describe } from "vitest";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { npmCommand } from "../../lib/workbench/setup/programs.mjs";
import { succeed, useTempDirs } from "../support/commands";
import { testInstalledPackage } from "./installed-package";

const tempDir = useTempDirs();

async function tarball(): Promise<string> {
  const dir = tempDir();
  await succeed([...npmCommand(), "pack", "--pack-destination", dir], { cwd: packageRoot });
  return path.join(dir, readdirSync(dir)[0]);
}

describe("installed from the tarball, with the addon", () => testInstalledPackage(tarball, { native: true }));
