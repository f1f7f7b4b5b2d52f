import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { findPrograms, isProgram, isWindows, prepend, run } from "./programs.mjs";

/** A Python, and what it has of what the course needs. */
export interface Python {
  program: string;
  version: [number, number];
  /** JupyterLab's version, if it is installed. */
  jupyterlab: string | null;
  hasChinese: boolean;
  /** The folders that it imports installed packages from. */
  siteDirs: string[];
}

export const LANGUAGE_PACK = "jupyterlab-language-pack-zh-CN";

/** Reads metadata only: importing JupyterLab would add a second to every start. */
const PROBE = `
import json, site, sys
from importlib.metadata import PackageNotFoundError, version
def find(name):
    try:
        return version(name)
    except PackageNotFoundError:
        return None
print(json.dumps({"program": sys.executable, "version": sys.version_info[:2],
    "siteDirs": [*filter(lambda d: d.endswith("-packages"), site.getsitepackages()), site.getusersitepackages()],
    "jupyterlab": find("jupyterlab"), "hasChinese": bool(find("${LANGUAGE_PACK}"))}))`;

/** What activating the environment would add: on Windows, conda's Python finds its DLLs through PATH. */
export function environmentOf(program: string, moreDirs: string[] = []): Record<string, string> {
  const dir = path.dirname(program);
  const dirs = isWindows ? [dir, path.join(dir, "Library", "bin"), path.join(dir, "Scripts")] : [dir];
  return { ...prepend("PATH", [...moreDirs, ...dirs]), PYTHONUTF8: "1" };
}

/** Undefined where the program is not a working Python 3.8 or later. */
export async function probePython(program: string): Promise<Python | undefined> {
  try {
    const output = await run([program, "-c", PROBE], { env: environmentOf(program), seconds: 60 });
    return JSON.parse(/^\{.*\}/m.exec(output)?.[0] ?? "");
  } catch {
    return undefined;
  }
}

/** The Python of a conda environment or a venv. */
export function pythonIn(prefix: string): string | undefined {
  const places = isWindows ? ["python.exe", "Scripts/python.exe"] : ["bin/python"];
  return places.map((place) => path.join(prefix, place)).find((file) => existsSync(file));
}

/** The Pythons on PATH, after those beside a `jupyter-lab`, where pipx, uv and Homebrew keep theirs. */
export function pythonsOnPath(): string[] {
  const beside = findPrograms("jupyter-lab").flatMap(
    (file) => pythonIn(path.join(realpathSync(file), "..", "..")) ?? [],
  );
  const programs = [...beside, ...findPrograms("python3", "python", ...(isWindows ? ["py"] : []))];
  // A venv's Python links to the system's, so two are the same only if their folders are.
  const byFolder = new Map(programs.toReversed().map((file) => [realpathSync(path.dirname(file)), file]));
  return programs.filter(
    (file) => isProgram(file) && byFolder.get(realpathSync(path.dirname(file))) === file,
  );
}
