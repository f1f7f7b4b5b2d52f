/** The page's end of a worker: one scope, in which cells run one at a time. It knows nothing of the page's controls. */
import type { Progress } from "../../../core/host";
import type { Output } from "../../lesson/notebook";
import type { FromWorker, Job, Outcome, Setup } from "./protocol";

export interface Listener {
  /** Also hears what a timer prints after the cell has ended, until the next one begins. */
  output(output: Output): void;
  progress(progress: Progress | undefined): void;
}

/** What a call of the runner rejects with once `stop` has been called. */
export class Stopped extends Error {}

/** `readTable` refuses any larger file. */
const LARGEST_READ = 200 * 2 ** 20;

/**
 * WebKit lets the worker of a `file://` page read no file, so the page reads it. One that is too large or cannot be
 * read goes as it is, and the cell that asks for it says why.
 */
export async function contentOf(file: Blob): Promise<Uint8Array | Blob> {
  if (file.size > LARGEST_READ) return file;
  return file.arrayBuffer().then(
    (bytes) => new Uint8Array(bytes),
    () => file,
  );
}

export class Runner {
  /** Rejects if the browser cannot start the worker. */
  readonly ready: Promise<unknown>;
  private worker?: Worker;
  private readonly port: MessagePort;
  private readonly sent = new WeakSet<Blob>();
  private listener?: Listener;
  private waiting?: { resolve(outcome: Outcome): void; reject(error: Error): void };

  /** `url` is that of the bundle of main.ts. */
  constructor(url: string, setup: Setup) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "output") this.listener?.output(data.output);
      else if (data.kind === "progress") this.listener?.progress(data.progress);
      else this.waiting?.resolve(data.kind === "done" ? data.outcome : { failed: false });
    };
    this.ready = new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.worker = new Worker(url);
      // The worker catches its cells' errors, so this is one of its own.
      this.worker.onerror = ({ message }) =>
        this.waiting?.reject(new Error(message ?? "The worker did not start."));
      this.worker.postMessage(setup, [port2]);
    });
  }

  /** Call when `ready`, and when the cell before has ended. */
  async run(
    { source, files }: { source: string; files: Map<string, Blob> },
    listener: Listener,
  ): Promise<Outcome> {
    const job: Job = { source, files: [] };
    for (const [name, file] of files) {
      if (!this.sent.has(file)) job.files.push([name, await contentOf(file)]);
      this.sent.add(file);
    }
    return new Promise((resolve, reject) => {
      if (!this.worker) throw new Stopped();
      this.waiting = { resolve, reject };
      this.listener = listener;
      this.port.postMessage(job);
    });
  }

  /** Ends the worker, and its variables with it. With no shared memory, nothing else can end a busy loop. */
  stop(): void {
    this.worker?.terminate();
    this.worker = this.listener = undefined;
    this.port.close();
    this.waiting?.reject(new Stopped());
  }
}
