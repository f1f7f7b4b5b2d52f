/** Makes a student's copy of a lesson ready to be answered and handed in. */
import { isIn, isPrivate } from "./editions";
import type { Cell, Notebook } from "./notebook";
import { findHomework, idsOf, lastShown } from "./exercises";
import { addMarks, IDENTITY, identityText, writtenText } from "./marks";

function textCell(id: string, text: string, source: string): Cell {
  const cell: Cell = { cell_type: "raw", id, source, metadata: { tags: ["exercise"], deletable: false } };
  addMarks(cell, { text });
  return cell;
}

/** `copy` has the cells of the lesson's student edition, in order. It is changed in place. */
export function handOut(lesson: Notebook, copy: Notebook): void {
  const exercises = findHomework(lesson);
  if (exercises.length === 0) return;
  const ids = idsOf(lesson);
  const shown = lesson.cells.filter((cell) => isIn("student", cell));
  const copies = new Map(shown.map((cell, index) => [cell, copy.cells[index]]));
  const insert = (cell: Cell, beside: Cell, offset: 0 | 1) =>
    copy.cells.splice(copy.cells.indexOf(copies.get(beside)!) + offset, 0, cell);

  insert(textCell(IDENTITY, IDENTITY, identityText({ name: "", number: "" })), exercises[0].cells[0], 0);
  const answers = new Set<Cell>();
  for (const [index, exercise] of exercises.entries()) {
    const { id, name, answer, checks, isWritten } = exercise;
    if (isWritten)
      insert(textCell(`written-${index + 1}`, id, writtenText(name, "")), lastShown(exercise), 1);
    if (!answer) continue;
    const own = Object.assign(copies.get(answer)!, { id: ids.get(answer) });
    own.metadata.deletable = false;
    addMarks(own, { answer: own.id, base: own.source });
    answers.add(own);
    for (const check of checks.filter((cell) => !isPrivate(cell))) {
      addMarks(Object.assign(copies.get(check)!, { outputs: [], execution_count: null }), {
        answer: own.id,
        isCheck: true,
      });
    }
  }

  // Answers are found by their ids, so the other cells give way.
  const taken = new Set([...answers].map(({ id }) => id));
  copy.cells.forEach((cell, index) => {
    if (answers.has(cell)) return;
    for (cell.id ??= `cell-${index + 1}`; taken.has(cell.id);) cell.id += "-2";
    taken.add(cell.id);
  });
  copy.nbformat_minor = Math.max(5, copy.nbformat_minor);
}
