import { pathToFileURL } from "node:url";
import { describe } from "vitest";
import { succeed, useTempDirs } from "../support/commands";
import { testInstalledPackage } from "./installed-package";
import { copySources } from "./tools";

const plainTempDir = useTempDirs("evalbook-");

async function gitUrl(): Promise<string[]> {
  const dir = await copySources(plainTempDir());
  const identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Sources"]]) {
    await succeed(["git", ...identity, ...args], { cwd: dir });
  }
  // npm 12 refuses a git URL without this.
  return ["--allow-git=root", `git+${pathToFileURL(dir)}`];
}

describe("installed from a git URL, with no way to get the addon", () =>
  testInstalledPackage(gitUrl, { native: false }));
