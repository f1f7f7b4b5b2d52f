import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { addonIn } from "../../lib/workbench/setup/addon";
import { listFiles, writeJson } from "../../lib/workbench/system/files.mjs";
import { ensureJupyter } from "../../lib/workbench/setup/jupyter.mjs";
import { homeOf, packageRoot } from "../../lib/workbench/system/paths.mjs";
import { npmCommand } from "../../lib/workbench/setup/installing.mjs";
import { prepend } from "../../lib/workbench/system/programs.mjs";
import { type MockHost, mockHost, start, succeed, useTempDirs } from "../support/commands";
import { walkManual } from "../support/manual";
import { snapshotOf } from "../support/package";
import { outputsAfterRun } from "../workbench/handout/live-page";
import { LESSON } from "./tools";

/** Tests evalbook as npm installs it given the arguments from `source`, with or without a way to get the native addon. */
export function testInstalledPackage(
  source: (env: NodeJS.ProcessEnv) => Promise<string[]>,
  { native }: { native: boolean },
): void {
  const tempDir = useTempDirs();

  /** Stands in for the host that tfjs-node's installer downloads from, and never answers. */
  let storage: MockHost;
  let env: NodeJS.ProcessEnv;

  beforeAll(async () => {
    storage = await mockHost(() => {});
    const python = await ensureJupyter(homeOf(packageRoot));
    env = {
      // A user's shell has none of the settings that `npm run` passes on from our .npmrc.
      ...Object.fromEntries(
        Object.keys(process.env).flatMap((key) =>
          /^npm_config_(save|local_prefix)$/i.test(key) ? [[key, undefined]] : [],
        ),
      ),
      ...prepend("PATH", [path.dirname(python.program)]),
      TFJS_NODE_CDN_STORAGE: storage.url,
      npm_config_tfjs_binding_binary_host_mirror: storage.url,
      PIP_NO_INDEX: "1",
      EVALBOOK_HOME: "",
      EVALBOOK_BACKEND: "",
      EVALBOOK_INSTALLER_SECONDS: "0",
    };
  });
  afterAll(() => storage.close());

  let project: string;
  let installed: string;
  let pristine: string[];
  const inProject = (command: string[], more = {}) =>
    succeed(command, { cwd: project, env: { ...env, ...more } });
  const npx = () => [...npmCommand(), "exec", "--offline", "--", "evalbook"];

  beforeAll(async () => {
    project = tempDir();
    installed = path.join(project, "node_modules", "evalbook");
    writeJson(path.join(project, "package.json"), { type: "module" });
    await inProject([...npmCommand(), "install", "--prefer-offline", ...(await source(env))]);
    pristine = snapshotOf(installed);
  });

  test("it needs only the registry, and brings one tfjs", () => {
    const { packages } = JSON.parse(readFileSync(path.join(project, "package-lock.json"), "utf8"));
    const named = (pattern: RegExp) => Object.keys(packages).filter((dir) => pattern.test(dir));
    expect(named(/\/(tfjs|tfjs-core|tfjs-node|xlsx)$/)).toEqual([
      "node_modules/@tensorflow/tfjs",
      "node_modules/@tensorflow/tfjs-core",
    ]);
    expect(storage.requests).toEqual([]);
    expect(listFiles(installed).filter((file) => /LICENSE/.test(file)).length).toBeGreaterThanOrEqual(5);
  });

  test("import and require give the library, with its types", async () => {
    const use = `const folds: number = [...lib.kFold({ nSplits: 3 }).split(lib.loadIris())].length;
      const rows: number = new lib.DataFrame([{ a: 1 }]).shape[0];
      // @ts-expect-error: a number is needed
      void (() => lib.kFold({ nSplits: "3" }));
      // @ts-expect-error: a DataFrame is typed too
      void (() => new lib.DataFrame([]).head("3"));
      console.log(folds + " folds, " + rows + " row");`;
    writeFileSync(path.join(project, "a.mts"), `import * as lib from "evalbook";\n${use}`);
    writeFileSync(path.join(project, "b.cts"), `import lib = require("evalbook");\n${use}`);
    await inProject([
      process.execPath,
      path.join(installed, "../typescript/bin/tsc"),
      "--strict",
      "--skipLibCheck",
      "--module",
      "node20",
      "a.mts",
      "b.cts",
    ]);
    for (const file of ["a.mjs", "b.cjs"])
      expect(await inProject([process.execPath, file])).toBe("3 folds, 1 row\n");
  });

  test("lab makes a working copy and serves it", async () => {
    // Without the addon, the compiler fails and the installer meets a host that does not answer.
    const more = native ? {} : { CXX: "false", EVALBOOK_INSTALLER_SECONDS: "8" };
    const lab = start([...npx(), "lab", "我的 课程", "--no-browser", "--port", "0"], {
      cwd: project,
      env: { ...env, ...more },
    });
    onTestFinished(async () => {
      process.kill(-lab.child.pid!, "SIGINT");
      await lab.ended;
    });
    await vi.waitFor(() => expect(lab.output()).toContain("Press Ctrl-C"), {
      timeout: 500_000,
      interval: 500,
    });
    const url = new URL(/http:\/\/127\S+token=\w+/.exec(lab.output())![0]);
    expect(url.pathname).toBe("/lab/tree/notebooks/00-introduction.ipynb");
    const handout = await fetch(`${url.origin}/nbconvert/html/${LESSON}${url.search}`);
    expect(await handout.text()).toContain("evalbook-figure");
    await vi.waitFor(() => expect(lab.output()).toMatch(/in the background.*addon (is ready|could not)/s), {
      timeout: 500_000,
      interval: 500,
    });
    expect(existsSync(addonIn(path.join(project, "我的 课程/.evalbook/tfjs-node"))), lab.output()).toBe(
      native,
    );
    expect(lab.output().includes("stay on the wasm backend")).toBe(!native);
  });

  // The manual's other commands are the same by either route, so one of them runs those.
  test("the teacher's manual gives a unit, its slides and a class's marks", () =>
    walkManual(
      npx(),
      path.join(project, "我的 课程"),
      env,
      native ? /./ : /two-periods (--no-run|--roster \S+)$/,
    ));

  test("run and export work on the copy, with its own lib/", async () => {
    const course = path.join(project, "我的 课程");
    // A rebuild is slow and the same by either route, so one of them edits the library.
    const index = path.join(course, "lib/index.ts");
    if (native) writeFileSync(index, `${readFileSync(index, "utf8")}\nconsole.log("an edited library");\n`);
    const isEdited = (file: string) => readFileSync(file, "utf8").includes("an edited library");
    const more = { EVALBOOK_BACKEND: native ? "tensorflow" : "" };
    expect(await inProject([...npx(), "run", path.join(course, LESSON)], more)).toContain("claims hold");
    expect(isEdited(path.join(course, LESSON))).toBe(native);
    await inProject([...npx(), "export", path.join(course, LESSON), "--no-run", "--out", "out"], more);
    const handout = path.join(project, "out/student", `${path.parse(LESSON).name}.html`);
    expect(readFileSync(handout, "utf8")).toContain("evalbook-figure");
    expect(isEdited(handout)).toBe(native);
    expect((await outputsAfterRun(handout)).includes("an edited library")).toBe(native);
  });

  test("nothing has been written inside the package", () => {
    expect(snapshotOf(installed)).toEqual(pristine);
  });
}
