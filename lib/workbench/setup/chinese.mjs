import { existsSync, renameSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "./conda.mjs";
import { isWorthTrying, rememberFailure } from "./failures.mjs";
import { fillFolder } from "./installing.mjs";
import { ensureJupyter, jupyterDir } from "./jupyter.mjs";
import { withLock } from "../system/lock.mjs";
import { EVALBOOK } from "../system/paths.mjs";
import { run } from "../system/programs.mjs";
import { environmentOf, LANGUAGE_PACK, probePython, pythonIn } from "./python.mjs";
import { messageOf, say, step } from "../system/report.mjs";

/** @typedef {import("./python.mjs").Python} Python */

const SECONDS = 90;

/**
 * Where the pack goes when JupyterLab is the user's own, which we leave as it is. The server has it on its path.
 * @param {string} home
 * @returns {string}
 */
export const languagePackDir = (home) => path.join(home, "language-pack");

/**
 * Whether JupyterLab's Chinese interface is there to be used.
 * @param {Python} python
 * @param {string} home
 * @returns {boolean}
 */
export const hasChinese = (python, home) => python.hasChinese || existsSync(languagePackDir(home));

/**
 * @param {Python} python
 * @param {string} home
 * @param {(output: string) => void} show
 */
async function install({ program }, home, show) {
  const conda = findConda();
  const own = jupyterDir(home);
  if (conda && program === pythonIn(own) && existsSync(path.join(own, "conda-meta"))) {
    return condaInstall(conda, own, [LANGUAGE_PACK.toLowerCase()], { add: true, seconds: SECONDS, show });
  }
  const draft = `${languagePackDir(home)}.draft`;
  const flags = ["--no-deps", "--no-input", "--retries=1", "--timeout=10", "--target", draft];
  const options = { env: { ...environmentOf(program), PIP_USER: "0" }, seconds: SECONDS, show };
  await fillFolder(draft, () => run([program, "-m", "pip", "install", ...flags, LANGUAGE_PACK], options));
  renameSync(draft, languagePackDir(home));
}

/**
 * Tries once to install JupyterLab's Chinese interface. Gives whether it is there.
 * @param {Python} python
 * @param {string} home
 * @returns {Promise<boolean>}
 */
export async function ensureChinese(python, home) {
  if (hasChinese(python, home)) return true;
  const tools = [python.program];
  if (!isWorthTrying(home, "chinese", tools)) return false;
  const attempt = async () => {
    // Another evalbook may have tried while we waited.
    if (hasChinese((await probePython(python.program)) ?? python, home)) return true;
    if (!isWorthTrying(home, "chinese", tools)) return false;
    try {
      const advice = `After ${SECONDS} s the course opens with English menus.`;
      await step("Installing JupyterLab's Chinese interface", (show) => install(python, home, show), advice);
      return true;
    } catch (error) {
      rememberFailure(home, "chinese", { reason: messageOf(error), tools });
      say(
        `The Chinese interface pack is not available, so the menus are in English. To try again: ${EVALBOOK} setup`,
      );
      return false;
    }
  };
  return withLock(path.join(home, "jupyter.lock"), attempt, "installing JupyterLab");
}

/**
 * JupyterLab, in Chinese where that can be had. Once it has been set up, this needs no network.
 * @param {string} home
 * @returns {Promise<Python>}
 */
export async function prepareJupyter(home) {
  const python = await ensureJupyter(home);
  return { ...python, hasChinese: await ensureChinese(python, home) };
}
