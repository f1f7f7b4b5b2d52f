import { createHash } from "node:crypto";
import { withoutComments } from "../../../lesson/hidden-text";
import type { Edition, Lesson, LessonCell } from "../../../lesson/lesson";
import type { Signs } from "../../likeness";

/** Short, since a browser keeps these with each student's work. */
const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 4);

const textOf = ({ type, source }: LessonCell) => (type === "markdown" ? withoutComments(source) : source);

/** What a page knows its lesson by, from the cells of its edition alone. */
export function signsOf(lesson: Lesson, edition: Edition): Signs {
  const shown = lesson.cellsOf(edition);
  const cells = shown.filter((cell) => cell !== lesson.opening);
  const questions = lesson.exercises.map(({ cells }) => cells[0]).filter((cell) => shown.includes(cell));
  const digests = (texts: string[]) => [...new Set(texts.map(digest))];
  return {
    title: digest(/^# +(.*)/m.exec(lesson.opening ? textOf(lesson.opening) : "")?.[1].trim() ?? ""),
    ids: digests(cells.map(({ id }) => id)),
    texts: digests(cells.map(textOf)),
    questions: digests(questions.map(textOf)),
  };
}
