import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../support/notebooks";

const folder = temporaryFolder();
const { Compiler } = createRequire(import.meta.url)("../../../dist/workbench/kernel/server/compiler.js");
const compiler = new Compiler();

/** Compiles a cell, and checks all of those that wait before it ends. Gives how many were checked. */
function runBefore(source: string, waiting: string[], outcome = {}) {
  const compiled = compiler.compile(source, 1);
  let checked = 0;
  while (compiler.checkAhead(waiting)) checked++;
  compiled.commit(outcome);
  return checked;
}

function run(source: string) {
  const compiled = compiler.compile(source, 1);
  compiled.commit?.({});
  return compiled.failure?.traceback.join("\n") ?? compiled.job;
}

test("waiting cells are checked once, each with the types of those before it", () => {
  const waiting = ["const b = a.toFixed();", "const c = b.length;"];
  expect(runBefore("const a = 1;", waiting)).toBe(2);
  const names = [...waiting, "c"].map((source) => Number(run(source).script.name.match(/\d+$/)[0]));
  expect(names).toEqual([2, 3, 4]);
});

test("a cell that was checked and never ran defines nothing", () => {
  expect(runBefore("const d = 1;", ["const never = 2;"])).toBe(1);
  expect(run("never")).toContain("never");
});

test("a fault in a waiting cell is reported in its turn", () => {
  expect(runBefore("const e = 1;", ["e + 1", "e.length", "e + 2"])).toBe(1);
  expect(run("e + 1").script.source).toBe("e + 1");
  expect(run("e.length")).toContain("does not exist");
});

test("after a failure the next cell is checked with the types that were kept", () => {
  run("const f = 1;");
  expect(runBefore('const f = "text";', ["f.length"], { unchanged: ["f"] })).toBe(1);
  expect(run("f.length")).toContain("does not exist");
});

test("a module is read when its importer's turn comes", () => {
  const file = path.join(folder, "made.ts");
  const importer = `import { made } from ${JSON.stringify(file.replace(/\.ts$/, ""))}; made.length`;
  expect(runBefore("const g = 1;", [importer])).toBe(0);
  writeFileSync(file, 'export const made = "text";');
  expect(run(importer).modules).toHaveLength(1);
});
