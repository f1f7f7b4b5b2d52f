import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { beforeAll, describe, expect, test } from "vitest";
import { listFiles, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { packageRoot, vendorDir } from "../../../lib/workbench/system/paths.mjs";
import { start, succeed, useTempDirs } from "../../support/commands";
import { fakeInstall, LESSON, snapshotOf } from "../../support/package";

const tempDir = useTempDirs();
const main = (root: string) => [process.execPath, path.join(root, "dist/workbench/cli/main.js")];
const evalbook = (args: string[], env = {}) => start([...main(packageRoot), ...args], { env }).ended;

test.each([
  [["lab", "--port", "http"], {}, "A port is a whole number"],
  [["lab", "--port", "70000"], {}, "A port is a whole number"],
  [["docter"], {}, "Did you mean doctor?"],
  [["install"], {}, "--prefix"],
  [["install", "--prefix", "no/such/folder"], {}, "is not a folder"],
  [["run"], { EVALBOOK_BACKEND: "gpu" }, `EVALBOOK_BACKEND is "gpu"`],
])("%j fails with a message and no stack", async (args, env, message) => {
  const { code, output } = await evalbook(args, env);
  expect([code, output]).toEqual([1, expect.stringContaining(message)]);
  expect(output).not.toMatch(/^\s+at /m);
});

test("the README's first command needs only node, as stock PowerShell runs no npm", async () => {
  const readme = readFileSync(path.join(packageRoot, "README.md"), "utf8");
  const [program, ...args] = /```sh\n(.*)/.exec(readme)![1].split(" ");
  expect(program).toBe("node");
  const options = { cwd: packageRoot, env: { PATH: "" } };
  expect(await succeed([process.execPath, ...args, "--help"], options)).toContain("Usage: evalbook lab");
});

describe("doctor", () => {
  test("finds all that the tests themselves need", async () => {
    const { code, output } = await evalbook(["doctor"]);
    expect(output).toMatch(/✓ Node.*✓ Course.*✓ JupyterLab +4\..*✓ Kernel.*tfjs backend +(tensorflow|wasm)/s);
    expect(code).toBe(0);
  });

  test("gives the fix for what is missing, and installs nothing", async () => {
    const home = tempDir();
    const env = {
      PATH: "",
      HOME: home,
      MAMBA_EXE: "",
      CONDA_EXE: "",
      EVALBOOK_HOME: home,
      EVALBOOK_BROWSER: "netscape",
    };
    const { code, output } = await evalbook(["doctor"], env);
    expect(output).toMatch(/✗ JupyterLab +not found\n +Fix: Install Miniforge/);
    expect(output).toMatch(/✗ Browser +EVALBOOK_BROWSER is "netscape"/);
    expect([code, readdirSync(home)]).toEqual([1, []]);
  });
});

describe("install --prefix", () => {
  const env = { EVALBOOK_BACKEND: "wasm", EVALBOOK_HOME: "" };
  const kernelspec = "share/jupyter/kernels/evalbook/kernel.json";

  test("can be repeated, and its undo leaves the prefix as it was", async () => {
    const prefix = tempDir();
    writeWhole(path.join(prefix, "share/jupyter/kernels/python3/kernel.json"), "{}");
    mkdirSync(path.join(prefix, "etc"));
    const before = snapshotOf(prefix);
    for (let round = 0; round < 2; round++) {
      expect((await evalbook(["install", "--prefix", prefix], env)).code).toBe(0);
    }
    const { argv } = JSON.parse(readFileSync(path.join(prefix, kernelspec), "utf8"));
    expect(argv.slice(0, 2).every(existsSync)).toBe(true);
    expect(existsSync(path.join(prefix, "share/jupyter/labextensions/evalbook/package.json"))).toBe(true);

    expect((await evalbook(["install", "--prefix", prefix, "--undo"])).output).toContain("Removed");
    expect(snapshotOf(prefix)).toEqual(before);
    expect((await evalbook(["install", "--prefix", prefix, "--undo"])).output).toContain("is not installed");
  });

  test("keeps a copy of a file that the administrator changed, when it is replaced or removed", async () => {
    const prefix = tempDir();
    const install = async (...more: string[]) =>
      (await evalbook(["install", "--prefix", prefix, ...more], { EVALBOOK_BACKEND: "wasm" })).output;
    await install();
    for (const more of [[], ["--undo"]]) {
      writeWhole(path.join(prefix, "share/jupyter/kernels/evalbook/kernel.json"), `mine ${more}`);
      const kept = (await install(...more)).match(/(?<=kept as ).*/g)!;
      expect(kept.map((file) => readFileSync(file, "utf8"))).toEqual([`mine ${more}`]);
    }
  });

  test("does not replace a kernel of the same name that is someone else's", async () => {
    const prefix = tempDir();
    writeWhole(path.join(prefix, kernelspec), "{}");
    const before = snapshotOf(prefix);
    expect((await evalbook(["install", "--prefix", prefix], env)).code).toBe(1);
    expect(snapshotOf(prefix)).toEqual(before);
  });
});

describe("restore in a checkout", () => {
  let root: string;
  const inRoot = (command: string[]) => succeed(command, { cwd: root, env: { EVALBOOK_HOME: "" } });

  beforeAll(() => {
    ({ root } = fakeInstall(tempDir(), { tiny: true }));
    writeFileSync(path.join(root, "package-lock.json"), "{}");
  });

  async function editAndRestore(text: string) {
    const original = readFileSync(path.join(root, LESSON), "utf8");
    writeFileSync(path.join(root, LESSON), text);
    const keptAs = /Yours is now (.*)\./.exec(await inRoot([...main(root), "restore", "00"]))![1];
    expect(readFileSync(path.join(root, LESSON), "utf8")).toBe(original);
    expect(readFileSync(path.join(root, keptAs), "utf8")).toBe(text);
  }

  test("from a zip gives the lesson as it was at the first start", async () => {
    await inRoot([...main(root), "setup", "--copy-only"]);
    await editAndRestore("edited in class");
  });

  test("from git gives the lesson as it was last committed", async () => {
    writeFileSync(path.join(root, LESSON), "committed");
    await inRoot(["git", "init"]);
    await inRoot(["git", "add", LESSON]);
    await inRoot([
      "git",
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@localhost",
      "commit",
      "-m",
      "Lesson",
    ]);
    await editAndRestore("edited again");
    const withoutGit = await start([...main(root), "restore", "00"], { cwd: root, env: { PATH: "" } }).ended;
    expect(withoutGit).toEqual({ code: 1, output: expect.stringContaining("git cannot be started") });
  });
});

test.each([
  ["danfo", ["danfojs-node", "mathjs", "papaparse"]],
  ["tfjs-node", ["@tensorflow/tfjs-node", "google-protobuf", "node-api-headers"]],
  ["labextension", ["plotly.js-dist"]],
])("the %s bundle has its packages' licences, and no tfjs of its own", (bundle, packages) => {
  const notices = readFileSync(path.join(vendorDir, bundle, "LICENSES.txt"), "utf8").split(/\n-{79}\n/);
  for (const name of packages) {
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(/copyright/i);
  }
  expect(notices.filter((notice) => /^(@tensorflow\/tfjs(-core)?|xlsx) /.test(notice))).toEqual([]);
});

test("every package that an installed evalbook imports is among its dependencies", () => {
  const { dependencies } = JSON.parse(readFileSync(path.join(packageRoot, "package.json"), "utf8"));
  const sources = listFiles(path.join(packageRoot, "lib")).filter((file) =>
    /^(?!workbench\/(charts|.*\/page|.*\/worker|handout\/render)\/).*\.ts$/.test(file),
  );
  const imported = sources.flatMap((file) => {
    const { importedFiles } = ts.preProcessFile(
      readFileSync(path.join(packageRoot, "lib", file), "utf8"),
      true,
      true,
    );
    return importedFiles.flatMap(({ fileName }) => /^(?!node:|\.)(@[^/]+\/)?[^/]+/.exec(fileName)?.[0] ?? []);
  });
  expect(imported).toContain("commander");
  expect(imported.filter((name) => !(name in dependencies || `@types/${name}` in dependencies))).toEqual([]);
});
