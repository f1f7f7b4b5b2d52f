/**
 * tslab's converter takes no compiler options. This gives it a TypeScript with a few functions wrapped, and
 * must be loaded before it.
 */
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import { DIST } from "../channel";

const requireFromTslab = createRequire(require.resolve("tslab"));
const typescriptFile = requireFromTslab.resolve("@tslab/typescript-for-tslab");

/** The TypeScript that tslab pins. */
export const ts: typeof TypeScript = requireFromTslab(typescriptFile);

/** What tslab works out and does not pass on. */
export const latest: { program?: TypeScript.Program; diagnostics: TypeScript.Diagnostic[] } = {
  diagnostics: [],
};

const watched = new Map<string, { stamp?: number; notify: TypeScript.FileWatcherCallback }>();
const stampOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

/** Tells the compiler which files have changed. Unlike a watcher, this cannot lag behind a rebuild. */
export function noticeChangedFiles(): void {
  for (const [file, entry] of [...watched]) {
    const stamp = stampOf(file);
    if (stamp === entry.stamp) continue;
    const { Changed, Created, Deleted } = ts.FileWatcherEventKind;
    const kind = stamp === undefined ? Deleted : entry.stamp === undefined ? Created : Changed;
    entry.stamp = stamp;
    entry.notify(file, kind);
  }
}

// tslab derives its own `sys` from this one.
ts.sys.watchDirectory = () => ({ close() {} });
ts.sys.watchFile = (file, notify) => {
  watched.set(file, { stamp: stampOf(file), notify });
  return { close: () => watched.delete(file) };
};

// TypeScript 5.0 does not know toSorted() and its kin, which every Node that we support has.
const { readFile } = ts.sys;
ts.sys.readFile = (file, encoding) => {
  const isArrayLib = path.basename(file) === "lib.es2023.array.d.ts";
  return readFile(isArrayLib ? require.resolve("typescript/lib/lib.es2023.array.d.ts") : file, encoding);
};

function createWatchCompilerHost(files: string[], options: TypeScript.CompilerOptions, ...rest: unknown[]) {
  const library = [path.join(DIST, "index.d.ts")];
  const ours: TypeScript.CompilerOptions = {
    lib: ["lib.es2023.d.ts"],
    // Otherwise every package under node_modules/@types is parsed at each start.
    types: ["node"],
    typeRoots: [path.dirname(path.dirname(requireFromTslab.resolve("@types/node/package.json")))],
    paths: { evalbook: library },
  };
  return Reflect.apply(ts.createWatchCompilerHost, ts, [files, { ...options, ...ours }, ...rest]);
}

/** "Cannot be named" and the like: they concern only the declarations that tslab keeps between cells. */
const isAboutDeclarations = ({ code }: TypeScript.Diagnostic) =>
  (code >= 4000 && code <= 4103) || [2527, 2742, 5088, 7056].includes(code);

/** An `await` at the top level, which a cell may have. */
function isTopLevelAwait({ code, file, start }: TypeScript.Diagnostic): boolean {
  if (!file || start === undefined || ![1103, 1308, 1375, 1378, 1431, 1432].includes(code)) return false;
  const isInFunction = (node: TypeScript.Node): boolean =>
    node.pos <= start && start < node.end && (ts.isFunctionLike(node) || !!node.forEachChild(isInFunction));
  return !isInFunction(file);
}

function getPreEmitDiagnosticsOfFiles(program: TypeScript.Program, files: TypeScript.SourceFile[]) {
  latest.program = program;
  latest.diagnostics = ts
    .getPreEmitDiagnosticsOfFiles(program, files)
    .filter((found) => found.file && !isTopLevelAwait(found) && !isAboutDeclarations(found));
  return latest.diagnostics;
}

require.cache[typescriptFile]!.exports = {
  ...ts,
  __esModule: true,
  createWatchCompilerHost,
  getPreEmitDiagnosticsOfFiles,
  // tslab's own JavaScript for a cell is not used (see rewrite.ts), but that for the user's modules is.
};
