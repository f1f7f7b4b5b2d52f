/** The files that the compiler reads, some of them changed on the way. */
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { runInNewContext } from "node:vm";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import { FOLDER, LIBRARY_NAMES } from "../library";

/** What a cell's code speaks of. Comments and texts do not count. */
export interface Mentions {
  /** The names that it uses. To import one is not to use it, unless under another name. */
  names: Set<string>;
  /** The names after a dot. */
  members: Set<string>;
  /** The modules that it imports, apart from the library. */
  modules: string[];
  importsLibrary: boolean;
}

/** What every cell gets of Node's types. */
const COMMON_FILES = /["/](console|perf_hooks|timers)\.d\.ts"/;
const COMMON_GLOBALS = /^(console|performance|(set|clear)(Timeout|Interval|Immediate))$/;

const languageGlobals: string[] = runInNewContext("Object.getOwnPropertyNames(globalThis)");
const nodeNames = [...Object.getOwnPropertyNames(globalThis), "NodeJS", "require"].filter(
  (name) => !languageGlobals.includes(name) && !COMMON_GLOBALS.test(name),
);

/** These types would make up two thirds of the kernel's start, so each has a stand-in until a cell needs it. */
const deferred = [
  {
    file: /\/@tensorflow\/tfjs\/dist\/index\.d\.ts$/,
    isNeededBy: ({ names, members, modules }: Mentions) =>
      names.has("loadTf") || members.has("loadTf") || modules.some((id) => id.startsWith("@tensorflow/")),
    standIn: () => "declare const tf: any; export = tf;",
    needed: false,
  },
  {
    file: /\/@types\/node\/(ts[\d.]+\/)?index\.d\.ts$/,
    isNeededBy: ({ names, modules }: Mentions) =>
      modules.length > 0 || nodeNames.some((name) => names.has(name)),
    standIn: (text: string) =>
      text.replace(/^.*<reference path=.*$/gm, (line) => (COMMON_FILES.test(line) ? line : "")),
    needed: false,
  },
];

const watched = new Map<
  string,
  { stamp?: number; notify(change: "Changed" | "Created" | "Deleted"): void }
>();
const stampOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

/** Lets the compiler see the real types that a cell needs. */
export function loadTypesFor(mentions: Mentions): void {
  for (const types of deferred) {
    if (types.needed || !types.isNeededBy(mentions)) continue;
    types.needed = true;
    for (const [file, { notify }] of watched) if (types.file.test(file)) notify("Changed");
  }
}

/** Tells the compiler which files have changed, and says if any has. Unlike a watcher, this cannot lag. */
export function noticeChangedFiles(): boolean {
  let hasChanged = false;
  for (const [file, entry] of [...watched]) {
    const [before, now] = [entry.stamp, stampOf(file)];
    entry.stamp = now;
    if (now === before) continue;
    entry.notify(now === undefined ? "Deleted" : before === undefined ? "Created" : "Changed");
    hasChanged = true;
  }
  return hasChanged;
}

const isLibraryAlias = (file: string) =>
  file.endsWith("/lib.d.ts") &&
  path.resolve(file) === path.resolve(FOLDER, "../lib.d.ts") &&
  LIBRARY_NAMES.includes("../lib");

/** TypeScript 5.0 does not know toSorted() and its kin, so take them from ours, less its generic typed arrays. */
function newerArrayMethods(): string {
  const text = readFileSync(require.resolve("typescript/lib/lib.es2023.array.d.ts"), "utf8");
  return text.replace(/(?<=Array)<T?ArrayBuffer\b[^>]*>/g, "");
}

const LIB_REFERENCE = /^\/\/\/ <reference lib="((?:es5|es201|es202[0-3]|decorators)[^"]*)" \/>/gm;

/**
 * One of the language's type files, with those that it refers to inside it. As sixty files they would be looked for
 * again whenever a cell's imports differ from the last cell's, and merged again for every cell.
 */
function languageTypes(folder: string, name: string, seen = new Set<string>()): string {
  if (seen.has(name)) return "";
  seen.add(name);
  if (name === "es2023.array") return newerArrayMethods();
  return readFileSync(path.join(folder, `lib.${name}.d.ts`), "utf8").replace(LIB_REFERENCE, (_, inner) =>
    languageTypes(folder, inner, seen),
  );
}

/** tslab derives its own file system from `ts.sys`. */
export function adaptFileSystem({ sys, FileWatcherEventKind }: typeof TypeScript): void {
  sys.watchDirectory = () => ({ close() {} });
  sys.watchFile = (file, callback) => {
    watched.set(file, {
      stamp: stampOf(file),
      notify: (change) => callback(file, FileWatcherEventKind[change]),
    });
    return { close: () => watched.delete(file) };
  };

  const { fileExists, readFile } = sys;
  sys.fileExists = (file) => isLibraryAlias(file) || fileExists(file);
  sys.readFile = (file, encoding) => {
    if (isLibraryAlias(file)) return 'export * from "evalbook";';
    if (file.endsWith("/lib.es2023.d.ts")) return languageTypes(path.dirname(file), "es2023");
    const whole = readFile(file, encoding);
    const text = file.endsWith(".d.ts") ? whole?.replace(LIB_REFERENCE, "") : whole;
    const types = deferred.find((types) => !types.needed && types.file.test(file));
    return types && text ? types.standIn(text) : text;
  };
}
