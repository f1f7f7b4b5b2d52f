import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { listFiles } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";

type Graph = Map<string, string[]>;

/** What each source in lib/ imports from lib/, be it only a type. */
function importGraph(): Graph {
  const lib = path.join(packageRoot, "lib");
  const files = listFiles(lib).filter((file) => /\.(ts|mjs)$/.test(file));
  const resolve = (from: string, id: string) => {
    const stem = path.posix.join(path.posix.dirname(from), id).replace(/\.js$/, "");
    return [stem, `${stem}.ts`, `${stem}/index.ts`].filter((file) => files.includes(file));
  };
  const importsOf = (file: string) =>
    ts
      .preProcessFile(readFileSync(path.join(lib, file), "utf8"), true, true)
      .importedFiles.flatMap(({ fileName }) => (fileName.startsWith(".") ? resolve(file, fileName) : []));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function findCycles(graph: Graph): string[] {
  const done = new Set<string>();
  const visit = (file: string, trail: string[]): string[] => {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(" → ")];
    if (done.has(file)) return [];
    done.add(file);
    return graph.get(file)!.flatMap((next) => visit(next, [...trail, file]));
  };
  return [...graph.keys()].flatMap((file) => visit(file, []));
}

test("no file in lib/ imports itself by way of others", () => {
  expect(findCycles(importGraph())).toEqual([]);
});

test("a cycle would be found", () => {
  const graph = importGraph();
  graph.get("core/host.ts")!.push("index.ts");
  expect(findCycles(graph).join()).toContain("core/host.ts → index.ts");
});
