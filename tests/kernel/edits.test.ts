import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../support/notebooks";
import { useKernel } from "./session";

const folder = temporaryFolder();
const cwd = path.join(folder, "week 1");
mkdirSync(cwd);
const kernel = useKernel({ cwd });

describe("a function sees an edit made in another cell", () => {
  test.each([
    ["a reassigned let", ["let lr = 1; function rate() { return lr }", "lr = 2", "rate()"], "2"],
    ["a redeclared const", ["const k = 1; const twice = () => 2 * k", "const k = 5", "twice()"], "10"],
    ["a const that became a let", ["const m = 1; const getM = () => m", "let m = 2", "m++; getM()"], "3"],
    [
      "a redefined function",
      ["function f() { return 1 }\nconst g = () => f()", "function f() { return 2 }", "g()"],
      "2",
    ],
    [
      "a redefined class",
      ["class A { v = 1 }\nconst make = () => new A().v", "class A { v = 2 }", "make()"],
      "2",
    ],
    [
      "a shorthand property",
      ["let xs = [1]; const box = () => ({ xs })", "xs = [2]", "box()"],
      "{ xs: [ 2 ] }",
    ],
    ["a Chinese name", ["const 折数 = 5; const 读取 = () => 折数", "const 折数 = 10", "读取()"], "10"],
    [
      "a destructuring assignment",
      ["let p = 1, q = 2; const pq = () => [p, q]", "[p, q] = [q, p]; ({ p } = { p: 9 })", "pq()"],
      "[ 9, 1 ]",
    ],
    ["a default parameter", ["let d = 1; const orD = (x = d) => x", "d = 7", "orD()"], "7"],
    ["an enum", ["enum E { A, B }\nconst keys = () => Object.keys(E).length", "enum E { C }", "keys()"], "2"],
  ])("%s", async (_, cells, expected) => {
    expect(await kernel.valueAfter(...cells)).toBe(expected);
  });

  test("and other cells see what the function assigns", async () => {
    expect(
      await kernel.valueAfter("let calls = 0; function count() { calls++ }", "count(); count()", "calls"),
    ).toBe("2");
  });
});

describe("a cell behaves as an ordinary program", () => {
  test.each([
    [
      "parameters, blocks and catch clauses shadow",
      "const s = 1; const seen = [((s) => s)(2)];\n{ const s = 3; seen.push(s) }\ntry { throw 4 } catch (s) { seen.push(s) }\nfor (const s of [5]) seen.push(s);\n[...seen, s].join()",
      "'2,3,4,5,1'",
    ],
    [
      "destructuring with defaults and rests",
      "const { a: [u, , v = 3] = [], ...rest } = { a: [1, 2], b: 4 }, [w] = [u + v];\n[u, v, rest.b, w].join()",
      "'1,3,4,4'",
    ],
    [
      "functions are hoisted and keep their names",
      "const early = later(); function later() { return later.name }\nearly",
      "'later'",
    ],
    [
      "imports are hoisted",
      'const base = basename("a/b"); import { basename } from "node:path"; base',
      "'b'",
    ],
    [
      "default, namespace and dynamic imports",
      'import os from "node:os"; import * as util from "node:util";\n[typeof os.cpus, util.format("%d", 1), typeof (await import("node:fs")).statSync].join()',
      "'function,1,function'",
    ],
    [
      "each pass of a loop has its own variable",
      "const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i);\nfs.map((f) => f()).join()",
      "'0,1'",
    ],
    [
      "labels, do and one-line bodies",
      "let t = 0; outer: for (const i of [1, 2]) for (;;) { t += i; continue outer }\ndo t++; while (t < 5); while (t++ < 6);\nif (t) for (const j in [0]) t++; else t = 0;\nt",
      "8",
    ],
    [
      "top-level await and for await",
      "async function* gen() { yield 1; yield await Promise.resolve(2) }\nlet sum = await Promise.resolve(10);\nfor await (const n of gen()) sum += n;\nfor await (const n of [Promise.resolve(100)]) sum += n;\nsum",
      "113",
    ],
    [
      "leaving for await closes the generator",
      "let closed = false;\nasync function* endless() { try { for (;;) yield 1 } finally { closed = true } }\nfor await (const _ of endless()) break;\nclosed",
      "true",
    ],
    ["promise chains", "await Promise.resolve(1).then((x) => x + 1).then((x) => x * 3)", "6"],
    ["a plain call has no this", "function self() { return this }\nself() === undefined", "true"],
    ["export is allowed", "export const shared = 1; export function two() { return 2 }\nshared + two()", "3"],
    [
      "ES2023 array methods, on typed arrays too",
      "const bytes: Uint8Array = Uint8Array.of(2, 1);\n[[3, 1].toSorted().with(1, 9), bytes.toReversed()[0] + 1].join()",
      "'1,9,2'",
    ],
    ["a comment after the last value", "1 + 1 // 两个", "2"],
  ])("%s", async (_, cell, expected) => {
    expect(await kernel.valueAfter(cell)).toBe(expected);
  });

  test("var in a block or loop reaches later cells, and a bare let starts empty again", async () => {
    const cells = [
      "for (var vi = 0; vi < 3; vi++) { var vj = vi }\nfor (var vk of [7]);\nlet bare = 1",
      "let bare;",
    ];
    expect(await kernel.valueAfter(...cells, "[vi, vj, vk, bare]")).toBe("[ 3, 2, 7, undefined ]");
  });

  test("a variable named like a global does not reach the library", async () => {
    const cell = 'import * as lib from "evalbook"; const performance = 0.9;';
    const fit = "(await lib.crossValidate(lib.decisionTree(), lib.loadIris())).scores.length + performance";
    expect(await kernel.valueAfter(cell, fit)).toBe("5.9");
  });

  test("a bracket after a top-level await keeps the types of the cell's variables", async () => {
    await kernel.run(
      'import { createRandom, decisionTree, loadIris } from "evalbook"; const iris = loadIris();',
    );
    await kernel.run(
      "const random = createRandom(0), labels = await (await decisionTree().fit(iris)).predict(iris.X);",
    );
    expect(await kernel.valueAfter("labels.length + await (1)")).toBe("151");
    expect((await kernel.attempt("random.nothing")).error).toContain("does not exist on type 'Random'");
  });

  test("types reach later cells, even one that has no name there", async () => {
    await kernel.run(
      "interface Row { n: number }\nconst row: Row = { n: 1 };",
      "const hidden = (() => { class L { z = 1 } return new L() })();",
    );
    expect(await kernel.valueAfter("const other: Row = row; other.n + hidden.z")).toBe("2");
    expect((await kernel.attempt("row.m")).error).toContain("Property 'm' does not exist on type 'Row'");
  });
});

