/** What the floor's browsers lack, by MDN's data. */
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { FLOOR } from "../../../lib/workbench/build/floor.mjs";

export const data: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const featureAt = (key: string): Identifier | undefined =>
  key.split(".").reduce((feature, name) => feature?.[name], data);

/** The first version that has a feature, if only in part, under its own name and behind no flag. */
export function since(feature: Identifier, browser: string): number {
  const versions = [feature.__compat!.support[browser] ?? []]
    .flat()
    .filter((one) => one.version_added && !one.flags && !one.prefix && !one.alternative_name)
    // A partial form is "removed" when the whole one comes.
    .filter((one) => !one.version_removed || one.partial_implementation)
    .map((one) => parseFloat(one.version_added.replace("≤", "")) || Infinity);
  return Math.min(...versions);
}

/**
 * Whether a browser got it only after its floor. What an engine has never had, code has always had to guard,
 * and the tests in today's browsers meet it.
 */
export function isNew(feature: Identifier | undefined, browsers = Object.keys(FLOOR)): boolean {
  if (!feature?.__compat) return false;
  const versions = browsers.map((browser) => [since(feature, browser), Number(FLOOR[browser])]);
  return versions.some(([first, floor]) => first > floor && first < Infinity);
}

export interface BuiltIn {
  /** Such as "Array", "Intl.Locale" or "AbortSignal". A global has none. */
  owner?: string;
  name: string;
  feature: Identifier;
}

function membersOf(owner: string, features: Identifier): BuiltIn[] {
  return Object.entries(features).flatMap(([key, feature]) => {
    const name = key.replace(/_static$/, "");
    // The other keys stand for constructors, symbols, events and options.
    if (!/^[a-z\d]+$/i.test(name) || name === owner.split(".").at(-1)) return [];
    const inner = /^[A-Z]/.test(name) ? membersOf(`${owner}.${name}`, feature) : [];
    return [{ owner, name, feature }, ...inner];
  });
}

/** Every global and member of the language and of the web's interfaces. */
export const BUILT_INS: BuiltIn[] = [
  data.javascript.builtins,
  data.api,
  { WebAssembly: data.webassembly.api },
]
  .flatMap((group) => Object.entries(group))
  .flatMap(([name, feature]) => [{ name, feature }, ...membersOf(name, feature)]);

export const labelOf = ({ owner, name }: BuiltIn): string => (owner ? `${owner}.${name}` : name);

const NEW_IN_CHROMIUM = BUILT_INS.filter(({ feature }) => isNew(feature, ["chrome"])).map(labelOf);

/** A function, as text, that gives the objects on which a label's last name would be. */
export const HOLDERS = `((label) => {
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  const TypedArray = Object.getPrototypeOf(Int8Array);
  const hidden = { Window: globalThis, TypedArray, Iterator: globalThis.Iterator ?? iterators };
  const [first = "Window", ...path] = label.split(".").slice(0, -1);
  const owner = path.reduce((outer, name) => outer?.[name], hidden[first] ?? globalThis[first]);
  return [owner, owner?.prototype].filter(Boolean);
})`;

/** A script that deletes all that Chromium has gained since the floor. MDN has no date for the global `Iterator`. */
export const REMOVE_NEW = `for (const label of ${JSON.stringify([...NEW_IN_CHROMIUM, "Iterator"])})
  for (const holder of ${HOLDERS}(label)) delete holder[label.split(".").pop()];`;

/** The same for a page, and for the workers that it makes from blobs. */
export const TO_FLOOR = `${REMOVE_NEW}
  globalThis.Blob = new Proxy(Blob, {
    construct: (Blob, [parts, options]) =>
      new Blob(options?.type === "text/javascript" ? [${JSON.stringify(REMOVE_NEW)}, ...parts] : parts, options),
  });`;
