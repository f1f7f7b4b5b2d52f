/** The worker that runs a handout's cells. runner.ts starts it. */
import "./polyfills";
import { runSteps } from "./exercise/trial";
import type { FromWorker, Job, Setup } from "./protocol";
import { Runtime } from "./runtime";

function start({ data: setup, ports: [port] }: MessageEvent<Setup>): void {
  // A cell can call the global postMessage, but has no name for this port.
  const post: (message: FromWorker) => void = port.postMessage.bind(port);
  // The page has its own preparations to make while the library is unpacked.
  post({ kind: "ready" });
  const runtime = new Runtime(setup, post);
  if (setup.exercise) {
    for (const [path, file] of setup.exercise.files) runtime.modules.files.set(path, file);
    runSteps(setup.exercise.trial, runtime, post).then(
      () => post({ kind: "end" }),
      () => post({ kind: "end", cut: "crash" }),
    );
    return;
  }
  port.onmessage = async ({ data }: MessageEvent<Job>) =>
    post({ kind: "done", outcome: await runtime.run(data) });
}

addEventListener("message", start, { once: true });
