import { existsSync, readFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { DOWNLOAD_SECONDS } from "./installing.mjs";
import { findPrograms, isProgram, isWindows, prepend, run } from "../system/programs.mjs";

/** @param {string} root */
const condaIn = (root) => path.join(root, isWindows ? "Scripts/conda.exe" : "bin/conda");

/**
 * The folders that Anaconda, Miniconda or Miniforge is installed in. On Windows none of them puts itself on PATH.
 * @returns {string[]}
 */
export function condaRoots() {
  const register = path.join(os.homedir(), ".conda", "environments.txt");
  const parents = [os.homedir(), process.env.LOCALAPPDATA ?? [], process.env.PROGRAMDATA ?? []].flat();
  return [
    ...findPrograms("conda").map((file) => path.join(file, "..", "..")),
    ...(existsSync(register) ? readFileSync(register, "utf8").split(/\r?\n/) : []),
    ...["miniforge3", "miniconda3", "anaconda3"].flatMap((name) =>
      parents.map((dir) => path.join(dir, name)),
    ),
  ].filter((root) => path.isAbsolute(root) && isProgram(condaIn(root)));
}

/**
 * micromamba, mamba or conda. Their shell hooks are functions, which name the program in a variable.
 * @returns {string | undefined}
 */
export function findConda() {
  return [
    ...findPrograms("micromamba"),
    process.env.MAMBA_EXE ?? "",
    ...findPrograms("mamba"),
    process.env.CONDA_EXE ?? "",
    ...condaRoots().map(condaIn),
    ...findPrograms("conda"),
    // Through a batch file, the < and > of a version range can be taken for redirections.
  ].find((file) => isProgram(file) && !file.endsWith(".bat"));
}

/**
 * The address that the user's settings give for conda-forge, where asking for it by name would not get there:
 * `--override-channels` drops one under `channels`, and mamba puts Miniforge's `mirrored_channels` before one
 * under `custom_channels`.
 * @param {string} conda
 * @param {import("../system/programs.mjs").RunOptions} options
 * @returns {Promise<string | undefined>}
 */
async function findMirror(conda, options) {
  const ask = path.basename(conda).includes("mamba") ? ["list"] : ["--show", "channels"];
  try {
    const output = await run([conda, "config", ...ask, "--json"], { ...options, seconds: 60 });
    /** @type {{ channels?: string[], custom_channels?: Record<string, string> }} */
    const { channels = [], custom_channels: custom } = JSON.parse(/^\{.*^\}/ms.exec(output)?.[0] ?? "");
    const addresses = [...channels, `${custom?.["conda-forge"]?.replace(/\/$/, "")}/conda-forge`];
    // mamba shows a password as stars.
    return addresses.find((address) => /^\w+:\/\/[^*]+\/conda-forge\/?$/.test(address));
  } catch {
    // An older mamba has no such command. If the program is broken, the install will say how.
    return undefined;
  }
}

/**
 * Installs conda-forge's packages into a new folder or, with `add`, an existing one. What was downloaded before an
 * interruption stays in conda's cache.
 * @param {string} conda
 * @param {string} prefix
 * @param {string[]} packages
 * @param {import("../system/programs.mjs").RunOptions & { add?: boolean }} options
 */
export async function condaInstall(conda, prefix, packages, { add = false, ...options }) {
  const env = {
    // conda.exe finds its DLLs through PATH, and would write in the system's code page, such as GBK.
    ...(isWindows && prepend("PATH", [path.join(conda, "..", "..", "Library", "bin")])),
    PYTHONUTF8: "1",
    // Keeps the folder out of the user's list of environments.
    CONDA_REGISTER_ENVS: "false",
    MAMBA_REGISTER_ENVS: "false",
  };
  const mirror = await findMirror(conda, { env, background: options.background });
  const channel = ["--override-channels", "--channel", mirror ?? "conda-forge"];
  await run([conda, add ? "install" : "create", "--yes", "--prefix", prefix, ...channel, ...packages], {
    seconds: DOWNLOAD_SECONDS,
    ...options,
    cwd: path.dirname(prefix),
    env: { ...env, ...(mirror && { MAMBA_MIRRORED_CHANNELS: JSON.stringify({ "conda-forge": [mirror] }) }) },
  });
}
