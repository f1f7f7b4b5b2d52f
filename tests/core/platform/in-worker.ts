import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { afterAll, beforeAll, expect } from "vitest";
import { browserLibraryOptions, WASM_FILE } from "../../../lib/workbench/build/browser-library.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { launchBrowser, openPage } from "../../support/browser";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

const WORKER = `
  import * as library from "./lib/index";
  import { setResources } from "./lib/core/host";
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  onmessage = async ({ data: { work, wasm, data, files } }) => {
    const blobs = Object.entries(files).map(([name, base64]) => [name, new Blob([bytesOf(base64)])]);
    setResources({ wasm: () => bytesOf(wasm), data, files: new Map(blobs) });
    try {
      postMessage({ value: await (0, eval)(work)(library) });
    } catch (error) {
      postMessage({ error: error.message });
    }
  };`;

/**
 * Gives a function that runs `work(library)` as a handout would: in a worker made from a blob, on a page opened
 * from a file, whose policy forbids every request. `work` is sent as text, so it can use nothing around it.
 */
export function useWorker() {
  const folder = mkdtempSync(path.join(tmpdir(), "evalbook-worker-"));
  const wasm = readFileSync(WASM_FILE, "base64");
  const read = (name) => [name, readFileSync(path.join(packageRoot, "data", name), "utf8")];
  const data = Object.fromEntries(["iris.json", "imdb.json"].map(read));
  let browser, watched;

  beforeAll(async () => {
    const stdin = { contents: WORKER, resolveDir: packageRoot };
    const { outputFiles } = await build({ ...browserLibraryOptions(), stdin, write: false });
    const file = path.join(folder, "page.html");
    writeFileSync(file, `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
    browser = await launchBrowser();
    watched = await openPage(browser);
    await watched.page.goto(pathToFileURL(file).href);
    await watched.page.evaluate((code) => {
      globalThis.worker = new Worker(URL.createObjectURL(new Blob([code])));
    }, outputFiles[0].text);
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  return async (work, contents: Record<string, string | Uint8Array> = {}) => {
    const files = Object.fromEntries(
      Object.entries(contents).map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
    );
    const { value, error } = await watched.page.evaluate(
      (message) =>
        new Promise((resolve) => {
          globalThis.worker.onmessage = (event) => resolve(event.data);
          globalThis.worker.onerror = (event) => resolve({ error: event.message });
          globalThis.worker.postMessage(message);
        }),
      { work: String(work), wasm, data, files },
    );
    expect([...watched.outsideRequests, ...watched.pageErrors]).toEqual([]);
    if (error) throw new Error(error);
    return value;
  };
}
