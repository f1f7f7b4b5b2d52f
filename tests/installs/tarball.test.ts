import { readdirSync } from "node:fs";
import path from "node:path";
import { describe } from "vitest";
import { linkFolder } from "../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { npmCommand } from "../../lib/workbench/setup/installing.mjs";
import { succeed, useTempDirs } from "../support/commands";
import { testInstalledPackage } from "./installed-package";
import { copySources } from "./tools";

const tempDir = useTempDirs();

/** Packs sources that have never been built, so `npm pack` has to build them. */
async function tarball(env: NodeJS.ProcessEnv): Promise<string[]> {
  const [sources, out] = [await copySources(tempDir()), tempDir()];
  linkFolder(path.join(packageRoot, "node_modules"), path.join(sources, "node_modules"));
  await succeed([...npmCommand(), "pack", "--pack-destination", out], { cwd: sources, env });
  return [path.join(out, readdirSync(out)[0])];
}

describe("installed from the tarball, with the addon", () => testInstalledPackage(tarball, { native: true }));
