/** Where students' code runs: workers in a headless browser, with no files and no network. */
import os from "node:os";
import type { Browser, CDPSession, JSHandle, Page } from "playwright-core";
import type { Attempt, MarkingPage } from "./worker/protocol";
import type { Sheet, Trial, TrialResult } from "../../handout/worker/exercise/protocol";
import type { Setup } from "../../handout/worker/protocol";
import { readBundle } from "../../handout/export/assets";
import { launchBrowser } from "../../system/browser";

export const MEMORY_MB = 512;
const LOOK_EVERY_MS = 100;
/** A plan takes milliseconds. This is for code that was written to keep a parser busy. */
const PLAN_SECONDS = 120;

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

/** The processor time that a page and its workers have used. Each page has a process of its own. */
async function cpuSecondsOf(devTools: CDPSession): Promise<number> {
  const { metrics } = await devTools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ProcessTime")!.value;
}

type Given = [setup: Setup, sheet: Sheet, seconds: number];

/** One page, which does one thing at a time. */
class Lane {
  private page?: Page;
  private marking?: JSHandle<MarkingPage>;
  private isOverLimit = false;

  constructor(
    private readonly browser: Browser,
    private readonly given: Given,
  ) {}

  /** Undefined if the code is too much even to read. */
  async plan(attempt: Attempt): Promise<Trial | undefined> {
    this.marking ??= await this.open();
    const timer = setTimeout(() => void this.close(), PLAN_SECONDS * 1000);
    return this.marking
      .evaluate(({ plan }, given) => plan(given), attempt)
      .catch((cause) => this.recover(cause))
      .finally(() => clearTimeout(timer));
  }

  async run(trial: Trial, files?: Setup["files"]): Promise<TrialResult> {
    this.marking ??= await this.open();
    const result = await this.marking
      .evaluate(({ run }, given) => run(...given), [trial, files] as const)
      .catch((cause) => this.recover(cause));
    // What was cut short may still be running, or hold memory.
    if (result?.cut ?? result?.steps.some(({ isLeftOut }) => isLeftOut)) await this.close();
    return result ?? { steps: [], cut: this.isOverLimit ? "memory" : "crash" };
  }

  async close(): Promise<void> {
    this.marking = undefined;
    await this.page?.close();
  }

  private async recover(cause: unknown): Promise<undefined> {
    if (!this.browser.isConnected())
      throw new Error("The browser that runs the answers was closed.", { cause });
    await this.close();
  }

  private async open(): Promise<JSHandle<MarkingPage>> {
    const page = (this.page = await this.browser.newPage({ offline: true }));
    this.isOverLimit = false;
    await page.setContent(PAGE);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable");
    await page.exposeFunction("cpuSeconds", () => cpuSecondsOf(devTools));
    const stopWatching = await watchMemory(devTools, () => {
      if (page === this.page) this.isOverLimit = true;
      void page.close().catch(() => {});
    });
    page.once("close", stopWatching);
    return page.evaluateHandle(
      ([script, worker, given]) => new Function(`${script};return marking`)().prepare(worker, ...given),
      [readBundle("live/marking-page.js"), readBundle("live/worker.js"), this.given] as const,
    );
  }
}

/** Runs trials side by side, one for each core. */
export class Sandbox {
  readonly width = Math.min(4, os.availableParallelism());
  private readonly lanes: Lane[];
  private readonly free: Lane[];
  private readonly waiting: ((lane: Lane) => void)[] = [];

  constructor(browser: Browser, ...given: Given) {
    this.lanes = Array.from({ length: this.width }, () => new Lane(browser, given));
    this.free = [...this.lanes];
  }

  plan(attempt: Attempt): Promise<Trial | undefined> {
    return this.inLane((lane) => lane.plan(attempt));
  }

  run(trial: Trial, files?: Setup["files"]): Promise<TrialResult> {
    return this.inLane((lane) => lane.run(trial, files));
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }

  private async inLane<T>(use: (lane: Lane) => Promise<T>): Promise<T> {
    const lane = this.free.pop() ?? (await new Promise<Lane>((resolve) => this.waiting.push(resolve)));
    try {
      return await use(lane);
    } finally {
      (this.waiting.shift() ?? ((idle) => this.free.push(idle)))(lane);
    }
  }
}
