import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { freePorts } from "../../lib/workbench/kernel/client/ports";
import { writeJson } from "../../lib/workbench/system/files.mjs";
import { homeOf, packageRoot } from "../../lib/workbench/system/paths.mjs";
import { prepend } from "../../lib/workbench/system/programs.mjs";
import { launchBrowser, openPage } from "../support/browser";
import { familyOf, start, type Started, succeed, useTempDirs } from "../support/commands";
import { chooseFromMenu, openNotebook } from "../support/lab";
import { environmentWith, LESSON } from "./tools";

const tempDir = useTempDirs("evalbook-hub-");
const USERS = ["student1", "student2"];
const evalbook = (...args: string[]) =>
  succeed([process.execPath, path.join(packageRoot, "lib/workbench/cli/bootstrap.mjs"), ...args], {
    env: { EVALBOOK_HOME: homeOf(packageRoot) },
  });

let prefix: string;
let dir: string;
let origin: string;
let hub: Started | undefined;
let browser: Browser;
const lessonOf = (user: string) => path.join(dir, user, "course", LESSON);

/** The figures of docs/jupyterhub.md: each process under the hub, in MB, with shared pages split among users. */
function memoryInUse(): string {
  const lines = [];
  for (const pid of familyOf(hub!.child.pid!)) {
    const read = (name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");
    const megabytes = (field: string, file: string) =>
      Math.round(
        Number(new RegExp(`^${field}: *(\\d+)`, "m").exec(read(file).replaceAll("\t", " "))?.[1]) / 1024,
      );
    const name = /singleuser|kernel\/main|http-proxy/.exec(read("cmdline"))?.[0] ?? "hub";
    lines.push(
      `${name}: PSS ${megabytes("Pss", "smaps_rollup")}, RSS ${megabytes("Rss", "smaps_rollup")}, peak ${megabytes("VmHWM", "status")}`,
    );
  }
  return lines.join("\n");
}

beforeAll(async () => {
  prefix = await environmentWith("hub", "jupyterhub", "jupyterlab>=4.1,<5");
  dir = tempDir();
  await evalbook("install", "--prefix", prefix);
  for (const user of USERS) {
    await evalbook("setup", path.join(dir, user, "course"), "--copy-only");
    // With no stored outputs, every chart that shows was computed on the hub.
    const lesson = JSON.parse(readFileSync(lessonOf(user), "utf8"));
    const cell = {
      cell_type: "code",
      metadata: {},
      id: "whose",
      source: `"finished for " + process.env.JUPYTERHUB_USER`,
    };
    lesson.cells.push(cell);
    for (const each of lesson.cells)
      if (each.cell_type === "code") Object.assign(each, { outputs: [], execution_count: null });
    writeJson(lessonOf(user), lesson);
  }

  const addresses = (await freePorts(3)).map((port) => `http://127.0.0.1:${port}`);
  origin = addresses[0];
  writeJson(path.join(dir, "config.json"), {
    JupyterHub: {
      bind_url: origin,
      hub_bind_url: addresses[1],
      authenticator_class: "dummy",
      spawner_class: "simple",
    },
    Authenticator: { allowed_users: USERS },
    ConfigurableHTTPProxy: { api_url: addresses[2] },
    Spawner: { args: ["--allow-root"], http_timeout: 120 },
    SimpleLocalProcessSpawner: { home_dir_template: path.join(dir, "{username}") },
  });
  const env = prepend("PATH", [path.join(prefix, "bin")]);
  hub = start([path.join(prefix, "bin/python"), "-m", "jupyterhub", "-f", "config.json"], { cwd: dir, env });
  await vi.waitFor(() => expect(hub!.output()).toContain("JupyterHub is now running"), {
    timeout: 120_000,
    interval: 500,
  });
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  hub?.child.kill("SIGTERM");
  await hub?.ended;
});

test("two students each run their own copy of a lesson, see its charts and export it", async () => {
  const stored = readFileSync(path.join(packageRoot, LESSON), "utf8");
  const charts = stored.split("application/vnd.plotly.v1+json").length - 1;
  expect(charts).toBeGreaterThan(0);

  const attend = async (user: string) => {
    const { page, outsideRequests } = await openPage(browser);
    page.setDefaultTimeout(300_000);
    await page.goto(`${origin}/hub/login`);
    await page.locator("#username_input").fill(user);
    await page.locator("#login_submit").click();
    await page.waitForURL(`${origin}/user/${user}/lab**`);
    await openNotebook(page, `${origin}/user/${user}/lab/tree/course/${LESSON}`);
    await chooseFromMenu(page, "Run", "Run All Cells");
    // A stock JupyterLab draws only the cells in view, so the saved file is what tells that the last has run.
    await vi.waitFor(
      async () => {
        await page.keyboard.press("Control+s");
        expect(readFileSync(lessonOf(user), "utf8")).toMatch(/finished for student|"output_type": "error"/);
      },
      { timeout: 300_000, interval: 2000 },
    );
    const outcome = /finished for student.|"evalue".*/.exec(readFileSync(lessonOf(user), "utf8"));
    expect(outcome?.[0]).toBe(`finished for ${user}`);
    await page.locator(".jp-Notebook").hover();
    await vi.waitFor(
      async () => {
        await page.mouse.wheel(0, -600);
        expect(await page.locator(".js-plotly-plot .main-svg:visible").count()).toBeGreaterThan(0);
      },
      { timeout: 120_000, interval: 500 },
    );

    const handout = await page.goto(`${origin}/user/${user}/nbconvert/html/course/${LESSON}`, {
      referer: page.url(),
    });
    expect(await handout!.text()).toContain(`finished for ${user}`);
    expect(outsideRequests).toEqual([]);
  };
  await Promise.all(USERS.map(attend));
  console.log(memoryInUse());

  for (const user of USERS) {
    const saved = readFileSync(lessonOf(user), "utf8");
    expect(saved.split("application/vnd.plotly.v1+json").length - 1).toBe(charts);
    expect(saved).not.toMatch(/"output_type": "error"|native library/);
  }
});

test("the undo takes the kernel, the renderer and the export out again", async () => {
  await evalbook("install", "--prefix", prefix, "--undo");
  const found = await succeed(["find", prefix, "-mindepth", "1", "-iname", "*evalbook*"]);
  expect(found.trim()).toBe(path.join(prefix, "evalbook-complete"));
  expect(existsSync(path.join(prefix, "share/jupyter/lab"))).toBe(true);
});
