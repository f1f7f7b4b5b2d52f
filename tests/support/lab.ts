import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Page } from "playwright-core";
import { startServer } from "../../lib/workbench/lab/server";
import { writeJson } from "../../lib/workbench/system/files.mjs";
import { ensureJupyter } from "../../lib/workbench/setup/jupyter.mjs";
import { homeOf, packageRoot } from "../../lib/workbench/system/paths.mjs";

export interface Lab {
  /** The temporary course: notebooks/ with the copies, and links to lib/, dist/ and data/. */
  dir: string;
  origin: string;
  token: string;
  /** The address that opens a notebook, given its file name. */
  urlOf(name: string): string;
  stop(): Promise<void>;
}

/**
 * Starts real JupyterLab, as `npm start` does, in English and with fresh settings, on untrusted copies of some
 * notebooks. Each is given under its file name, as a path or as its content.
 */
export async function startLab(notebooks: Record<string, string | object>): Promise<Lab> {
  const temp = mkdtempSync(path.join(os.tmpdir(), "evalbook-lab-"));
  const dir = path.join(temp, "课程 course");
  mkdirSync(path.join(dir, "notebooks"), { recursive: true });
  for (const name of ["lib", "dist", "data"]) {
    symlinkSync(path.join(packageRoot, name), path.join(dir, name), "junction");
  }
  for (const [name, source] of Object.entries(notebooks)) {
    const file = path.join(dir, "notebooks", name);
    if (typeof source === "string") copyFileSync(source, file);
    else writeJson(file, source);
  }

  const home = homeOf(packageRoot);
  const python = { ...(await ensureJupyter(home)), hasChinese: false };
  const stopping = new AbortController();
  const options = { course: dir, home, stateDir: path.join(temp, "state"), python, port: 0, browser: false };
  const server = await startServer(options, stopping.signal);
  const { origin, searchParams } = new URL(server.url);
  const token = searchParams.get("token") ?? "";
  return {
    dir,
    origin,
    token,
    urlOf: (name) => `${origin}/lab/tree/notebooks/${encodeURIComponent(name)}?token=${token}&reset`,
    async stop() {
      stopping.abort();
      await server.ended;
      rmSync(temp, { recursive: true, force: true });
    },
  };
}

/** Opens a notebook, and waits until its kernel is ready. */
export async function openNotebook(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.locator("#jp-main-statusbar").getByText("TypeScript (evalbook) | Idle").waitFor();
}

/** Chooses a command from JupyterLab's menu bar, such as `chooseFromMenu(page, "Run", "Run All Cells")`. */
export async function chooseFromMenu(page: Page, menu: string, ...items: string[]): Promise<void> {
  await page.locator(".lm-MenuBar-itemLabel").getByText(menu, { exact: true }).click();
  for (const item of items) {
    await page.locator(".lm-Menu-itemLabel:visible").getByText(item, { exact: true }).click();
  }
}