describe("a cell that fails", () => {
  test("leaves earlier values and their types, says so, and keeps what is new", async () => {
    await kernel.run("const size = 1, label = 'a'; function helper() { return 1 }");
    const { error } = await kernel.attempt(
      "const size = 'big', fresh = 2; function helper() { return 2 }",
      "if (fresh) throw new Error('no');",
      "const label = 5, unreached = 3;",
    );
    expect(error).toMatch(/Back at their earlier values: size, helper\.$/);
    expect(await kernel.valueAfter("[size.toFixed(), label.length, helper(), fresh]")).toBe(
      "[ '1', 1, 1, 2 ]",
    );
    expect((await kernel.attempt("unreached")).error).toContain("Cannot find name 'unreached'");
  });

  test("shows its newest values while it is being mended", async () => {
    for (const n of [1, 2]) await kernel.attempt(`const draft = ${n}; throw new Error("not yet");`);
    expect(await kernel.valueAfter("draft")).toBe("2");
  });

  test("its type check runs nothing", async () => {
    await kernel.run("let touched = 0;");
    await kernel.attempt("touched = 1; const wrong: number = 'a';");
    expect(await kernel.valueAfter("touched")).toBe("0");
  });
});

describe("in a folder far from the course", () => {
  test.each(["evalbook", "../lib"])(
    "%s gives the library with its types, however often it is imported",
    async (name) => {
      const line = `import { kFold, type Split, Dataset, range } from "${name}";`;
      expect(
        await kernel.valueAfter(line, "const cv = kFold();", line, "const none: Dataset[] = []; range(2)"),
      ).toBe("[ 0, 1 ]");
      expect((await kernel.attempt("cv.spilt")).error).toContain("Did you mean 'split'?");
      expect((await kernel.attempt("kFold({ nSplit: 3 })")).error).toContain("'nSplit' does not exist");
    },
  );

  test("a module of one's own can be made after a failed import, edited, and blamed", async () => {
    const line = 'import { answer } from "../helpers";';
    const write = (body: string) =>
      writeFileSync(
        path.join(folder, "helpers.ts"),
        `import { sum } from "evalbook";\n\ntype N = number;\nexport function answer(): N {\n  ${body}\n}\n`,
      );
    expect((await kernel.attempt(line)).error).toContain("Cannot find module '../helpers'");
    write("return sum([1, 2]);");
    expect(await kernel.valueAfter(line, "answer()")).toBe("3");
    write("throw new Error(String(sum([4])));");
    await kernel.run(line);
    expect((await kernel.attempt("answer()")).error).toMatch(
      /^Error: 4[^]*helpers\.ts:5, in answer\n> 5 \| +throw/,
    );
  });
});
