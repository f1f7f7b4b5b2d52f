import path from "node:path";
import { expect, test } from "vitest";
import { type Cell, type Notebook } from "../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { hasTag } from "../support/notebooks";
import { findNote } from "./changes";
import { lessons } from "./check-lesson";
import { findShapeProblems } from "./shape";

const read = (name: string) => readNotebook(path.join(packageRoot, name));

for (const name of lessons) {
  test(`${name} has the shape of a lesson`, () => expect(findShapeProblems(read(name))).toEqual([]));
}

const untag = (lesson: Notebook, tag: string) => {
  for (const { metadata } of lesson.cells) metadata.tags = metadata.tags?.filter((one) => one !== tag);
};
const tagged = (lesson: Notebook, tag: string): Cell => lesson.cells.find((cell) => hasTag(cell, tag))!;

test.each<[RegExp, (lesson: Notebook) => unknown]>([
  [/lines of code in sight/, (lesson) => untag(lesson, "figure")],
  [/next result is not veiled/, (lesson) => untag(lesson, "veiled")],
  [/fewer than two changes/, (lesson) => delete findNote(lesson)!.metadata.evalbook],
  [
    /12.34, which nothing checks/,
    (l) => (findNote(l)!.source = findNote(l)!.source.replace("` | ", "$&12.34%")),
  ],
  [/more than a plain constant/, (lesson) => (tagged(lesson, "parameters").source += "\nconst A = f();")],
  [/needs byTreeSeed from/, (lesson) => (tagged(lesson, "solution").source = "byTreeSeed")],
  [/needs a visible and a hidden check/, (lesson) => untag(lesson, "teacher")],
  [/fewer than two exercises with checks/, (lesson) => untag(lesson, "check")],
  [/A quiz is not tagged figure/, (lesson) => untag(lesson, "figure")],
  [/needs a python block/, (lesson) => (tagged(lesson, "python").source = "print(1)")],
])("a spoilt lesson is caught: %s", (problem, spoil) => {
  const lesson = read("notebooks/02-k-fold.ipynb");
  spoil(lesson);
  expect(findShapeProblems(lesson).join("\n")).toMatch(problem);
});
