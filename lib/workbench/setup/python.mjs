import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { condaRoots } from "./conda.mjs";
import { packageRoot } from "../system/paths.mjs";
import { findPrograms, isWindows, prepend, run } from "../system/programs.mjs";

/**
 * A Python, and what it has of what the course needs.
 * @typedef {object} Python
 * @property {string} program
 * @property {[number, number]} version
 * @property {string | null} jupyterlab JupyterLab's version, if it is installed.
 * @property {boolean} hasChinese
 * @property {string[]} siteDirs The folders that it imports installed packages from.
 */

export const LANGUAGE_PACK = "jupyterlab-language-pack-zh-CN";

/** A file, since a batch file such as pyenv-win's python.bat cannot pass on an argument of several lines. */
const PROBE = path.join(packageRoot, "lib", "workbench", "setup", "probe.py");

/**
 * What activating the environment would add: on Windows, conda's Python finds its DLLs through PATH.
 * @param {string} program
 * @param {string[]} [moreDirs]
 * @returns {Record<string, string>}
 */
export function environmentOf(program, moreDirs = []) {
  const dir = path.dirname(program);
  const dirs = isWindows ? [dir, path.join(dir, "Library", "bin"), path.join(dir, "Scripts")] : [dir];
  return { ...prepend("PATH", [...moreDirs, ...dirs]), PYTHONUTF8: "1" };
}

/**
 * Undefined where the program is not a working Python 3.8 or later.
 * @param {string} program
 * @returns {Promise<Python | undefined>}
 */
export async function probePython(program) {
  try {
    const output = await run([program, PROBE, LANGUAGE_PACK], { env: environmentOf(program), seconds: 60 });
    return JSON.parse(/^\{.*\}/m.exec(output)?.[0] ?? "");
  } catch {
    return undefined;
  }
}

/**
 * The Python of a conda environment or a venv.
 * @param {string} prefix
 * @returns {string | undefined}
 */
export function pythonIn(prefix) {
  const places = isWindows ? ["python.exe", "Scripts/python.exe"] : ["bin/python"];
  return places.map((place) => path.join(prefix, place)).find((file) => existsSync(file));
}

/**
 * The user's Pythons: beside a `jupyter-lab`, where pipx, uv and Homebrew keep theirs; on PATH; and conda's own.
 * @returns {string[]}
 */
export function listPythons() {
  const beside = findPrograms("jupyter-lab").map((file) => path.join(realpathSync(file), "..", ".."));
  const programs = [
    ...beside.map(pythonIn),
    ...findPrograms("python3", "python", ...(isWindows ? ["py"] : [])),
    ...condaRoots().map(pythonIn),
  ];
  return [...new Set(programs)].filter((program) => program !== undefined);
}
