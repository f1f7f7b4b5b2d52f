/** The library in a page or a worker. It makes no request: what it reads comes from `setResources`. */
import { getResources, type Resources } from "../host";
import { suggest } from "../options";
import { packages } from "./packages";
import { FileFault, type OpenFile, type Platform, type Tf } from "./types";

/** Node's types leave it out. */
declare const WebAssembly: { compile(bytes: Uint8Array): Promise<unknown> };

// It copies the built-ins as it loads, which it cannot do once an exercise has locked them.
packages.inspect();

function resources(): Resources {
  const given = getResources();
  if (given) return given;
  throw new Error(
    "evalbook: in a browser, call setResources({ wasm, data, files }) before using the library.",
  );
}

/** A message is a task, as a timer is, but browsers do not hold it back. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => resolve(port1.close()));
    port1.start();
    port2.postMessage(null);
  });
}

function courseData(name: string): string {
  const text = resources().data[name];
  if (text === undefined) throw new Error(`evalbook: this page does not hold data/${name}.`);
  return text;
}

/** "./a.csv" and ".\a.csv" are "a.csv". */
const tidyPath = (path: string): string => path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");

async function openFile(path: string): Promise<OpenFile> {
  const { files } = resources();
  const paths = [...files.keys()];
  const found = paths.find((each) => tidyPath(each) === tidyPath(path));
  if (found === undefined) {
    const held = paths.length > 0 ? `It holds ${paths.map((each) => `"${each}"`).join(", ")}. ` : "";
    throw new FileFault(
      "页面里没有这个文件。请重新选择文件。",
      `this page has no such file.${suggest(path, paths)} ${held}Choose the file in the page.`,
    );
  }
  const file = files.get(found)!;
  if (file instanceof Uint8Array) return { size: file.length, read: async () => file };
  const explain = (): never => {
    throw new FileFault(
      "选中以后，这个文件被改动或移走了。请重新选择一次。",
      "it has been changed or moved since it was chosen. Choose it again.",
    );
  };
  return { size: file.size, read: async () => new Uint8Array(await file.arrayBuffer().catch(explain)) };
}

function requireTf(): Tf {
  const tf: Tf = require("@tensorflow/tfjs-core");
  require("@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops");
  require("@tensorflow/tfjs-core/dist/register_all_gradients");
  require("@tensorflow/tfjs-backend-cpu");
  tf.env().set("PROD", true);
  return tf;
}

async function startBackend(tf: Tf): Promise<void> {
  const bytes = await resources().wasm();
  const backend: typeof import("@tensorflow/tfjs-backend-wasm") = require("@tensorflow/tfjs-backend-wasm");
  // tfjs would wait for ever on a module that does not compile, as without SIMD or under a strict policy.
  await WebAssembly.compile(bytes).catch((error: Error) => {
    throw new Error(
      `loadTf: this browser cannot run WebAssembly with SIMD (${error.message}). Use a newer one.`,
    );
  });
  // Threads need shared memory, which a page opened from a file does not get.
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  // tfjs takes its module only through its own fetch, so that one answers with the bytes.
  tf.env().platform.fetch = async () => new Response(bytes);
  backend.setWasmPaths("", true);
  if (!(await tf.setBackend("wasm"))) throw new Error("loadTf: the wasm backend did not start.");
}

export const platform: Platform = {
  pause,
  repeat(milliseconds, action) {
    const timer = setInterval(action, milliseconds);
    return () => clearInterval(timer);
  },
  courseData,
  openFile,
  memoryShortage: () => undefined,
  requireTf,
  startBackend,
};
