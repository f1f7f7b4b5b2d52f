import { existsSync } from "node:fs";
import path from "node:path";
import { describe, InputError } from "../errors";
import type { Tf } from "./types";

const ROOT = path.join(__dirname, "..", "..", "..");

const ABSENT = "is not installed";

export function requireTf(): Tf {
  const tf: Tf = require("@tensorflow/tfjs");
  // Silences the plain JavaScript backend's advice to install tfjs-node.
  tf.env().set("PROD", true);
  return tf;
}

/** tfjs-node's compiled addon: the one that set-up made, else that of an installed tfjs-node. */
function findAddon(): string | undefined {
  const home = path.resolve(process.env.EVALBOOK_HOME || path.join(ROOT, ".evalbook"));
  const name = "@tensorflow/tfjs-node";
  const installed = (require.resolve.paths(name) ?? []).map((dir) => path.join(dir, name));
  return [path.join(home, "tfjs-node"), ...installed]
    .map((dir) => path.join(dir, "lib", "napi-v8", "tfjs_binding.node"))
    .find((file) => existsSync(file));
}

/** Starts TensorFlow's C library through tfjs-node. Gives the reason if it cannot. */
async function startNative(tf: Tf): Promise<string | undefined> {
  const addon = findAddon();
  if (!addon) return ABSENT;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  try {
    require("../../../dist/vendor/tfjs-node/index.js").load(addon);
    return (await tf.setBackend("tensorflow")) ? undefined : "did not start";
  } catch (error) {
    return `did not load (${(error as Error).message.split("\n")[0]})`;
  }
}

async function startWasm(tf: Tf): Promise<void> {
  // The wasm module adds handlers that turn any stray error in the process into a crash.
  const emitter: NodeJS.EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  require("@tensorflow/tfjs-backend-wasm");
  const started = await tf.setBackend("wasm");
  for (const event of events) {
    for (const listener of emitter.listeners(event)) {
      if (!before.has(listener)) emitter.off(event, listener as () => void);
    }
  }
  if (!started) throw new Error("loadTf: the wasm backend did not start. Run `evalbook doctor`.");
}

/** The native backend where it is installed, else wasm. EVALBOOK_BACKEND forces one. */
export async function startBackend(tf: Tf): Promise<void> {
  const forced = process.env.EVALBOOK_BACKEND || undefined;
  if (forced !== undefined && forced !== "tensorflow" && forced !== "wasm") {
    const problem = `EVALBOOK_BACKEND is ${describe(forced)}. Use "tensorflow" or "wasm", or unset it.`;
    throw new InputError("loadTf", problem);
  }
  if (forced !== "wasm") {
    const problem = await startNative(tf);
    if (!problem) return;
    if (forced) {
      throw new Error(
        `loadTf: EVALBOOK_BACKEND is "tensorflow", but TensorFlow's native library ${problem}. ` +
          "Run `evalbook setup`, or unset it to use the wasm backend.",
      );
    }
    // To have no addon is ordinary, and the commands say so in the terminal. A broken one is news.
    if (problem !== ABSENT)
      console.warn(
        `evalbook: TensorFlow's native library ${problem}, so the same code runs on the wasm backend.`,
      );
  }
  await startWasm(tf);
}
