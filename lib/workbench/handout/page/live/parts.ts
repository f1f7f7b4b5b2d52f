/** What the page carries packed, each unpacked once and only when it is needed. */
import type { Manifest, Part } from "../../manifest";
import { add } from "../dom";
import type * as Tools from "../tools/main";
import { unpackText } from "../../worker/unpack";
import type { Setup } from "../../worker/protocol";
import { Runner } from "../../worker/runner";

/** The parts come after this script in the file. */
export const partsLoaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

export function packed(part: Part): string {
  const element = document.getElementById(`part-${part}`);
  if (!element) throw new Error("The file is incomplete.");
  return element.textContent!;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

export const tools = once((): typeof Tools => new Function(`${unpackText(packed("tools"))};return tools`)());

export const loadMathsStyles = once(() => {
  // Ahead of the page's own rules, which adjust it.
  const style = add(document.head, "style", "", unpackText(packed("maths")));
  return document.head.insertBefore(style, document.head.querySelector("style"));
});

export const workerUrl = once(() =>
  URL.createObjectURL(new Blob([unpackText(packed("worker"))], { type: "text/javascript" })),
);

export function setupOf({ library: { code, wasm, data }, modules, files }: Manifest): Setup {
  return {
    library: { code: packed(code), wasm: packed(wasm), data: packed(data) },
    modules: modules && packed(modules),
    files: files.map(([path, part]) => [path, packed(part)]),
  };
}

/** A worker with the lesson's library, modules and files, and no variables yet. */
export function startRunner(manifest: Manifest): Runner {
  return new Runner(workerUrl(), setupOf(manifest));
}
