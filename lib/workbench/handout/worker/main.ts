/** The worker that runs a handout's cells. runner.ts starts it. */
import "./polyfills";
import type { FromWorker, Job, Setup } from "./protocol";
import { Runtime } from "./runtime";

function start({ data: setup, ports: [port] }: MessageEvent<Setup>): void {
  // A cell can call the global postMessage, but has no name for this port.
  const post = (message: FromWorker) => port.postMessage(message);
  // The page has its own preparations to make while the library is unpacked.
  post({ kind: "ready" });
  const runtime = new Runtime(setup, post);
  port.onmessage = async ({ data }: MessageEvent<Job>) =>
    post({ kind: "done", outcome: await runtime.run(data) });
}

addEventListener("message", start, { once: true });
