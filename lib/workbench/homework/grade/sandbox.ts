/** Where students' code runs: workers in a headless browser, with no files and no network. */
import os from "node:os";
import type { Browser, CDPSession, JSHandle, Page } from "playwright-core";
import type { Trial, TrialResult } from "./worker/protocol";
import type { Setup } from "../../handout/worker/protocol";
import { readBundle } from "../../handout/export/assets";
import { launchBrowser } from "../../system/browser";

export const MEMORY_MB = 512;
const LOOK_EVERY_MS = 100;

/** A blank page has no origin, and so no storage and no files. Its workers are under its policy. */
const PAGE = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-eval'; worker-src blob:">`;

/** As root, Chromium has no sandbox to offer. */
export async function launchForMarking(warn: (problem: string) => void): Promise<Browser> {
  const args = [`--js-flags=--max-old-space-size=${MEMORY_MB} --wasm-max-mem-pages=${MEMORY_MB * 16}`];
  if (process.getuid?.() === 0) return launchBrowser({ args });
  return launchBrowser({ args, sandbox: true }).catch(async () => {
    const browser = await launchBrowser({ args });
    warn(
      "The browser's process sandbox does not start here, so answers are held by the page's own limits alone.",
    );
    return browser;
  });
}

/** Calls `onExcess` when a worker's typed arrays pass the limit. V8's own limit does not count them. */
async function watchMemory(devTools: CDPSession, onExcess: () => void): Promise<() => void> {
  const workers = new Set<string>();
  devTools.on("Target.attachedToTarget", ({ sessionId }) => workers.add(sessionId));
  devTools.on("Target.detachedFromTarget", ({ sessionId }) => workers.delete(sessionId));
  devTools.on("Target.receivedMessageFromTarget", ({ message }) => {
    if (JSON.parse(message).result?.backingStorageSize > MEMORY_MB * 2 ** 20) onExcess();
  });
  await devTools.send("Target.setAutoAttach", {
    autoAttach: true,
    waitForDebuggerOnStart: false,
    flatten: false,
  });
  const message = JSON.stringify({ id: 1, method: "Runtime.getHeapUsage" });
  const timer = setInterval(() => {
    for (const sessionId of workers)
      devTools.send("Target.sendMessageToTarget", { sessionId, message }).catch(() => {});
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}

/** One page, which runs one trial at a time. */
class Lane {
  private page?: Page;
  private runTrial?: JSHandle<(trial: Trial) => Promise<TrialResult>>;
  private isOverLimit = false;

  constructor(
    private readonly browser: Browser,
    private readonly setup: Setup,
  ) {}

  async run(trial: Trial): Promise<TrialResult> {
    this.runTrial ??= await this.open();
    const result = await this.runTrial
      .evaluate((run, given) => run(given), trial)
      .catch((cause): TrialResult => {
        if (!this.browser.isConnected())
          throw new Error("The browser that runs the answers was closed.", { cause });
        return { steps: [], cut: this.isOverLimit ? "memory" : "crash" };
      });
    // What was cut short may still be running, or hold memory.
    if (result.cut && result.cut !== "skipped") await this.close();
    return result;
  }

  async close(): Promise<void> {
    this.runTrial = undefined;
    await this.page?.close();
  }

  private async open(): Promise<NonNullable<Lane["runTrial"]>> {
    const page = (this.page = await this.browser.newPage({ offline: true }));
    this.isOverLimit = false;
    await page.setContent(PAGE);
    const stopWatching = await watchMemory(await page.context().newCDPSession(page), () => {
      if (page === this.page) this.isOverLimit = true;
      void page.close().catch(() => {});
    });
    page.once("close", stopWatching);
    return page.evaluateHandle(
      ([script, worker, setup]) => new Function(`${script};return marking`)().prepare(worker, setup),
      [readBundle("live/marking-page.js"), readBundle("live/marking-worker.js"), this.setup] as const,
    );
  }
}

/** Runs trials side by side, one for each core. */
export class Sandbox {
  readonly width = Math.min(4, os.availableParallelism());
  private readonly lanes: Lane[];
  private readonly free: Lane[];
  private readonly waiting: ((lane: Lane) => void)[] = [];

  constructor(browser: Browser, setup: Setup) {
    this.lanes = Array.from({ length: this.width }, () => new Lane(browser, setup));
    this.free = [...this.lanes];
  }

  async run(trial: Trial): Promise<TrialResult> {
    const lane = this.free.pop() ?? (await new Promise<Lane>((resolve) => this.waiting.push(resolve)));
    try {
      return await lane.run(trial);
    } finally {
      (this.waiting.shift() ?? ((idle) => this.free.push(idle)))(lane);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }
}
