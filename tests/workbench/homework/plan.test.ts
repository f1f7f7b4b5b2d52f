/** Which code runs to check an answer. */
import { expect, test } from "vitest";
import { planTrial } from "../../../lib/workbench/handout/worker/exercise/plan";
import type { WorkCell } from "../../../lib/workbench/lesson/work";

const IMPORTS = 'import { createRandom, loadIris, mean } from "../lib";';

/** The statements that run, but for imports. */
function planned(lesson: string[], answer: string, ...others: WorkCell[]): string[] {
  const task = { answer: "answer", checks: ["check"], asks: ["f"] };
  const cells = [
    { id: "lesson", source: [IMPORTS, ...lesson].join("\n") },
    { id: "answer", source: "function f() {}", role: "exercise" as const },
    { id: "check", source: "f();", role: "check" as const },
  ];
  const answered: WorkCell = { kind: "answer", at: "answer", source: answer };
  const { steps } = planTrial({ cells, tasks: [task] }, task, [answered, ...others], answered);
  return steps.map(({ cell, part }) => cell ?? part!.trim()).filter((code) => !code.startsWith("import"));
}

// A line that begins with "-" is not needed.
test.each([
  ["a constant needs only itself", ["const x = 2;", "-console.log(x);", "-const y = 3;"]],
  [
    "a local name is not the lesson's",
    ["-const y = 3;", "function x(y) { for (const z of y) z; }", "-let z;"],
  ],
  ["a list is filled through a function", ["const x = [];", "function add() { x.push(1); }", "add();"]],
  ["each draw moves a generator on", ["const x = createRandom(0);", "const first = x.random();"]],
  [
    "to read a data set changes nothing",
    ["const x = loadIris();", "-const m = mean(x.y);", "-x.X.map((row) => row[0]);"],
  ],
  [
    "a data set is written into",
    ["const x = loadIris();", "x.y.sort();", "x.X[0][0] = 1;", "[x.y[0]] = [1];"],
  ],
  ["…by a shuffle", ["const x = loadIris();", "createRandom(0).shuffle(x.y);"]],
  ["…through a loop's variable", ["const x = loadIris();", "for (const row of x.X) row[0] *= 2;"]],
  ["…through a parameter", ["const x = loadIris();", "function cut({ X }) { X.pop(); }", "cut(x);"]],
  ["…through other names", ["const x = loadIris();", "const { X } = x;", "const [row] = X;", "row.fill(0);"]],
  ["a built-in is extended", ["Array.prototype.last = 1;", "const x = 1;"]],
])("in the lesson, %s", (_, lines) => {
  const needed = lines.filter((line) => !line.startsWith("-"));
  const steps = planned(
    lines.map((line) => line.replace(/^-/, "")),
    "const f = () => x;",
  );
  expect([steps.slice(0, -2).sort(), steps.slice(-2)]).toEqual([needed.sort(), ["answer", "check"]]);
});

test("what is declared below the answer comes before it, unless it needs the answer", () => {
  const below = (source: string): WorkCell => ({ kind: "added", at: "check", source });
  expect(planned([], "const f = () => x;", below("const x = 1;\nfor (;;);"))).toEqual([
    "const x = 1;",
    "answer",
    "check",
  ]);
  expect(planned([], "const y = 1, f = () => x;", below("const x = y;"))).toEqual([
    "answer",
    "const x = y;",
    "check",
  ]);
});

test("of an edited lesson cell, only new names count", () => {
  const edit: WorkCell = { kind: "edited", at: "lesson", source: "const x = [9], y = 2;\nx.push(8);\nif (" };
  expect(
    planned(["const x = [1];"], "const f = () => x[y];", { ...edit, source: edit.source.slice(0, -4) }),
  ).toEqual(["const x = [1];", "const y = 2;", "answer", "check"]);
  expect(planned(["const x = [1];"], "const f = () => y;", edit)).toEqual([
    "const y = 2;",
    "answer",
    "check",
  ]);
});

test("the lesson's own function does not stand in for an answer that declares nothing", () => {
  expect(planned(["function f() { return 1; }"], "// 同上")).toEqual(["answer", "check"]);
});
