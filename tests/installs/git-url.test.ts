import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe } from "vitest";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { succeed, useTempDirs } from "../support/commands";
import { testInstalledPackage } from "./installed-package";

const plainTempDir = useTempDirs("evalbook-");

/** A repository of the sources as they are now, committed or not. */
async function gitUrl(): Promise<string> {
  const dir = path.join(plainTempDir(), "evalbook");
  const listed = await succeed(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: packageRoot,
  });
  for (const file of listed.split("\0").filter((name) => name && existsSync(path.join(packageRoot, name)))) {
    cpSync(path.join(packageRoot, file), path.join(dir, file));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Sources"]]) {
    await succeed(["git", ...identity, ...args], { cwd: dir });
  }
  return `git+${pathToFileURL(dir)}`;
}

describe("installed from a git URL, with no way to get the addon", () =>
  testInstalledPackage(gitUrl, { native: false }));
