import { existsSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { isWindows } from "../../../lib/workbench/system/programs.mjs";
import { start, succeed, useTempDirs } from "../../support/commands";
import { fakeInstall } from "../../support/package";
import { mockProgram } from "./mocks";

const tempDir = useTempDirs();
const NOTICE = /evalbook: TensorFlow's native library/g;

/** A package that has no addon anywhere near it. */
let root: string;
beforeAll(() => void ({ root } = fakeInstall(tempDir())));

function script(from: string, body: string, env: NodeJS.ProcessEnv) {
  const code = `const root = process.argv[1], { loadTf } = require(root);
    (async () => { ${body} })().catch((error) => { console.error(error.message); process.exitCode = 1; });`;
  return start([process.execPath, "-e", code, from], { env: { EVALBOOK_BACKEND: "", ...env } }).ended;
}

const COMPUTE = `const tf = await loadTf(); console.log(tf.getBackend(), String(tf.tensor([1, 2, 3]).sum().arraySync()));`;

describe("loadTf", () => {
  test("runs on the native backend where set-up provided it, which in CI it must have", async ({ skip }) => {
    const { output } = await script(packageRoot, COMPUTE, { EVALBOOK_BACKEND: "tensorflow" });
    skip(!process.env.CI && output.includes("is not installed"), "set-up could not install the addon here");
    expect(output).toBe("tensorflow 6\n");
  });

  test("runs on wasm when told to, and says nothing", async () => {
    expect((await script(packageRoot, COMPUTE, { EVALBOOK_BACKEND: "wasm" })).output).toBe("wasm 6\n");
  });

  test("runs on wasm without a word where there is no addon yet", async () => {
    expect((await script(root, COMPUTE, { EVALBOOK_HOME: tempDir() })).output).toBe("wasm 6\n");
  });

  test("falls back from a damaged addon, and says why once, even when the library is loaded again", async () => {
    const home = tempDir();
    writeWhole(path.join(home, "tfjs-node/lib/napi-v8/tfjs_binding.node"), "not a library");
    const reload = `for (const file in require.cache) if (file.startsWith(root)) delete require.cache[file];
      console.log(String((await require(root).loadTf()) === tf));`;
    const { output } = await script(root, COMPUTE + reload, { EVALBOOK_HOME: home });
    expect(output.match(NOTICE)).toHaveLength(1);
    expect(output).toMatch(/did not load \(.*tfjs_binding/);
    expect(output).toContain("wasm 6\ntrue\n");
  });

  test("leaves no handler of wasm's behind to crash the kernel on a stray error", async () => {
    const body = `await loadTf();
      console.log(String(process.listenerCount("uncaughtException") + process.listenerCount("unhandledRejection")));`;
    expect((await script(root, body, { EVALBOOK_BACKEND: "wasm" })).output).toBe("0\n");
  });

  test.each([
    ["tensorflow", `EVALBOOK_BACKEND is "tensorflow", but TensorFlow's native library is not installed`],
    ["gpu", `EVALBOOK_BACKEND is "gpu". Use "tensorflow" or "wasm"`],
  ])("refuses EVALBOOK_BACKEND=%s without an addon", async (backend, message) => {
    const { code, output } = await script(root, COMPUTE, {
      EVALBOOK_BACKEND: backend,
      EVALBOOK_HOME: tempDir(),
    });
    expect([code, output]).toEqual([1, expect.stringContaining(message)]);
  });
});

describe.skipIf(isWindows)("set-up, with only mock tools", () => {
  /** A computer whose npm runs `installer` for tfjs-node's install script. */
  function computer(installer: string) {
    const [home, bin] = [tempDir(), tempDir()];
    const npmCalls = mockProgram(path.join(bin, "npm"), `if (args[0] === "run") { ${installer} }`);
    writeWhole(path.join(bin, "npm-cli.js"), `require("./npm.cjs");`);
    const env = {
      PATH: bin,
      HOME: tempDir(),
      MAMBA_EXE: "",
      CONDA_EXE: "",
      CXX: "",
      npm_execpath: path.join(bin, "npm-cli.js"),
    };
    const setUp = (more = {}, call = "ensureBackend(process.env.EVALBOOK_HOME)") =>
      script(root, `await require(root + "/dist/workbench/setup/backend").${call}`, {
        ...env,
        EVALBOOK_HOME: home,
        EVALBOOK_INSTALLER_SECONDS: "600",
        ...more,
      });
    return { home, bin, env, npmCalls, setUp };
  }

  test("gives up on an installer that hangs, says so, and does not try again", async () => {
    const { npmCalls, setUp } = computer("setInterval(() => {}, 1000)");
    const brief = { EVALBOOK_INSTALLER_SECONDS: "1" };
    const first = await setUp(brief);
    expect(first.code).toBe(0);
    expect(first.output).toMatch(/did not finish within.*needs a C\+\+ compiler.*wasm backend/s);
    const calls = npmCalls().length;
    expect(await setUp(brief)).toEqual({ code: 0, output: "" });
    expect(npmCalls()).toHaveLength(calls);
  });

  test("tries conda-forge first, and again once conda has been installed", async () => {
    const { bin, setUp } = computer("process.exit(1)");
    await setUp();
    const condaCalls = mockProgram(path.join(bin, "conda"), `console.error("no route"); process.exit(1)`);
    mockProgram(path.join(bin, "c++"), "");
    expect((await setUp()).output).toMatch(/By conda-forge:.*no route.*By its own installer/s);
    expect(condaCalls().at(-1)!.at(-1)).toBe("libtensorflow=2.18.0=cpu*");
  });

  test("downloads no libtensorflow for a compiler that does not run", async () => {
    const { bin, setUp } = computer("process.exit(1)");
    const condaCalls = mockProgram(path.join(bin, "conda"), "");
    mockProgram(path.join(bin, "c++"), `console.error("agree to the licence first"); process.exit(1)`);
    expect((await setUp()).output).toContain("agree to the licence first");
    expect(condaCalls()).toEqual([]);
  });

  test("in the background a failure takes one line, and is not tried again", async () => {
    const { setUp } = computer("process.exit(1)");
    const call = "installAddonInBackground(process.env.EVALBOOK_HOME, new AbortController().signal)";
    expect((await setUp({}, call)).output).toMatch(/^.*in the background.\n.*stay on the wasm backend.*\n$/);
    expect(await setUp({}, call)).toEqual({ code: 0, output: "" });
  });

  test("run does not wait for the addon, and says how to get it", async () => {
    const { home, env, npmCalls } = computer("setInterval(() => {}, 1000)");
    const { evalbook } = fakeInstall(tempDir(), { tiny: true });
    const course = tempDir();
    const more = { EVALBOOK_HOME: home, EVALBOOK_BACKEND: "", EVALBOOK_INSTALLER_SECONDS: "600" };
    const options = { cwd: course, env: { ...env, ...more } };
    await succeed([...evalbook, "setup", ".", "--copy-only"], options);
    expect(await succeed([...evalbook, "run"], options)).toMatch(/wasm backend.*: npx evalbook setup\n.*✓/s);
    expect(npmCalls()).toEqual([]);
  });

  test("keeps no addon that does not load", async () => {
    const { home, setUp } = computer(
      `fs.mkdirSync("lib/napi-v8", { recursive: true }); fs.writeFileSync("lib/napi-v8/tfjs_binding.node", "")`,
    );
    expect((await setUp()).output).toContain("The addon does not load");
    expect(existsSync(path.join(home, "tfjs-node"))).toBe(false);
  });

  test("installs nothing for a forced wasm, and fails for a forced tensorflow that cannot be had", async () => {
    const { npmCalls, setUp } = computer("process.exit(1)");
    expect(await setUp({ EVALBOOK_BACKEND: "wasm" })).toEqual({ code: 0, output: "" });
    expect(npmCalls()).toEqual([]);
    expect((await setUp({ EVALBOOK_BACKEND: "tensorflow" })).code).toBe(1);
  });

  test("refuses a time limit that is not a number", async () => {
    const { output } = await computer("").setUp({ EVALBOOK_INSTALLER_SECONDS: "2min" });
    expect(output).toContain(`EVALBOOK_INSTALLER_SECONDS is "2min"`);
  });
});
