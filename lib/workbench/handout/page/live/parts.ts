/** What the page carries packed, each unpacked once and only when it is needed. */
import type { Manifest, Part } from "../../manifest";
import { add } from "../dom";
import { site } from "../site/site";
import type * as Tools from "../tools/main";
import { unpackText } from "../../worker/unpack";
import type { Setup } from "../../worker/protocol";
import { Runner } from "../../worker/runner";

/** In a single file, the parts come after this script. */
const fileRead = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** Editing and downloading need less than a run does. */
type Purpose = "edit" | "run";

function neededTo(purpose: Purpose, manifest: Manifest): Part[] {
  const { names, notebook, companions, files, library, modules } = manifest;
  const toEdit = ["tools", names, notebook, ...[...companions, ...files].map(([, part]) => part)];
  return purpose === "edit" ? toEdit : toEdit.concat("worker", Object.values(library), modules ?? []);
}

export function hasPartsFor(manifest: Manifest, purpose: Purpose): boolean {
  return site ? site.has(neededTo(purpose, manifest)) : document.readyState !== "loading";
}

/** Settles when the page has them. A site fetches them only now, so this is for what the reader has asked for. */
export function partsFor(manifest: Manifest, purpose: Purpose): Promise<unknown> {
  return site ? site.fetch(neededTo(purpose, manifest)) : fileRead;
}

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

export const loadMathsStyles = once(async () => {
  if (site) await site.fetch(["maths"]);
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
