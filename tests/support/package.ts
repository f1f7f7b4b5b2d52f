import { lstatSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import {
  copyFolder,
  linkFolder,
  readJson,
  writeJson,
  writeWhole,
} from "../../lib/workbench/system/files.mjs";
import { findPackage, packageRoot } from "../../lib/workbench/system/paths.mjs";

/** A notebook for our kernel with these code cells. */
export function notebookOf(...sources: string[]): object {
  return {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "evalbook", display_name: "TypeScript (evalbook)" } },
    cells: sources.map((source) => ({
      cell_type: "code",
      source,
      metadata: {},
      outputs: [],
      execution_count: null,
    })),
  };
}

export const LESSON = "notebooks/00-introduction.ipynb";

/**
 * Lays evalbook out in a project as npm would, with no tfjs-node and no network. Its library is the real one, or
 * with `tiny` one line that compiles quickly. Its one lesson is small.
 */
export function fakeInstall(project: string, { tiny = false } = {}): { root: string; evalbook: string[] } {
  const root = path.join(project, "node_modules", "evalbook");
  for (const name of ["package.json", "tsconfig.json", "LICENSE"]) {
    writeWhole(path.join(root, name), readFileSync(path.join(packageRoot, name)));
  }
  for (const name of ["dist", "data"]) copyFolder(path.join(packageRoot, name), path.join(root, name));
  const wanted = (file: string) => !tiny || /^(workbench\/|core\/(form|host|html)|package\.json)/.test(file);
  copyFolder(path.join(packageRoot, "lib"), path.join(root, "lib"), wanted);
  if (tiny) {
    writeWhole(path.join(root, "lib/index.ts"), "export const answer: number = 41;\n");
    // Reading Node's types would take most of each compile.
    const config = readJson(path.join(root, "tsconfig.json"));
    config.compilerOptions.types = [];
    config.exclude.push("lib/core");
    writeJson(path.join(root, "tsconfig.json"), config);
  }
  writeJson(path.join(root, LESSON), notebookOf(`import * as lib from "../lib";`));

  const { dependencies, bin } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    linkFolder(findPackage(name)!, path.join(project, "node_modules", name));
  }
  return { root, evalbook: [process.execPath, path.join(root, bin.evalbook)] };
}

/** Every entry under a folder, hidden ones too, with each file's size and time. */
export function snapshotOf(dir: string): string[] {
  return readdirSync(dir, { recursive: true, encoding: "utf8" })
    .map((name) => {
      const stat = lstatSync(path.join(dir, name));
      return stat.isFile() ? `${name} ${stat.size} ${stat.mtimeMs}` : name;
    })
    .sort();
}
