import { existsSync, readdirSync, readFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { writeJson, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { ensureJupyter } from "../../../lib/workbench/setup/jupyter.mjs";
import { homeOf, packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { isRunning, isWindows } from "../../../lib/workbench/system/programs.mjs";
import { mockIndex, mockProgram, pipMirror } from "../setup/mocks";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import {
  familyOf,
  type MockHost,
  mockHost,
  start,
  type Started,
  succeed,
  useTempDirs,
} from "../../support/commands";
import { chooseFromMenu, openNotebook } from "../../support/lab";
import { fakeInstall, LESSON, notebookOf, snapshotOf } from "../../support/package";

const tempDir = useTempDirs();
const PATIENTLY = { timeout: 90_000, interval: 200 };

let evalbook: string[];
let course: string;
let userHome: string;
let env: NodeJS.ProcessEnv;
const started: Started[] = [];

async function openLab(port: string, more = {}, folder = course) {
  const lab = start([...evalbook, "lab", folder, "--no-browser", "--port", port], {
    env: { ...env, ...more },
  });
  started.push(lab);
  await vi.waitFor(() => expect(lab.output()).toContain("Press Ctrl-C"), PATIENTLY);
  const url = new URL(/http:\/\/127\S+/.exec(lab.output().split(" is open at")[1])![0]);
  const api = (route: string, init?: RequestInit) => fetch(`${url.origin}/api/${route}${url.search}`, init);
  return { ...lab, url, api };
}

async function stopAll() {
  for (const { child, ended } of started.splice(0)) {
    child.kill("SIGTERM");
    await ended;
  }
}

beforeAll(async () => {
  const installed = fakeInstall(tempDir(), { tiny: true });
  evalbook = installed.evalbook;
  writeJson(
    path.join(installed.root, LESSON),
    notebookOf(`import { answer } from "../lib";`, "answer * 1000"),
  );
  course = path.join(tempDir(), "我的 课程");
  userHome = tempDir();
  const python = await ensureJupyter(homeOf(packageRoot));
  env = {
    PATH: `${path.dirname(python.program)}${path.delimiter}${process.env.PATH}`,
    HOME: userHome,
    PYTHONUSERBASE: process.env.PYTHONUSERBASE ?? path.join(process.env.HOME ?? "", ".local"),
    EVALBOOK_HOME: "",
    EVALBOOK_BACKEND: "wasm",
    PIP_NO_INDEX: "1",
    PIP_NO_CACHE_DIR: "1",
  };
  // The tests read the menus in English, also where the Chinese pack is installed.
  const settings = ".evalbook/lab/config/lab/user-settings/@jupyterlab/translation-extension";
  writeJson(path.join(course, settings, "plugin.jupyterlab-settings"), { locale: "en" });
});
afterAll(stopAll);

describe.skipIf(isWindows)("evalbook lab", () => {
  let lab: Awaited<ReturnType<typeof openLab>>;
  let busy: MockHost;

  beforeAll(async () => {
    busy = await mockHost((_, response) => response.end());
    lab = await openLab(new URL(busy.url).port);
  });
  afterAll(() => busy.close());

  test("takes another port when its own is busy, and says so", () => {
    expect(lab.output()).toContain(
      `Port ${new URL(busy.url).port} is busy, so JupyterLab took ${lab.url.port}.`,
    );
  });

  test("opens on the first lesson, on loopback, and only with its token", async () => {
    expect([lab.url.hostname, lab.url.pathname]).toEqual(["127.0.0.1", `/lab/tree/${LESSON}`]);
    expect((await lab.api(`contents/${LESSON}`)).status).toBe(200);
    expect((await fetch(`${lab.url.origin}/api/contents/${LESSON}`)).status).toBe(403);
  });

  test("opens a folder of handed-out notebooks as it is, where they run with no course", async () => {
    const out = tempDir();
    const lesson = path.join(tempDir(), path.basename(LESSON));
    writeJson(lesson, notebookOf(`import { range } from "evalbook"; range(41).length * 1000`));
    await succeed([...evalbook, "export", lesson, "--no-run", "--format", "ipynb", "--out", out], { env });
    const folder = path.join(out, "student");
    const before = readdirSync(folder);
    const { api, child, ended } = await openLab("0", {}, folder);
    const { content } = await (await api("contents")).json();
    const { kernelspecs } = await (await api("kernelspecs")).json();
    child.kill("SIGTERM");
    await ended;
    expect(content.map(({ name }) => name)).toEqual([path.basename(LESSON)]);
    expect(kernelspecs).toHaveProperty("evalbook");
    expect(readdirSync(folder).filter((name) => name !== ".evalbook")).toEqual(before);
    await succeed([...evalbook, "run", path.basename(LESSON)], { cwd: folder, env });
    expect(readFileSync(path.join(folder, path.basename(LESSON)), "utf8")).toContain("41000");
  });

  describeInBrowser("in a browser", () => {
    async function runAll(page: Page, expected: string) {
      await chooseFromMenu(page, "Run", "Run All Cells");
      await page.locator(".jp-OutputArea", { hasText: expected }).waitFor();
    }

    test("a saved change to lib/ is used with no restart, and a compile error is not", async () => {
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const { page, outsideRequests, pageErrors } = await openPage(browser);
      const asked: string[] = [];
      page.on("request", (request) => asked.push(request.url()));
      await openNotebook(page, lab.url.href);
      await runAll(page, "41000");

      writeWhole(path.join(course, "lib/index.ts"), "export const answer: number = 42;\n");
      await expect.poll(lab.output, PATIENTLY).toContain("Rebuilt lib/");
      await runAll(page, "42000");

      writeWhole(path.join(course, "lib/index.ts"), `export const answer: number = "43";\n`);
      // The tests after this one need a course that compiles.
      onTestFinished(() => writeWhole(path.join(course, "lib/index.ts"), "export const answer = 42;\n"));
      await expect
        .poll(lab.output, PATIENTLY)
        .toMatch(/last good build stays in use.\nlib\/index.ts\(1,14\)/);
      await chooseFromMenu(page, "Run", "Run All Cells");
      await page.locator(".jp-Cell", { hasText: "[6]" }).getByText("42000").waitFor();

      const fontSize = await page
        .locator(".cm-content")
        .first()
        .evaluate((code) => getComputedStyle(code).fontSize);
      expect(fontSize).toBe("15px");
      expect(asked.filter((url) => /api\/(news|update)/.test(url))).toEqual([]);
      expect(await page.locator(".jp-Notification-Toast, .Toastify__toast, .jp-Dialog").count()).toBe(0);
      expect({ outsideRequests, pageErrors }).toEqual({ outsideRequests: [], pageErrors: [] });
    });
  });

  test.each([
    ["Ctrl-C", (pid: number) => process.kill(-pid, "SIGINT"), 0],
    ["a closed terminal", (pid: number) => process.kill(-pid, "SIGHUP"), 0],
    ["being killed", (pid: number) => process.kill(pid, "SIGKILL"), null],
  ])("leaves no process behind after %s", async (_, stop, code) => {
    const running = lab.child.exitCode === null ? lab : await openLab("0");
    expect((await running.api("kernels", { method: "POST" })).status).toBe(201);
    const family = familyOf(running.child.pid!);
    expect(family.length).toBeGreaterThanOrEqual(3);
    stop(running.child.pid!);
    expect((await running.ended).code).toBe(code);
    await expect.poll(() => family.filter(isRunning), PATIENTLY).toEqual([]);
  });

  test("opens before the addon has arrived, and Ctrl-C leaves none of it running or half installed", async () => {
    const bin = tempDir();
    const download = `if (args[0] !== "create") process.exit(1);
      fs.mkdirSync(args[args.indexOf("--prefix") + 1]); setInterval(() => {}, 1000)`;
    mockProgram(path.join(bin, "micromamba"), download);
    mockProgram(path.join(bin, "c++"), "");
    const more = {
      PATH: `${bin}:${env.PATH}`,
      CXX: "c++",
      EVALBOOK_BACKEND: "",
      EVALBOOK_INSTALLER_SECONDS: "0",
    };
    const running = await openLab("0", more);
    const home = path.join(course, ".evalbook");
    await expect.poll(() => existsSync(path.join(home, "libtensorflow")), PATIENTLY).toBe(true);
    expect((await running.api(`contents/${LESSON}`)).status).toBe(200);

    // Jupyter's secrets need permissions, which the course's own drive may not have.
    const runtime = () =>
      readdirSync(os.tmpdir()).filter((name) => name.includes(`-server-${running.child.pid}-`));
    expect(readdirSync(path.join(os.tmpdir(), runtime()[0])).join()).toMatch(/jpserver-\d+\.json/);

    const family = familyOf(running.child.pid!);
    process.kill(-running.child.pid!, "SIGINT");
    expect((await running.ended).code).toBe(0);
    await expect.poll(() => family.filter(isRunning), PATIENTLY).toEqual([]);
    // No failure is on record either, so the next start goes on with it.
    expect(readdirSync(home).filter((name) => /addon|tfjs|tensorflow/.test(name))).toEqual([]);
    expect(runtime()).toEqual([]);
  });

  test("writes nothing to the user's own Jupyter folders", () => {
    expect(snapshotOf(userHome).filter((file) => /jupyter|ipython|evalbook/i.test(file))).toEqual([]);
  });

  test("has Chinese menus once the interface pack can be installed", async () => {
    const pack = "jupyterlab_language_pack_zh_cn";
    const files = {
      [`${pack}/__init__.py`]: "",
      [`${pack}-4.3.dist-info/entry_points.txt`]: `[jupyterlab.languagepack]\nzh_CN = ${pack}\n`,
    };
    const index = await mockIndex({ "jupyterlab-language-pack-zh-cn": { version: "4.3", files } });
    onTestFinished(index.close);
    const options = { env: { ...env, ...pipMirror(index) } };
    await succeed([...evalbook, "setup", course], options);

    const { url } = await openLab("0");
    const get = async (route: string) => (await fetch(`${url.origin}/lab/api/${route}${url.search}`)).json();
    expect(Object.keys((await get("translations")).data)).toContain("zh_CN");
    const { schema } = await get("settings/@jupyterlab/translation-extension:plugin");
    expect(schema.properties.locale.default).toBe("zh_CN");
    // The killed server's files have been cleared away.
    expect(
      readdirSync(path.join(course, ".evalbook/lab")).filter((name) => /^server/.test(name)),
    ).toHaveLength(1);
  });
});
