import type * as tfjs from "@tensorflow/tfjs";

export type Tf = typeof tfjs;

let loading: Promise<Tf> | undefined;

/** tfjs without waiting for a backend, for danfo's synchronous arithmetic. */
export function requireTf(): Tf {
  const tf: Tf = require("@tensorflow/tfjs");
  // Silences the plain JavaScript backend's advice to install tfjs-node.
  tf.env().set("PROD", true);
  return tf;
}

async function start(): Promise<Tf> {
  const tf = requireTf();
  if (process.env.EVALBOOK_BACKEND === "wasm") {
    require("@tensorflow/tfjs-backend-wasm");
    await tf.setBackend("wasm");
  } else {
    process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
    require("@tensorflow/tfjs-node");
  }
  return tf;
}

/**
 * TensorFlow.js with its backend ready. It is loaded on the first call.
 *
 * @example
 * const tf = await loadTf();
 * tf.tidy(() => tf.tensor([1, 2, 3]).sum().arraySync()); // 6
 */
export function loadTf(): Promise<Tf> {
  return (loading ??= start());
}
