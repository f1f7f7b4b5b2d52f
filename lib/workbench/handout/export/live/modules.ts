/** What a notebook imports beside the library: the instructor's own modules, and packages. */
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import type { Plugin } from "esbuild";
import { noticesOf, packagesIn } from "../../../build/notices.mjs";
import { messageOf } from "../../../system/report.mjs";
import { nodeNamesIn } from "../../../cell/code";
import { meansLibrary } from "../companions";
import { isOwnTable, isScript, leftOut } from "../own-tables";
import { bundleLoaders, ownFilesIn } from "./bundle";
import { TFJS_NAMES } from "./library";

export interface Modules {
  code: string;
  notices: string;
  /** The instructor's own files among them. */
  files: string[];
}

/** Leaves the library to the worker, which has it once for cells and modules alike. */
const shareLibrary: Plugin = {
  name: "share-library",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path: id, resolveDir }) =>
      isLibrary(resolveDir, id)
        ? { path: TFJS_NAMES.includes(id) ? id : "evalbook", external: true }
        : undefined,
    );
  },
};

export function isLibrary(folder: string, id: string): boolean {
  return id === "evalbook" || TFJS_NAMES.includes(id) || meansLibrary(folder, id);
}

export async function bundleModules(folder: string, ids: string[]): Promise<Modules> {
  const loaders = ids.map((id): [string, string] => [id, `require(${JSON.stringify(id)})`]);
  const { code, metafile } = await bundleLoaders(loaders, folder, { plugins: [shareLibrary] });
  return { code, notices: noticesOf(packagesIn(metafile)), files: ownFilesIn(metafile) };
}

/** Why a browser cannot import a module, if it cannot. */
export async function importProblem(
  folder: string,
  id: string,
  withData: boolean,
): Promise<string | undefined> {
  if (isLibrary(folder, id)) return undefined;
  if (isBuiltin(id) || id === "tslab") return `it imports "${id}", which needs Node`;
  try {
    const { files } = await bundleModules(folder, [id]);
    const tables = withData ? [] : files.filter(isOwnTable).map((file) => path.relative(folder, file));
    if (tables.length > 0) return `it imports "${id}", but ${leftOut(tables)}`;
    const global = files.map(nodeNameInFile).find(Boolean);
    return global && `it imports "${id}", which uses ${global} and so needs Node`;
  } catch (error) {
    return `it imports "${id}", which needs Node or cannot be bundled (${messageOf(error)})`;
  }
}

function nodeNameInFile(file: string): string | undefined {
  // In a module, `require` and its kin are the bundler's.
  const isBundled = (name: string) => ["require", "module", "exports"].includes(name);
  return isScript(file)
    ? nodeNamesIn(readFileSync(file, "utf8")).find((name) => !isBundled(name))
    : undefined;
}
