import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "./conda.mjs";
import { fillFolder, DOWNLOAD_SECONDS, MIRROR_ADVICE } from "./installing.mjs";
import { withLock } from "../system/lock.mjs";
import { isWindows, run } from "../system/programs.mjs";
import { environmentOf, listPythons, probePython, pythonIn } from "./python.mjs";
import { messageOf, say, step } from "../system/report.mjs";

/** @typedef {import("./python.mjs").Python} Python */

const JUPYTERLAB = "jupyterlab>=4.1,<5";

export const JUPYTER_ADVICE =
  "Install Miniforge or micromamba (for conda-forge), or Python 3.9 or later with venv and pip, " +
  "or JupyterLab 4 itself. Then run the same command again. docs/setup.md lists mirrors.";

/** Windows allows a path 259 characters unless long paths are turned on, and JupyterLab 4.6 takes 164 of them. */
const LONGEST_HOME = 95;

/**
 * Our own environment.
 * @param {string} home
 * @returns {string}
 */
export const jupyterDir = (home) => path.join(home, "jupyter");

/** Written last, so that an install that was killed is not trusted. @param {string} home */
const completeMark = (home) => path.join(jupyterDir(home), "evalbook-complete");

/**
 * @param {(string | undefined)[]} programs
 * @param {(python: Python) => unknown} suits
 */
async function firstPython(programs, suits) {
  for (const program of programs) {
    const python = program && (await probePython(program));
    if (python && suits(python)) return python;
  }
  return undefined;
}

/**
 * A Python with JupyterLab 4: the one that set-up installed, else one of the user's.
 * @param {string} home
 * @returns {Promise<Python | undefined>}
 */
export function findJupyter(home) {
  const own = existsSync(completeMark(home)) ? pythonIn(jupyterDir(home)) : undefined;
  return firstPython([own, ...listPythons()], ({ jupyterlab }) => jupyterlab?.startsWith("4."));
}

/**
 * A Python that is new enough for JupyterLab 4.
 * @returns {Promise<Python | undefined>}
 */
export const findPythonForVenv = () => firstPython(listPythons(), ({ version }) => version[1] >= 9);

/** @typedef {(tool: string, dir: string, show: (output: string) => void) => Promise<void>} Installer */

/** @type {Installer} */
const withConda = (conda, dir, show) => condaInstall(conda, dir, [JUPYTERLAB], { show });

/** @type {Installer} */
async function withPip(python, dir, show) {
  await run([python, "-m", "venv", dir], { env: environmentOf(python), seconds: 300, show });
  const own = pythonIn(dir) ?? "";
  const env = { ...environmentOf(own), PIP_USER: "0" };
  await run([own, "-m", "pip", "install", "--no-input", JUPYTERLAB], {
    env,
    seconds: DOWNLOAD_SECONDS,
    show,
  });
}

/** @param {string} home */
async function installJupyter(home) {
  const routes = [
    { how: "from conda-forge", tool: findConda(), install: withConda },
    { how: "into a venv with pip", tool: (await findPythonForVenv())?.program, install: withPip },
  ];
  if (!routes.some(({ tool }) => tool)) {
    throw new Error(`There is no JupyterLab 4, and nothing to install it with. ${JUPYTER_ADVICE}`);
  }
  const tooLong =
    isWindows &&
    home.length > LONGEST_HOME &&
    `${home} may be too long a path for Windows. Move the course to a short one, such as D:\\evalbook.`;
  if (tooLong) say(tooLong);

  const dir = jupyterDir(home);
  for (const { how, tool, install } of routes) {
    if (!tool) continue;
    try {
      const label = `Installing JupyterLab ${how}`;
      await step(label, (show) => fillFolder(dir, () => install(tool, dir, show)), MIRROR_ADVICE);
      writeFileSync(completeMark(home), "");
      const python = await findJupyter(home);
      if (python) return python;
      say("The JupyterLab that was installed does not start.");
    } catch (error) {
      say(messageOf(error));
    }
  }
  throw new Error(`JupyterLab could not be installed. ${tooLong || MIRROR_ADVICE}`);
}

/**
 * Finds JupyterLab 4, or installs it under `home`: from conda-forge, else with pip.
 * @param {string} home
 * @returns {Promise<Python>}
 */
export async function ensureJupyter(home) {
  const find = () => findJupyter(home);
  const install = async () => (await find()) ?? installJupyter(home);
  return (
    (await step("Looking for JupyterLab", find, "A Python on PATH is not answering.", { after: 5 })) ??
    withLock(path.join(home, "jupyter.lock"), install, "installing JupyterLab")
  );
}
