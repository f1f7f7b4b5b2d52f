// Finding programs among stand-ins that are laid out as on Windows and macOS.
import path from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { linkFolder, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { useTempDirs } from "../../support/commands";
import { mockProgram, pythonWith } from "./mocks";

// Windows refuses to `stat` an app execution alias, and to make a junction on exFAT.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const statSync = (file: string, options: object) => {
    if (/WindowsApps.*\.exe$/.test(file)) throw Object.assign(new Error("EACCES"), { code: "EACCES" });
    return fs.statSync(file, options);
  };
  const symlinkSync = (folder: string, link: string, type: "junction") => {
    if (link.includes("exFAT")) throw Object.assign(new Error("EISDIR"), { code: "EISDIR" });
    return fs.symlinkSync(folder, link, type);
  };
  return { ...fs, statSync, symlinkSync };
});

const tempDir = useTempDirs();
let disk: string;
const at = (file: string) => path.join(disk, file);
const onPath = (...dirs: string[]) => vi.stubEnv("PATH", dirs.map(at).join(path.delimiter));

/** Set-up's modules, loaded as on another system. */
async function setUpOn(platform: string) {
  const real = process.platform;
  vi.resetModules();
  Object.defineProperty(process, "platform", { value: platform });
  try {
    return {
      ...(await import("../../../lib/workbench/setup/addon")),
      ...(await import("../../../lib/workbench/system/browser")),
      ...(await import("../../../lib/workbench/setup/conda.mjs")),
      ...(await import("../../../lib/workbench/setup/jupyter.mjs")),
    };
  } finally {
    Object.defineProperty(process, "platform", { value: real });
  }
}

