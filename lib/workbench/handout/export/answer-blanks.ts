/** A lesson's homework in the student's handout. As it stands here it suits paper; a live page's script takes it over. */
import { isPrivate } from "../../lesson/editions";
import { escapeHtml } from "../render/tree";
import type { ExerciseEntry } from "../manifest";
import type { Cell, Notebook } from "../../lesson/notebook";
import { type Exercise, findHomework, idsOf, lastShown } from "../../lesson/exercises";

const IDENTITY_HTML =
  '<div class="homework"><p class="identity"><label>姓名<span></span></label><label>学号<span></span></label></p></div>';

/** A cell's HTML, with the room for a written answer below it if that goes there. */
export function withRoomToAnswer(exercises: Exercise[], cell: Cell, html: string): string {
  const written = exercises.find((exercise) => exercise.isWritten && lastShown(exercise) === cell);
  const room = written && `<label class="essay">${escapeHtml(written.name)} 的文字回答<span></span></label>`;
  return html + (room ?? "");
}

export function identityHtmlAbove(exercises: Exercise[], cell: Cell): string {
  return exercises[0]?.cells[0] === cell ? IDENTITY_HTML : "";
}

/** The homework as a live page's manifest holds it. */
export function exerciseEntries(notebook: Notebook): ExerciseEntry[] {
  const ids = idsOf(notebook);
  return findHomework(notebook).map(({ name, id, answer, checks, isWritten }) => ({
    name,
    id,
    answer: answer && ids.get(answer),
    checks: checks.filter((cell) => !isPrivate(cell)).map((cell) => ids.get(cell)!),
    isWritten,
  }));
}
