import { existsSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { linkFolder, remove, writeJson } from "../../lib/workbench/setup/files.mjs";
import { withLock } from "../../lib/workbench/setup/lock.mjs";
import { packagesAreInstalled } from "../../lib/workbench/setup/packages.mjs";
import { isRunning, run } from "../../lib/workbench/setup/programs.mjs";
import { useTempDirs } from "../support/commands";

const tempDir = useTempDirs();
const node = (script: string, ...args: string[]) => [process.execPath, "-e", script, ...args];

test("arguments reach a program as they are, whatever a shell would make of them", async () => {
  const words = ["课 程", "a&b", "$HOME", "jupyterlab>=4.1,<5", `"`];
  const output = await run(node("console.log(JSON.stringify(process.argv.slice(1)))", ...words));
  expect(JSON.parse(output)).toEqual(words);
});

test("a program that fails or is missing is reported with what it said", async () => {
  await expect(run(node("console.error('no space left'); process.exit(3)"))).rejects.toThrow("no space left");
  await expect(run([path.join(tempDir(), "absent")])).rejects.toThrow(/absent failed:.*ENOENT/s);
});

test("a time limit ends the program and all that it started", async () => {
  const script = `console.log(require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 6e4)"]).pid)`;
  // The time runs out once the program has printed, however long it takes to start.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const show = () => vi.advanceTimersByTime(3000);
  const error = await run(node(script), { seconds: 3, show }).catch((error) => error);
  vi.useRealTimers();
  expect(error.message).toContain("did not finish within 3 s");
  await expect.poll(() => isRunning(parseInt(error.cause)), { timeout: 10_000 }).toBe(false);
});

test("work under one lock never overlaps, and a failure lets go of it", async () => {
  const lock = path.join(tempDir(), "lock");
  const events: string[] = [];
  const otherIsWaiting = new Promise((said) => vi.spyOn(console, "error").mockImplementation(said));
  onTestFinished(() => void vi.restoreAllMocks());
  const work = async () => {
    events.push("in");
    await otherIsWaiting;
    events.push("out");
    throw new Error("failed");
  };
  await Promise.allSettled([withLock(lock, work), withLock(lock, work, "working")]);
  expect(events).toEqual(["in", "out", "in", "out"]);
  expect(existsSync(lock)).toBe(false);
});

test("the lock of a process that was killed, or that was lost in a reboot, is taken over", async () => {
  const lock = path.join(tempDir(), "lock");
  writeFileSync(lock, (await run(node("console.log(String(process.pid))"))).trim());
  expect(await withLock(lock, async () => "done")).toBe("done");
  writeFileSync(lock, String(process.pid));
  utimesSync(lock, 0, 0);
  expect(await withLock(lock, async () => "done")).toBe("done");
});

test("packages count as installed only after a finished install of the locked versions", () => {
  const root = tempDir();
  const write = (file: string, value: object) => writeJson(path.join(root, file), value);
  const packages = { "": {}, "node_modules/a": { version: "1.0.0" }, "node_modules/b": { optional: true } };
  write("package-lock.json", { packages });
  write("node_modules/a/package.json", { version: "1.0.0" });
  expect(packagesAreInstalled(root)).toBe(false);
  write("node_modules/.package-lock.json", {});
  expect(packagesAreInstalled(root)).toBe(true);
  write("node_modules/a/package.json", { version: "0.9.0" });
  expect(packagesAreInstalled(root)).toBe(false);
});

test("remove takes a folder with all in it, but not what a link in it leads to", () => {
  const [dir, kept] = [path.join(tempDir(), "课程"), tempDir()];
  writeJson(path.join(dir, "第 1 课/答案.json"), {});
  writeJson(path.join(kept, "data.json"), {});
  linkFolder(kept, path.join(dir, "link"));
  remove(dir);
  remove(dir);
  expect([existsSync(dir), existsSync(path.join(kept, "data.json"))]).toEqual([false, true]);
});
