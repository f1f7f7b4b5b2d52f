import path from "node:path";
import { test } from "vitest";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { describeInBrowser } from "../support/browser";
import { succeed, useTempDirs } from "../support/commands";
import { walkManual } from "../support/manual";

const tempDir = useTempDirs();

describeInBrowser("the teacher's manual", () => {
  test("its commands, run in order, give a unit, its slides and a class's marks", async () => {
    const [evalbook, folder] = [[process.execPath, path.join(packageRoot, "evalbook.mjs")], tempDir()];
    await succeed([...evalbook, "setup", folder, "--copy-only", "--edition", "teacher"]);
    await walkManual(evalbook, folder);
  }, 900_000);
});
