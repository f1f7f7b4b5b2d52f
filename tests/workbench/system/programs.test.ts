import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { linkFolder, readJson, remove, writeJson } from "../../../lib/workbench/system/files.mjs";
import { withLock } from "../../../lib/workbench/system/lock.mjs";
import { packagesAreInstalled } from "../../../lib/workbench/setup/packages.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { isRunning, isWindows, run } from "../../../lib/workbench/system/programs.mjs";
import { step } from "../../../lib/workbench/system/report.mjs";
import { start, useTempDirs } from "../../support/commands";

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

test("no version of npm runs tfjs-node's install script in a clone (see .npmrc)", () => {
  const entry = readJson(path.join(packageRoot, "package-lock.json")).packages[
    "node_modules/@tensorflow/tfjs-node"
  ];
  expect([entry.hasInstallScript, entry.gypfile]).toEqual([undefined, false]);
  expect(readJson(path.join(packageRoot, "package.json")).allowScripts["@tensorflow/tfjs-node"]).toBe(false);
});

test("steps side by side share a progress line, and a slow one gives its advice", async () => {
  const lines: string[] = [];
  vi.spyOn(console, "error").mockImplementation((line) => lines.push(line));
  vi.spyOn(process.stderr, "write").mockImplementation((line) => lines.push(String(line).trim()) > 0);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const taking = (seconds: number) => () => new Promise((done) => setTimeout(done, seconds * 1000));
  void step("Fetching", taking(70), "Use a mirror.");
  void step("Building", taking(20), "Never said.");
  void step("Looking", taking(1), "Never said.", { after: 5 });
  await vi.advanceTimersByTimeAsync(70_000);
  expect(lines).toContainEqual(expect.stringContaining("15 s Fetching; 15 s Building"));
  expect(lines).toContain("evalbook: Fetching is taking long. Use a mirror.");
  expect(lines.join()).not.toMatch(/Never|Looking/);
  expect(vi.getTimerCount()).toBe(0);
});

test.skipIf(isWindows)("Ctrl-C during two installs ends both, and leaves no half-filled folder", async () => {
  const dir = tempDir();
  const workbench = pathToFileURL(path.join(packageRoot, "lib/workbench/"));
  const script = `const { fillFolder } = await import("${workbench}setup/installing.mjs"), { run } = await import("${workbench}system/programs.mjs");
    const fill = (name) => fillFolder(name, () => run(["sh", "-c", "mkdir $0; echo $$; sleep 600", name], { show: console.log }));
    await Promise.allSettled([fill("a"), fill("b")]);`;
  const installer = start([process.execPath, "--input-type=module", "-e", script], { cwd: dir });
  const pids = () => installer.output().match(/\d+/g)?.map(Number) ?? [];
  await expect.poll(pids, { timeout: 30_000 }).toHaveLength(2);
  process.kill(-installer.child.pid!, "SIGINT");
  expect([(await installer.ended).code, readdirSync(dir)]).toEqual([130, []]);
  await expect.poll(() => pids().filter(isRunning), { timeout: 30_000 }).toEqual([]);
});
