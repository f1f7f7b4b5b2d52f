import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ensureChinese, languagePackDir } from "../../../lib/workbench/setup/chinese.mjs";
import { ensureJupyter, findPythonForVenv, jupyterDir } from "../../../lib/workbench/setup/jupyter.mjs";
import { homeOf, packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { isWindows } from "../../../lib/workbench/system/programs.mjs";
import { succeed, useTempDirs } from "../../support/commands";
import { mockIndex, mockProgram, pipMirror, pythonWith } from "./mocks";

const tempDir = useTempDirs();
const realPython = (await ensureJupyter(homeOf(packageRoot))).program;

describe.skipIf(isWindows)("with only mock tools on PATH", () => {
  let home: string;
  let bin: string;
  const said = () => vi.mocked(console.error).mock.calls.join("\n");

  beforeEach(() => {
    home = tempDir();
    bin = tempDir();
    for (const name of ["MAMBA_EXE", "CONDA_EXE"]) vi.stubEnv(name, undefined);
    vi.stubEnv("PATH", bin);
    vi.stubEnv("HOME", tempDir());
    vi.stubEnv("PIP_NO_INDEX", "1");
    vi.spyOn(console, "error").mockImplementation(() => {});
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  /** A conda whose `create` makes an environment with JupyterLab, and then does `last`. */
  function mockConda(name: string, last = "") {
    const python = path.join(tempDir(), "python");
    mockProgram(
      python,
      pythonWith("4.4.0").replace(
        /process.argv.*?""\)/,
        JSON.stringify(path.join(jupyterDir(home), "bin/python")),
      ),
    );
    const calls = mockProgram(
      path.join(bin, name),
      `const prefix = args[args.indexOf("--prefix") + 1];
       if (args[0] === "create") {
         if (fs.existsSync(prefix)) throw new Error("the prefix exists");
         for (const dir of ["bin", "conda-meta"]) fs.mkdirSync(path.join(prefix, dir), { recursive: true });
         fs.symlinkSync(${JSON.stringify(python)}, path.join(prefix, "bin/python"));
       }
       ${last}`,
    );
    return () => calls().filter(([verb]) => verb !== "config");
  }

  async function useIndex(packages: Parameters<typeof mockIndex>[0]) {
    const index = await mockIndex(packages);
    onTestFinished(index.close);
    for (const [name, value] of Object.entries(pipMirror(index))) vi.stubEnv(name, value);
    return index;
  }

  test("an existing JupyterLab 4 is used, and nothing is installed", async () => {
    mockProgram(path.join(bin, "python3"), pythonWith("4.2.5"));
    const calls = mockConda("micromamba");
    expect((await ensureJupyter(home)).program).toBe(path.join(bin, "python3"));
    expect([calls(), readdirSync(home)]).toEqual([[], []]);
  });

  test.each(["micromamba", "mamba", "conda"])(
    "beside JupyterLab 3, %s installs 4 from conda-forge, once",
    async (name) => {
      mockProgram(path.join(bin, "python3"), pythonWith("3.6.7"));
      const calls = mockConda(name);
      const pythons = [
        ...(await Promise.all([ensureJupyter(home), ensureJupyter(home)])),
        await ensureJupyter(home),
      ];
      expect(pythons.map((python) => python.jupyterlab)).toEqual(["4.4.0", "4.4.0", "4.4.0"]);
      expect(calls()).toHaveLength(1);
      expect(calls()[0].join(" ")).toContain(
        `--prefix ${jupyterDir(home)} --override-channels --channel conda-forge`,
      );
    },
  );

  test("an install that was cut short is not trusted, and is done again", async () => {
    mockConda("micromamba", `console.error("connection reset"); process.exit(1)`);
    await expect(ensureJupyter(home)).rejects.toThrow("run the same command again");
    expect(said()).toContain("connection reset");
    expect(readdirSync(home)).toEqual([]);
    const calls = mockConda("micromamba");
    expect((await ensureJupyter(home)).jupyterlab).toBe("4.4.0");
    expect(calls()).toHaveLength(2);
  });

  test("where conda fails, pip fills a venv from the user's mirror", async () => {
    mockConda("conda", "process.exit(1)");
    const bare = path.join(tempDir(), "bare");
    await succeed([realPython, "-m", "venv", "--without-pip", bare]);
    vi.stubEnv("PATH", `${bin}:${bare}/bin`);
    const index = await useIndex({
      jupyterlab: { version: "4.3.1" },
      "jupyterlab-language-pack-zh-cn": { version: "4.3" },
    });

    const python = await ensureJupyter(home);
    expect(python).toMatchObject({ program: path.join(jupyterDir(home), "bin/python"), jupyterlab: "4.3.1" });
    expect(await ensureChinese(python, home)).toBe(true);
    expect(readdirSync(languagePackDir(home))).toEqual(["jupyterlab_language_pack_zh_cn-4.3.dist-info"]);

    index.requests.length = 0;
    expect(await ensureChinese(await ensureJupyter(home), home)).toBe(true);
    expect(index.requests).toEqual([]);
  });

  test("with no tool at all, the message says what to install", async () => {
    mkdirSync(path.join(bin, "python3"));
    expect(await findPythonForVenv()).toBeUndefined();
    await expect(ensureJupyter(home)).rejects.toThrow(/micromamba.*Python 3\.9.*JupyterLab 4/);
  });

  test("the Chinese interface is added to our own conda environment", async () => {
    const calls = mockConda("micromamba");
    expect(await ensureChinese(await ensureJupyter(home), home)).toBe(true);
    expect([calls()[1][0], calls()[1].at(-1)]).toEqual(["install", "jupyterlab-language-pack-zh-cn"]);
  });

  test("a Chinese interface that cannot be had is tried, and mentioned, only once", async () => {
    const calls = mockConda("micromamba", `process.exit(args[0] === "install" ? 1 : 0)`);
    const python = await ensureJupyter(home);
    expect([await ensureChinese(python, home), await ensureChinese(python, home)]).toEqual([false, false]);
    expect(calls()).toHaveLength(2);
    expect(said().match(/menus are in English/g)).toHaveLength(1);
    expect(existsSync(languagePackDir(home))).toBe(false);
  });
});
