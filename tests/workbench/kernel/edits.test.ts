import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../support/notebooks";
import { describeLiveEditing } from "./live-editing";
import { useKernel } from "./session";

const folder = temporaryFolder();
const cwd = path.join(folder, "week 1");
mkdirSync(cwd);
const kernel = useKernel({ cwd });

describeLiveEditing(kernel);

describe("the kernel has Node's modules, and checks types", () => {
  test.each([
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
  ])("%s", async (_, cell, expected) => {
    expect(await kernel.valueAfter(cell)).toBe(expected);
  });

  test("a name that begins with two underscores keeps its type", async () => {
    await kernel.run("const __count = 1; interface __Row { a: number }");
    expect(await kernel.valueAfter("const row: __Row = { a: __count }; row.a")).toBe("1");
    expect((await kernel.attempt("__count.length")).error).toContain("does not exist on type");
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

describe("a cell that fails in the kernel", () => {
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
