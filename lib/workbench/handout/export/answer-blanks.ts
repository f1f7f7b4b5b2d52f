/** The room for a student's name and written answers. As it stands here it suits paper; a live page takes it over. */
import { html, type Html } from "../../../core/html";
import type { Exercise } from "../../lesson/exercises";
import type { LessonCell } from "../../lesson/lesson";
import { worthText } from "../../lesson/marks";

export function identityAbove(cell: LessonCell, homework: Exercise[]): Html | false {
  const blanks = html`<label>姓名<span></span></label><label>学号<span></span></label>`;
  return (
    homework[0]?.cells[0] === cell && html`<div class="homework"><p class="identity">${blanks}</p></div>`
  );
}

/** The box for a written answer, or the worth of code that has no check. */
export function essayBelow(cell: LessonCell, homework: Exercise[]): Html | undefined {
  const exercise = homework.find(({ writtenBelow, answer }) => (writtenBelow ?? answer) === cell);
  if (exercise?.handPoints === undefined) return undefined;
  const worth = worthText(exercise.handPoints);
  return exercise.writtenBelow
    ? html`<label class="essay">${exercise.name} 的文字回答${worth}<span></span></label>`
    : html`<p>${exercise.name} 由老师批改${worth}。</p>`;
}
