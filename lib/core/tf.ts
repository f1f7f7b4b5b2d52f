import { platform } from "./platform/index";
import type { Tf } from "./platform/types";
import { quickenGather } from "./wasm-gather";

export type { Tf };

/** tfjs is loaded once in a process, but this file again with every rebuild of lib/ under a running kernel. */
const LOADING = Symbol.for("evalbook.tf");
const registry = globalThis as { [LOADING]?: Promise<Tf> };

async function start(): Promise<Tf> {
  const tf = platform.requireTf();
  await platform.startBackend(tf);
  if (tf.getBackend() === "wasm") quickenGather(tf);
  return tf;
}

/**
 * TensorFlow.js with its backend ready: tfjs-node's native one where set-up could install it, else wasm.
 * The environment variable EVALBOOK_BACKEND (`tensorflow` or `wasm`) forces one. A handout has wasm, and
 * tfjs-core without layers. It is loaded on the first call.
 *
 * @example
 * const tf = await loadTf();
 * tf.tidy(() => tf.tensor([1, 2, 3]).sum().arraySync()); // 6
 */
export function loadTf(): Promise<Tf> {
  return (registry[LOADING] ??= start().catch((error) => {
    // The next call tries again, as the cause may have been put right.
    registry[LOADING] = undefined;
    throw error;
  }));
}
