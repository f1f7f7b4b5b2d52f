/** What holds of cells in both hosts: the kernel, and a handout's worker. */
import { describe, expect, test } from "vitest";

export interface CellHost {
  /** Runs a cell, which may fail. `error` is its traceback. */
  attempt(...lines: string[]): Promise<{ error?: string }>;
  /** Runs cells that must not fail, and gives the last one's value as text. */
  valueAfter(...cells: string[]): Promise<string | undefined>;
}

export function describeLiveEditing(host: CellHost): void {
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
      [
        "an enum",
        ["enum E { A, B }\nconst keys = () => Object.keys(E).length", "enum E { C }", "keys()"],
        "2",
      ],
    ])("%s", async (_, cells, expected) => {
      expect(await host.valueAfter(...cells)).toBe(expected);
    });

    test("and other cells see what the function assigns", async () => {
      expect(
        await host.valueAfter("let calls = 0; function count() { calls++ }", "count(); count()", "calls"),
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
        'const total = sum([1, 2])\nimport { sum } from "evalbook"\n;[total].join()',
        "'3'",
      ],
      [
        "namespace, renamed and dynamic imports",
        'import * as all from "evalbook"; import { mean as average, type Dataset } from "evalbook";\n[all.sum([1]), average([2]), (await import("evalbook")).sum([3])].join()',
        "'1,2,3'",
      ],
      [
        "lines without semicolons",
        "const noop = () => {}\nlet later1\nclass K {}\nvar n1 = 1, n2 = (2)\nn1 + n2",
        "3",
      ],
      [
        "types of every kind",
        "type P<T> = { v: T }; interface I { a?: 1 }\nclass Box<T> { constructor(readonly v: T) {} }\nconst id = <T,>(x: T): T => x;\n(id<number>(new Box(2).v!) as number) satisfies number",
        "2",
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
      [
        "export is allowed",
        "export const shared = 1; export function two() { return 2 }\nshared + two()",
        "3",
      ],
      [
        "ES2023 array methods, on typed arrays too",
        "const bytes: Uint8Array = Uint8Array.of(2, 1);\n[[3, 1].toSorted().with(1, 9), bytes.toReversed()[0] + 1].join()",
        "'1,9,2'",
      ],
      ["a comment after the last value", "1 + 1 // 两个", "2"],
    ])("%s", async (_, cell, expected) => {
      expect(await host.valueAfter(cell)).toBe(expected);
    });

    test("var in a block or loop reaches later cells, and a bare let starts empty again", async () => {
      const cells = [
        "for (var vi = 0; vi < 3; vi++) { var vj = vi }\nfor (var vk of [7]);\nlet bare = 1",
        "let bare;",
      ];
      expect(await host.valueAfter(...cells, "[vi, vj, vk, bare]")).toBe("[ 3, 2, 7, undefined ]");
    });

    test.each([
      ["__report", "const NAME = () => 1;"],
      ["___three", "function NAME() { return 1 }"],
      ["__", "let NAME = () => 1;"],
      ["__next", "var NAME = () => 1;"],
      ["__value", "const { NAME } = { NAME: () => 1 };"],
      ["__dirname", "const NAME = () => 1;"],
      ["__module", 'import { sum as NAME } from "evalbook";'],
      ["tsLastExpr", "const NAME = () => 1;"],
      ["exports", "const NAME = () => 1;"],
    ])("%s is a name like any other", async (name, declaration) => {
      const declare = declaration.replaceAll("NAME", name);
      const use = `typeof ${name}`;
      expect(await host.valueAfter(`${declare}\n${use}`)).toBe("'function'");
      await host.attempt(`const ${name} = 2; throw new Error("undone");`);
      expect(await host.valueAfter("const between = 1;", use)).toBe("'function'");
    });

    test("a variable named like a global does not reach the library", async () => {
      const cell = 'import * as lib from "evalbook"; const performance = 0.9;';
      const fit = "(await lib.crossValidate(lib.decisionTree(), lib.loadIris())).scores.length + performance";
      expect(await host.valueAfter(cell, fit)).toBe("5.9");
    });
  });

  describe("a cell that fails", () => {
    test("shows its newest values while it is being mended", async () => {
      for (const n of [1, 2]) await host.attempt(`const draft = ${n}; throw new Error("not yet");`);
      expect(await host.valueAfter("draft")).toBe("2");
    });

    test("leaves what it redeclared as it was, and names that", async () => {
      await host.valueAfter("const steady = 1;");
      const { error } = await host.attempt(
        "const steady = 2, novel = 3;",
        "if (novel) throw new Error('no');",
      );
      expect(error!.split("\n").at(-1)).toContain("steady");
      expect(await host.valueAfter("[steady, novel]")).toBe("[ 1, 3 ]");
    });
  });
}