beforeEach(() => {
  disk = tempDir();
  for (const name of ["MAMBA_EXE", "CONDA_EXE", "CXX", "EVALBOOK_BROWSER", "EVALBOOK_INSTALLER_SECONDS"]) {
    vi.stubEnv(name, undefined);
  }
  vi.stubEnv("HOME", at("Users/王老师"));
  onPath();
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => void vi.unstubAllEnvs().restoreAllMocks());

describe.skipIf(process.platform === "win32")("as on Windows", () => {
  const LOCAL = "Users/王老师/AppData/Local";
  const APPS = `${LOCAL}/Microsoft/WindowsApps`;
  const STORE_STUB = `console.error("Python was not found"); process.exit(49)`;

  beforeEach(() => {
    vi.stubEnv("LOCALAPPDATA", at(LOCAL));
    vi.stubEnv("PROGRAMDATA", at("ProgramData"));
    vi.stubEnv("PROGRAMFILES", at("Program Files"));
    vi.stubEnv("PROGRAMFILES(X86)", at("Program Files (x86)"));
    onPath(APPS, "Windows");
    for (const name of ["python", "python3"]) mockProgram(at(`${APPS}/${name}.exe`), STORE_STUB);
  });

  test.each([
    ["the Store's Python", `${APPS}/python3.exe`],
    ["the Install Manager's, beside the Store's stubs", `${APPS}/py.exe`],
    ["python.org's, which puts only its launcher on PATH", "Windows/py.exe"],
  ])("finds %s", async (_, file) => {
    mockProgram(at(file), pythonWith(null));
    expect((await (await setUpOn("win32")).findPythonForVenv())?.program).toBe(at(file));
  });

  test("takes the Store's stubs for no Python", async () => {
    await expect((await setUpOn("win32")).ensureJupyter(at("home"))).rejects.toThrow("nothing to install it");
  });

  test.each(["Users/王老师/miniforge3", `${LOCAL}/miniconda3`, "ProgramData/anaconda3", "D/软件/Anaconda"])(
    "finds the conda and the JupyterLab in %s, which are not on PATH",
    async (root) => {
      writeWhole(at("Users/王老师/.conda/environments.txt"), `${at("gone")}\r\n${at("D/软件/Anaconda")}\r\n`);
      mockProgram(at(`${root}/Scripts/conda.exe`), "");
      mockProgram(at(`${root}/python.exe`), pythonWith("4.3.4"));
      const { findConda, findJupyter } = await setUpOn("win32");
      expect(findConda()).toBe(at(`${root}/Scripts/conda.exe`));
      expect((await findJupyter(at("home")))?.program).toBe(at(`${root}/python.exe`));
    },
  );

  test("runs conda.exe rather than a batch file, with its DLLs on PATH and its output in UTF-8", async () => {
    onPath("conda/condabin");
    for (const name of ["conda", "mamba"]) mockProgram(at(`conda/condabin/${name}.bat`), "");
    const report = `console.error(process.env.PYTHONUTF8, process.env.PATH); process.exit(1)`;
    mockProgram(at("conda/Scripts/conda.exe"), report);
    const { findConda, condaInstall } = await setUpOn("win32");
    await expect(condaInstall(findConda()!, at("env"), ["jupyterlab"], {})).rejects.toThrow(
      `conda.exe failed:\n1 ${at("conda/Library/bin")}`,
    );
  });

  test("blames a path that is too long when JupyterLab does not install in it", async () => {
    mockProgram(at("ProgramData/anaconda3/Scripts/conda.exe"), "process.exit(1)");
    const { ensureJupyter } = await setUpOn("win32");
    await expect(ensureJupyter(at("x".repeat(90)))).rejects.toThrow("too long a path for Windows");
  });

  test("says where to put a working copy whose drive cannot hold its links", () => {
    expect(() => linkFolder(disk, at("exFAT/课程/dist/vendor"))).toThrow(/vendor cannot be made.*own disk/);
  });

  test("waits for no addon, since none is published", async () => {
    const { addonRoutes, installAddon } = await setUpOn("win32");
    expect(addonRoutes()).toEqual([]);
    await expect(installAddon(at("home"))).rejects.toThrow("publishes none for Windows");
  });

  test.each([
    "Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
    "Program Files/Google/Chrome/Application/chrome.exe",
    `${LOCAL}/Google/Chrome/Application/chrome.exe`,
  ])("finds %s", async (file) => {
    mockProgram(at(file), "");
    expect((await setUpOn("win32")).findBrowser()).toBe(at(file));
  });
});

describe.skipIf(process.platform !== "linux")("as on macOS", () => {
  beforeEach(() => {
    onPath("usr/bin", "opt/homebrew/bin");
    mockProgram(at("Users/王老师/miniforge3/bin/conda"), "");
  });

  test("without Command Line Tools, runs none of the shims that open a dialog, and fetches no libtensorflow", async () => {
    mockProgram(at("usr/bin/xcode-select"), "process.exit(2)");
    const shims = ["c++", "python3"].map((name) => mockProgram(at(`usr/bin/${name}`), "process.exit(1)"));
    mockProgram(at("opt/homebrew/bin/python3"), pythonWith(null));
    const { addonRoutes, findPythonForVenv, installAddon } = await setUpOn("darwin");
    expect((await findPythonForVenv())?.program).toBe(at("opt/homebrew/bin/python3"));
    expect(addonRoutes()).toEqual([]);
    await expect(installAddon(at("home"))).rejects.toThrow("xcode-select --install");
    expect(shims.flatMap((calls) => calls())).toEqual([]);
  });

  test("with them, compiles the addon with a Miniforge that is not on PATH", async () => {
    for (const name of ["xcode-select", "c++"]) mockProgram(at(`usr/bin/${name}`), "");
    expect((await setUpOn("darwin")).addonRoutes()).toEqual(["conda", "installer"]);
  });

  test("finds Chrome among the user's applications, and words its failure to start", async () => {
    const chrome = at("Users/王老师/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
    mockProgram(chrome, `console.error("a library is missing"); process.exit(127)`);
    const { findBrowser, launchBrowser } = await setUpOn("darwin");
    expect(findBrowser()).toBe(chrome);
    await expect(launchBrowser()).rejects.toThrow(
      /^The browser .*Chrome did not start:\na library is missing\nInstall it again \(brew .*EVALBOOK_BROWSER.*$/,
    );
  });
});
