import { spawn, spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { lastLines } from "./report.mjs";

export const isWindows = process.platform === "win32";

/** The signals that mean "stop": Ctrl-C, `kill`, and a closed terminal. */
export const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * The Microsoft Store's Python and the Python Install Manager are app execution aliases, on which `stat` throws.
 * @param {string} file
 * @returns {boolean}
 */
export function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return isWindows ? /\.(exe|cmd|bat)$/i.test(file) : statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * A Mac without Command Line Tools has these in /usr/bin, but they only open a dialog that offers the tools.
 * @param {string} file
 */
function isAppleShim(file) {
  const select = path.join(path.dirname(file), "xcode-select");
  const isTool = ["c++", "g++", "clang++", "python3"].includes(path.basename(file));
  return isTool && isProgram(select) && spawnSync(select, ["-p"], { timeout: 10_000 }).status !== 0;
}

/**
 * Every program on PATH with one of these names, the first name's first.
 * @param {...string} names
 * @returns {string[]}
 */
export function findPrograms(...names) {
  // Windows allows quotes around a folder.
  const dirs = (process.env.PATH ?? "").replaceAll('"', "").split(path.delimiter).filter(Boolean);
  const endings = isWindows ? [".exe", ".cmd", ".bat"] : [""];
  return names
    .flatMap((name) => dirs.flatMap((dir) => endings.map((ending) => path.resolve(dir, name + ending))))
    .filter((file) => isProgram(file) && !isAppleShim(file));
}

/**
 * This process's environment with folders put in front of a search path. Windows spells PATH in any case.
 * @param {string} name
 * @param {string[]} dirs
 * @returns {Record<string, string>} The one variable, to spread over `process.env`.
 */
export function prepend(name, dirs) {
  const key = Object.keys(process.env).find((key) => (isWindows ? key.toUpperCase() : key) === name) ?? name;
  return { [key]: [...dirs, process.env[key]].filter(Boolean).join(path.delimiter) };
}

/**
 * Ends a child that was started in a process group of its own, with all that it started.
 * @param {import("node:child_process").ChildProcess} child
 */
export function killTree({ pid }) {
  if (pid === undefined) return;
  if (isWindows) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { stdio: "ignore" });
  else {
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env] Added to this process's environment.
 * @property {number} [seconds] The time limit.
 * @property {(output: string) => void} [show] Is given the output as it comes.
 * @property {AbortSignal} [background] Runs it at a low priority, and ends it when this aborts.
 */

/** @type {Set<import("node:child_process").ChildProcess>} What `run` has started and has not seen end. */
const children = new Set();

const killChildren = () => children.forEach(killTree);

/** A command with a listener of its own, as `lab` has, ends in its own time. @param {NodeJS.Signals} signal */
function stop(signal) {
  killChildren();
  if (process.listenerCount(signal) === 1) process.exit(128 + os.constants.signals[signal]);
}

/** @param {"on" | "off"} state */
function guardChildren(state) {
  process[state]("exit", killChildren);
  for (const signal of STOP_SIGNALS) process[state](signal, stop);
}

/**
 * Runs a program without a shell, so that no path needs quoting, and gives its output. If it fails, the error
 * has the output's last lines, and all of it as its `cause`. It does not outlive this process.
 * @param {string[]} command
 * @param {RunOptions} [options]
 * @returns {Promise<string>}
 */
export async function run(command, { cwd, env, seconds, show, background } = {}) {
  background?.throwIfAborted();
  // Windows runs a batch file, such as conda.bat, only through its shell.
  const shell = isWindows && /\.(bat|cmd)$/i.test(command[0]);
  const [program, ...args] = shell ? [command.map((word) => `"${word}"`).join(" ")] : command;
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    shell,
    detached: !isWindows,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });

  if (background && child.pid) os.setPriority(child.pid, os.constants.priority.PRIORITY_LOW);

  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += stripVTControlCharacters(text);
      show?.(output.slice(-500));
    });
  }

  let problem = "failed";
  const kill = () => killTree(child);
  const giveUp = () => {
    problem = `did not finish within ${seconds} s`;
    kill();
  };
  const timer = seconds === undefined ? undefined : setTimeout(giveUp, seconds * 1000);
  background?.addEventListener("abort", kill);
  if (children.add(child).size === 1) guardChildren("on");

  return new Promise((resolve, reject) => {
    child.on("error", (error) => (output += error.message));
    child.on("close", (code) => {
      clearTimeout(timer);
      background?.removeEventListener("abort", kill);
      if (children.delete(child) && children.size === 0) guardChildren("off");
      const message = `${path.basename(command[0])} ${problem}:\n${lastLines(output, 8)}`;
      if (code === 0) resolve(output);
      else reject(new Error(message.replace(/:\n$/, "."), { cause: output }));
    });
  });
}

/**
 * @param {number} pid
 * @returns {boolean}
 */
export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EPERM";
  }
}
