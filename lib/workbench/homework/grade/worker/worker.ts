/** A handout's worker, set to run one trial and to report its claims and errors. */
import "../../../handout/worker/polyfills";
import type { Setup } from "../../../handout/worker/protocol";
import { Runtime } from "../../../handout/worker/runtime";
import { Checker } from "./checker";
import { lockBuiltIns } from "./lock";
import type { FromTrial, Trial } from "./protocol";

/** Calls `onUse` when code reaches for a variable of a cell that was skipped. */
function watchSkipped({ steps, skipped }: Trial, onUse: () => void): void {
  const words = new Set(
    steps.flatMap(({ by, source }) => (by === "lesson" ? [] : source.split(/[^\p{ID_Continue}$]+/u))),
  );
  for (const name of skipped) {
    const isTaken =
      name in globalThis || steps.some(({ by, shares }) => by === "lesson" && shares.includes(name));
    if (!isTaken) Object.defineProperty(globalThis, name, { get: onUse, set: onUse });
    else if (words.has(name)) onUse();
  }
}

async function run({ data, ports: [port] }: MessageEvent<{ setup: Setup; trial: Trial }>): Promise<void> {
  const post: (message: FromTrial) => void = port.postMessage.bind(port);
  const runtime = new Runtime(data.setup, (message) => {
    if (message.kind !== "output" || message.output.output_type !== "error") return;
    post({ kind: "error", error: message.output });
  });
  const checker = new Checker(runtime.modules.load, (claim) => post({ kind: "claim", claim }));
  watchSkipped(data.trial, () => post({ kind: "end", cut: "skipped" }));

  const { steps } = data.trial;
  const firstAnswer = steps.findIndex(({ by }) => by === "student");
  for (const [index, { by, source, shares }] of steps.entries()) {
    post({ kind: "step" });
    if (index === firstAnswer) {
      // A function may have changed a variable since its cell ran.
      const known = steps.slice(0, index).flatMap((step) => step.shares);
      checker.take(known, runtime.scope, { isTrusted: true });
      lockBuiltIns();
    }
    await runtime.run({ source, files: [] }, by === "checker" ? checker.scope : runtime.scope);
    await checker.settle();
    checker.take(shares, runtime.scope, { isTrusted: by === "lesson" });
  }
  post({ kind: "end" });
}

addEventListener("message", (event) => void run(event).catch(reportError), { once: true });
