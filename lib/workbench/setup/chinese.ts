import { existsSync, renameSync } from "node:fs";
import path from "node:path";
import { remove } from "./files.mjs";
import { condaInstall, findConda } from "./conda";
import { isWorthTrying, rememberFailure } from "./failures";
import { jupyterDir } from "./jupyter";
import { withLock } from "./lock.mjs";
import { run } from "./programs.mjs";
import { environmentOf, LANGUAGE_PACK, probePython, type Python, pythonIn } from "./python";
import { messageOf, say, step } from "./report.mjs";

const SECONDS = 90;

/** Where the pack goes when JupyterLab is the user's own, which we leave as it is. The server has it on its path. */
export const languagePackDir = (home: string): string => path.join(home, "language-pack");

/** Whether JupyterLab's Chinese interface is there to be used. */
export function hasChinese(python: Python, home: string): boolean {
  return python.hasChinese || existsSync(languagePackDir(home));
}

async function install(python: Python, home: string, show: (output: string) => void): Promise<void> {
  const conda = findConda();
  const own = jupyterDir(home);
  if (conda && python.program === pythonIn(own) && existsSync(path.join(own, "conda-meta"))) {
    return condaInstall(conda, own, [LANGUAGE_PACK.toLowerCase()], { add: true, seconds: SECONDS, show });
  }
  const draft = `${languagePackDir(home)}.draft`;
  remove(draft);
  const flags = ["--no-deps", "--no-input", "--retries=1", "--timeout=10", "--target", draft];
  await run([python.program, "-m", "pip", "install", ...flags, LANGUAGE_PACK], {
    env: { ...environmentOf(python.program), PIP_USER: "0" },
    seconds: SECONDS,
    show,
  });
  renameSync(draft, languagePackDir(home));
}

/** Tries once to install JupyterLab's Chinese interface. Gives whether it is there. */
export async function ensureChinese(python: Python, home: string): Promise<boolean> {
  if (hasChinese(python, home)) return true;
  const tools = [python.program];
  if (!isWorthTrying(home, "chinese", tools)) return false;
  return withLock(path.join(home, "jupyter.lock"), async () => {
    // Another evalbook may have tried while we waited.
    if (hasChinese((await probePython(python.program)) ?? python, home)) return true;
    if (!isWorthTrying(home, "chinese", tools)) return false;
    try {
      await step("Installing JupyterLab's Chinese interface", (show) => install(python, home, show));
      return true;
    } catch (error) {
      rememberFailure(home, "chinese", { reason: messageOf(error), tools });
      say(
        "The Chinese interface pack is not available, so the menus are in English. `evalbook setup` tries again.",
      );
      return false;
    }
  });
}
