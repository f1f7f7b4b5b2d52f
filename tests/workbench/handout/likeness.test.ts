import { expect, test } from "vitest";
import { signsOf } from "../../../lib/workbench/handout/export/live/signs";
import { isSameLesson } from "../../../lib/workbench/handout/likeness";
import { readLesson } from "../../../lib/workbench/lesson/files";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import type { Cell } from "../../../lib/workbench/lesson/notebook";
import { listLessons } from "../../../lib/workbench/system/course";
import { homeworkLesson } from "../homework/lesson";
import { text } from "./notebooks";

const lesson = homeworkLesson();
const signsAfter = (change: (cell: Cell, index: number) => Cell | Cell[]) =>
  signsOf(new Lesson({ ...lesson, cells: lesson.cells.flatMap(change) }, "homework.ipynb"), "student");
const reworded = (cell: Cell) => ({ ...cell, source: `${cell.source} 改` });
const renumbered = (cell: Cell) => ({ ...cell, id: `new-${cell.id}` });

test.each<[string, boolean, Parameters<typeof signsAfter>[0]]>([
  ["a new title", true, (cell, i) => (i === 0 ? reworded(cell) : cell)],
  ["new ids", true, renumbered],
  ["all its code changed", true, (cell) => (cell.cell_type === "code" ? reworded(cell) : cell)],
  [
    "all its questions reworded",
    true,
    (cell, i) => (i > 0 && cell.cell_type === "markdown" ? reworded(cell) : cell),
  ],
  ["twice the cells", true, (cell, i) => [cell, { ...text(`第 ${i} 段`), id: `more-${i}` }]],
  ["only its first exercise", true, (cell, i) => (i < 10 ? cell : [])],
  ["only its title and ids left", false, (cell, i) => (i > 1 ? reworded(cell) : cell)],
  ["only its title left", false, (cell, i) => renumbered(i > 1 ? reworded(cell) : cell)],
  ["a new title and new questions", false, (cell) => (cell.cell_type === "markdown" ? reworded(cell) : cell)],
])("a notebook with %s is the same lesson: %s", (_, isSame, change) => {
  const [before, after] = [signsAfter((cell) => cell), signsAfter(change)];
  expect([isSameLesson(before, after), isSameLesson(after, before)]).toEqual([isSame, isSame]);
});

test("no two lessons of the course are taken for one, even under one title", () => {
  const all = listLessons().map((file) => ({ ...signsOf(readLesson(file), "student"), title: "" }));
  for (const signs of all) expect(all.filter((other) => isSameLesson(signs, other))).toEqual([signs]);
});

test("the signs tell nothing of what students do not get", () => {
  const hidden = signsAfter((cell, i) =>
    i === 5
      ? [
          { ...cell, source: `${cell.source}<!-- 答案 -->` },
          { ...text("备注", "teacher"), id: "note" },
        ]
      : cell,
  );
  expect(hidden).toEqual(signsAfter((cell) => cell));
});
