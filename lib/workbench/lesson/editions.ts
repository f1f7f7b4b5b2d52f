/** A lesson as the notebook of one edition. The student's is ready to be answered and handed in. */
import { COPY_MARK } from "../system/student-folders";
import { choiceIn } from "./course-mark";
import { withoutComments } from "./hidden-text";
import type { Edition, Lesson, LessonCell } from "./lesson";
import { addMarks, IDENTITY, identityText, marksOf, writtenText } from "./marks";
import type { Cell, Notebook } from "./notebook";

const NOTEBOOK_METADATA = ["kernelspec", "language_info", "title", "authors"];
const CELL_METADATA = "tags jupyter collapsed scrolled editable deletable slideshow raw_mimetype".split(" ");

export interface CopyOptions {
  /** Gives a cell's text from the one that the edition has. */
  rewrite?(source: string, cell: LessonCell): string;
  /** Gives every cell the lesson's id. Otherwise a student's cells are numbered, but for the answers. */
  keepIds?: boolean;
  /** For the final project: the name of the term whose tables go with the copy. */
  term?: string;
}

function pick<T>(record: Record<string, T>, keep: (key: string) => boolean): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keep(key)));
}

/** Removes what could tell of the cells that are gone: extensions' notes, unused attachments, gaps in numbering. */
function removeTraces(notebook: Notebook): void {
  notebook.metadata = pick(notebook.metadata, (key) => NOTEBOOK_METADATA.includes(key));
  let count = 0;
  notebook.cells.forEach((cell, index) => {
    cell.metadata = pick(cell.metadata, (key) => CELL_METADATA.includes(key));
    if (cell.id !== undefined) cell.id = `cell-${index + 1}`;
    if (cell.cell_type === "code") {
      cell.execution_count &&= ++count;
      for (const output of cell.outputs) {
        if (output.output_type === "execute_result") output.execution_count = cell.execution_count;
      }
    } else if (cell.attachments) {
      const isShown = (name: string): boolean =>
        [name, encodeURI(name), name.replaceAll("%20", " ")].some((form) =>
          cell.source.includes(`attachment:${form}`),
        );
      cell.attachments = pick(cell.attachments, isShown);
    }
  });
}

function textCell(id: string, text: string, source: string): Cell {
  const cell: Cell = { cell_type: "raw", id, source, metadata: { tags: ["exercise"], deletable: false } };
  addMarks(cell, { text });
  return cell;
}

/** Adds the cells for 姓名, 学号 and written answers, and marks the answer cells and their checks. */
function makeRoomToAnswer(
  { homework, course }: Lesson,
  copy: Notebook,
  copies: Map<LessonCell, Cell>,
  term?: string,
): void {
  const insert = (cell: Cell, beside: LessonCell, offset: 0 | 1) =>
    copy.cells.splice(copy.cells.indexOf(copies.get(beside)!) + offset, 0, cell);

  insert(textCell(IDENTITY, IDENTITY, identityText({ name: "", number: "" })), homework[0].cells[0], 0);
  const answers = new Set<Cell>();
  for (const [index, { id, name, answer, checks, writtenBelow, handPoints }] of homework.entries()) {
    if (writtenBelow)
      insert(textCell(`written-${index + 1}`, id, writtenText(name, "", handPoints)), writtenBelow, 1);
    if (!answer) continue;
    const own = Object.assign(copies.get(answer)!, { id: answer.id });
    own.metadata.deletable = false;
    addMarks(own, { answer: answer.id, base: own.source, ...(term && { term }) });
    answers.add(own);
    for (const check of checks.flatMap((cell) => copies.get(cell) ?? [])) {
      addMarks(Object.assign(check, { outputs: [], execution_count: null }), {
        answer: answer.id,
        isCheck: true,
      });
    }
  }

  for (const cell of course ? copy.cells : []) {
    if (answers.has(cell) || marksOf(cell.metadata).text) addMarks(cell, { course: choiceIn(course) });
  }

  // Answers are found by their ids, so the other cells give way.
  const taken = new Set([...answers].map(({ id }) => id));
  copy.cells.forEach((cell, index) => {
    if (answers.has(cell)) return;
    for (cell.id ??= `cell-${index + 1}`; taken.has(cell.id);) cell.id += "-2";
    taken.add(cell.id);
  });
}

/** The same lesson always gives the same notebook. */
export function notebookFor(
  lesson: Lesson,
  edition: Edition,
  { rewrite, keepIds, term }: CopyOptions = {},
): Notebook {
  const isStudents = edition === "student";
  const copies = new Map(
    (isStudents ? lesson.cellsOf(edition) : lesson.cells).map((cell): [LessonCell, Cell] => {
      const source = isStudents && cell.type === "markdown" ? withoutComments(cell.source) : cell.source;
      return [cell, { ...structuredClone(cell.stored), source: rewrite?.(source, cell) ?? source }];
    }),
  );
  const copy = {
    ...lesson.notebook,
    metadata: structuredClone(lesson.notebook.metadata),
    cells: [...copies.values()],
  };
  if (isStudents) removeTraces(copy);
  if (keepIds) for (const [{ id }, cell] of copies) cell.id = id;
  const hasHomework = lesson.homeworkOf(edition).length > 0;
  if (hasHomework) makeRoomToAnswer(lesson, copy, copies, term);
  if (hasHomework || keepIds) copy.nbformat_minor = Math.max(5, copy.nbformat_minor);
  copy.metadata[COPY_MARK] = edition;
  return copy;
}
