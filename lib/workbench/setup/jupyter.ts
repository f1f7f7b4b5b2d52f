import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { remove } from "./files.mjs";
import { condaInstall, findConda } from "./conda";
import { withLock } from "./lock.mjs";
import { run } from "./programs.mjs";
import { environmentOf, probePython, type Python, pythonIn, pythonsOnPath } from "./python";
import { messageOf, say, step } from "./report.mjs";

const JUPYTERLAB = "jupyterlab>=4.1,<5";

export const JUPYTER_ADVICE =
  "Install Miniforge or micromamba (for conda-forge), or Python 3.9 or later with venv and pip, " +
  "or JupyterLab 4 itself. Then run the same command again. docs/setup.md lists mirrors.";

/** Our own environment, and the file that is written once it is complete. */
export const jupyterDir = (home: string): string => path.join(home, "jupyter");
const completeMark = (home: string) => path.join(jupyterDir(home), "evalbook-complete");

/** A Python with JupyterLab 4: the one that set-up installed, else one of the user's. */
export async function findJupyter(home: string): Promise<Python | undefined> {
  const own = existsSync(completeMark(home)) ? pythonIn(jupyterDir(home)) : undefined;
  for (const program of [...(own ? [own] : []), ...pythonsOnPath()]) {
    const python = await probePython(program);
    if (python?.jupyterlab?.startsWith("4.")) return python;
  }
  return undefined;
}

async function installWithConda(home: string): Promise<boolean> {
  const conda = findConda();
  if (!conda) return false;
  await step(`Installing JupyterLab from conda-forge with ${path.basename(conda)}`, (show) =>
    condaInstall(conda, jupyterDir(home), [JUPYTERLAB], { show }),
  );
  return true;
}

/** A Python that is new enough for JupyterLab 4. */
export async function findPythonForVenv(): Promise<Python | undefined> {
  for (const program of pythonsOnPath()) {
    const python = await probePython(program);
    if (python && python.version[1] >= 9) return python;
  }
  return undefined;
}

async function installWithPip(home: string): Promise<boolean> {
  const python = await findPythonForVenv();
  if (!python) return false;
  await step("Installing JupyterLab into a Python venv with pip", async (show) => {
    remove(jupyterDir(home));
    await run([python.program, "-m", "venv", jupyterDir(home)], { show });
    const own = pythonIn(jupyterDir(home)) ?? "";
    const env = { ...environmentOf(own), PIP_USER: "0" };
    await run([own, "-m", "pip", "install", "--no-input", JUPYTERLAB], { env, show });
  });
  return true;
}

async function installJupyter(home: string): Promise<Python> {
  let tried = false;
  for (const install of [installWithConda, installWithPip]) {
    try {
      if (!(await install(home))) continue;
      writeFileSync(completeMark(home), "");
      const python = await findJupyter(home);
      if (python) return python;
      throw new Error("The JupyterLab that was installed does not start.");
    } catch (error) {
      tried = true;
      say(messageOf(error));
    }
  }
  if (!tried) throw new Error(`There is no JupyterLab 4, and nothing to install it with. ${JUPYTER_ADVICE}`);
  throw new Error(
    "JupyterLab could not be installed. Check the network, or choose a mirror (docs/setup.md), " +
      "and run the same command again.",
  );
}

/** Finds JupyterLab 4, or installs it under `home`: from conda-forge, else with pip. */
export async function ensureJupyter(home: string): Promise<Python> {
  const install = async () => (await findJupyter(home)) ?? installJupyter(home);
  return (
    (await findJupyter(home)) ?? withLock(path.join(home, "jupyter.lock"), install, "installing JupyterLab")
  );
}
