/** The rules of docs/lessons.md for a lesson's opening and its slide marks. */
import type { Lesson } from "../../lib/workbench/lesson/lesson";
import type { Cell } from "../../lib/workbench/lesson/notebook";
import { hasTag } from "../support/notebooks";
import { asks } from "./text";

const markOf = (cell: Cell): string | undefined => Object(cell.metadata.slideshow).slide_type;

export function* openingProblems({ notebook: { cells } }: Lesson): Iterable<string> {
  const firstCode = cells.findIndex(({ cell_type }) => cell_type === "code");
  if (!cells.slice(0, firstCode).some((cell) => asks(cell) && !hasTag(cell, "projected")))
    yield "Its opening has no 先猜一猜 before the imports.";
}

export function* slideProblems({ cells }: Lesson): Iterable<string> {
  const first = cells.find(({ stored }) => markOf(stored) === "slide");
  if (!first || !hasTag(first.stored, "projected") || !/^# 第 \d+ 课/.test(first.source))
    yield "Its first slide is not a projected title.";
  for (const { type, stored, source, role, hiddenAs, where } of cells) {
    const mark = markOf(stored);
    const isShown = mark !== "skip" && mark !== "notes";
    if (hasTag(stored, "projected")) {
      if (type !== "markdown" || !isShown)
        yield `${where} is tagged projected, but is not Markdown on a slide.`;
      if (mark === "slide" && !/^(#|###) /.test(source)) yield `${where} begins a slide with no title.`;
    } else if (isShown && (role || hiddenAs))
      yield `${where} is homework or the teacher's, but is on a slide.`;
    else if (isShown && type === "markdown") yield `${where} is prose that is neither skipped nor projected.`;
    if (type === "code" && /\bquiz\(/.test(source) && mark !== "slide")
      yield `${where} is a quiz, but no slide.`;
  }
}
