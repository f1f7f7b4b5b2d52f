import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { languagePackDir } from "../setup/chinese.mjs";
import { listFiles, readJson, remove, writeWhole } from "../system/files.mjs";
import { EVALBOOK, packageRoot } from "../system/paths.mjs";
import { isRunning, isWindows, killTree, prepend } from "../system/programs.mjs";
import { environmentOf, type Python } from "../setup/python.mjs";
import { step } from "../system/report.mjs";
import { jupyterAdditions, OWN_MODULE_DIR } from "./additions";
import { classroomSettings, FIRST_USER_SETTINGS, SERVER_OPTIONS } from "./settings";

export interface ServerOptions {
  /** The folder that JupyterLab shows. */
  course: string;
  home: string;
  /** Where Jupyter keeps its settings and all else that it writes, but for notebooks. */
  stateDir: string;
  python: Python;
  port: number;
  browser: boolean;
  /** The notebook to open, as a path under `course` with forward slashes. */
  notebook?: string;
}

export interface Server {
  /** The address to open, with the token. */
  url: string;
  port: number;
  /** Resolves to Jupyter's exit code. */
  ended: Promise<number | null>;
}

const START_SECONDS = 300;
const SEE_ABOVE = `Its messages are above. See also: ${EVALBOOK} doctor`;

/**
 * Where a server keeps its secrets. Jupyter insists on permissions that a course on exFAT or a share cannot have.
 */
const runtimeDirOf = (prefix: string) => path.join(os.tmpdir(), `evalbook-${path.basename(prefix)}`);

const removePrefix = (prefix: string) => [prefix, runtimeDirOf(prefix)].forEach(remove);

/** A private Jupyter prefix for one server. Those of servers that were killed are cleared away. */
function makePrefix({ home, stateDir, python }: ServerOptions): string {
  mkdirSync(stateDir, { recursive: true });
  for (const name of readdirSync(stateDir)) {
    const owner = /^server-(\d+)-/.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) removePrefix(path.join(stateDir, name));
  }
  const prefix = mkdtempSync(path.join(stateDir, `server-${process.pid}-`));
  mkdirSync(runtimeDirOf(prefix), { mode: 0o700 });
  const files = { ...jupyterAdditions(home), ...classroomSettings({ chinese: python.hasChinese }) };
  for (const [file, content] of Object.entries(files)) writeWhole(path.join(prefix, file), content);
  return prefix;
}

/** Jupyter writes the port it got to a file, a moment before it listens there. */
function portIn(runtimeDir: string): number | undefined {
  const file = listFiles(runtimeDir).find((name) => /^jpserver-\d+\.json$/.test(name));
  return file ? readJson<{ port: number }>(path.join(runtimeDir, file))?.port : undefined;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Starts JupyterLab on loopback, and resolves once it serves. When `signal` aborts, it stops with its kernels. */
export async function startServer(options: ServerOptions, signal: AbortSignal): Promise<Server> {
  const { course, home, stateDir, python, port, browser, notebook } = options;
  const prefix = makePrefix(options);
  const runtimeDir = runtimeDirOf(prefix);
  const configDir = path.join(stateDir, "config");
  const userSettings = path.join(configDir, FIRST_USER_SETTINGS.file);
  if (!existsSync(userSettings)) writeWhole(userSettings, FIRST_USER_SETTINGS.content);
  const token = randomBytes(24).toString("hex");
  const page = notebook ? `/lab/tree/${notebook.split("/").map(encodeURIComponent).join("/")}` : "/lab";

  const args = [
    path.join(packageRoot, "lib", "workbench", "lab", "serve.py"),
    ...SERVER_OPTIONS,
    `--ServerApp.port=${port}`,
    `--LabApp.open_browser=${browser ? "True" : "False"}`,
    `--LabApp.default_url=${page}`,
  ];
  const child = spawn(python.program, args, {
    cwd: course,
    // In a group of its own Jupyter hears of Ctrl-C once, from us.
    detached: !isWindows,
    stdio: ["ignore", "inherit", "inherit"],
    env: {
      ...process.env,
      ...environmentOf(python.program, [path.dirname(process.execPath)]),
      ...prepend("JUPYTER_PATH", [path.join(prefix, "share", "jupyter")]),
      ...prepend("JUPYTER_CONFIG_PATH", [path.join(prefix, "etc", "jupyter")]),
      ...prepend("PYTHONPATH", [path.join(prefix, OWN_MODULE_DIR), languagePackDir(home)]),
      JUPYTER_CONFIG_DIR: configDir,
      JUPYTER_DATA_DIR: path.join(stateDir, "data"),
      JUPYTER_RUNTIME_DIR: runtimeDir,
      JUPYTER_TOKEN: token,
      IPYTHONDIR: path.join(stateDir, "ipython"),
      EVALBOOK_HOME: home,
    },
  });

  let running = true;
  let lastResort: NodeJS.Timeout | undefined;
  const stop = () => {
    // On Windows Ctrl-C reaches Jupyter itself, and a signal from us would not let it stop its kernels.
    if (!isWindows) child.kill("SIGTERM");
    lastResort = setTimeout(() => killTree(child), 15_000);
  };
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stop, { once: true });
  const ended = new Promise<number | null>((resolve) => {
    child.on("error", () => resolve(1)).on("exit", resolve);
  }).finally(() => {
    running = false;
    signal.removeEventListener("abort", stop);
    clearTimeout(lastResort);
    try {
      removePrefix(prefix);
    } catch {
      // On Windows a kernel that is ending may still hold a file. The next start clears the rest away.
    }
  });

  const serve = async () => {
    for (const deadline = Date.now() + START_SECONDS * 1000; running; await sleep(50)) {
      const actual = portIn(runtimeDir);
      if (actual && (await isListening(actual))) {
        return { url: `http://127.0.0.1:${actual}${page}?token=${token}`, port: actual, ended };
      }
      if (Date.now() < deadline) continue;
      killTree(child);
      await ended;
      throw new Error(`JupyterLab was not ready within ${START_SECONDS} s. ${SEE_ABOVE}`);
    }
    throw new Error(`JupyterLab stopped before it was ready. ${SEE_ABOVE}`);
  };
  const advice = "A virus scanner can slow its first start. So can a network drive.";
  return step("Starting JupyterLab", serve, advice, { after: 5 });
}
