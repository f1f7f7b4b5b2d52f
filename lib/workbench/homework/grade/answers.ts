/** Finds a student's answers in the notebook that they handed in. */
import { tasksOf } from "../../handout/export/live/tasks";
import type { Exercise } from "../../lesson/exercises";
import type { Lesson } from "../../lesson/lesson";
import { answersIn, isUntouched, marksOf, parseWritten, textIn } from "../../lesson/marks";
import type { Notebook } from "../../lesson/notebook";
import { rolesOf } from "../../lesson/roles";
import { answerIn, declaresAsked, type Task, type WorkCell } from "../../lesson/work";

const LONGEST_CELL = 100_000;

export interface Answers {
  /** False if it is not this lesson's homework, or cannot be read. */
  isMarkable: boolean;
  /** For the instructor's table, and so in Chinese. */
  notes: string[];
  /** The code of each exercise that was answered. */
  answers: Map<Exercise, string>;
  written: Map<Exercise, string>;
  /** All the code that the student wrote or changed. */
  work: WorkCell[];
}

export const noAnswers = (...notes: string[]): Answers => ({
  isMarkable: false,
  notes,
  answers: new Map(),
  written: new Map(),
  work: [],
});

/** An exported notebook numbers the lesson's cells, all but the answers. */
const NUMBERED = /^cell-(\d+)/;

/** The code that a student wrote or changed, and the ids of the lesson's cells that are still there. */
function workIn(notebook: Notebook, lesson: Lesson): { work: WorkCell[]; present: Set<string> } {
  const isTeachers = answersIn(notebook).length === 0;
  const given = lesson.cellsOf("teacher").filter(({ hiddenAs }) => !hiddenAs);
  const code = given.filter(({ type }) => type === "code");
  const present = new Set<string>();
  let at = code[0]?.id;
  const work = notebook.cells.flatMap(({ cell_type, id = "", metadata, source }): WorkCell[] => {
    // The teacher's edition has solutions, which no student wrote.
    if (cell_type !== "code" || (isTeachers && rolesOf(metadata).hiddenAs)) return [];
    const { answer, isCheck, base } = marksOf(metadata);
    // An answer that was cut and pasted has a new id, but keeps its marks.
    const starter = code.find((one) => one.role === "exercise" && [id, !isCheck && answer].includes(one.id));
    const others = code.filter(({ role }) => role !== "exercise");
    const number = base === undefined ? NUMBERED.exec(id)?.[1] : undefined;
    // A student's copy of one of the lesson's cells is a cell of their own.
    const isRenamed = number !== undefined || base !== undefined || !notebook.cells.some((cell) => cell.id);
    const original =
      starter ??
      (number ? undefined : others.find((one) => one.id === id)) ??
      others.find((one) => !present.has(one.id) && one.source === (base ?? source) && isRenamed) ??
      others.find((one) => one === given[Number(number) - 1]);
    at = original?.id ?? at;
    if (original) present.add(original.id);
    if (isUntouched(source, base) || isUntouched(source, original?.source)) return [];
    const isLessons =
      original ?? number ?? base ?? (isCheck || rolesOf(metadata).tags.has("parameters") || undefined);
    return [{ kind: starter ? "answer" : isLessons === undefined ? "added" : "edited", at, source }];
  });
  return { work, present };
}

/** What the instructor should look at, where it is not plain which cell is the answer. */
function doubtAbout(answer: WorkCell | undefined, work: WorkCell[], task: Task): string | undefined {
  const parts = new Set(
    work.flatMap(({ kind, at, source }) => (kind === "answer" && at === task.answer ? source : [])),
  );
  const added = work.filter((cell) => cell.kind === "added" && cell !== answer);
  if (parts.size > 1) return `答题格被复制或拆成了 ${parts.size} 格，已按从上到下的顺序批改，请复核`;
  if (answer?.kind === "added" && parts.size > 0)
    return "答题格和下面新加的一格里都写了这一题，批改的是新加的一格，请复核";
  if (answer?.kind === "added") return "批改的是答题格下面新加的一格";
  if (
    added.some((cell) => declaresAsked(cell, task) && (!answer || work.indexOf(cell) > work.indexOf(answer)))
  )
    return "新加的一格里也写了这一题，那一格没有批改，请复核";
  if (!answer && added.some(({ at }) => at === task.answer)) return "答题格下面有新加的代码，请复核";
  return undefined;
}

export function readAnswers(notebook: Notebook, lesson: Lesson): Answers {
  const found = noAnswers();
  const { notes } = found;
  const { work, present } = workIn(notebook, lesson);
  const fits = ({ source }: WorkCell) => source.length <= LONGEST_CELL;
  found.work = work.filter(fits);
  found.isMarkable = lesson.homework.some(({ answer }) => answer && present.has(answer.id));
  for (const exercise of lesson.homework) {
    const { name, id, writtenBelow } = exercise;
    const text = textIn(notebook, id);
    found.isMarkable ||= text !== "";
    if (writtenBelow && parseWritten(text)) found.written.set(exercise, parseWritten(text));
    else if (writtenBelow) notes.push(`${name}：没有文字回答`);
    const task = tasksOf(lesson).get(exercise);
    if (!task) continue;

    const answer = answerIn(found.work, task);
    if (answer) found.answers.set(exercise, answer.source);
    else if (answerIn(work, task)) notes.push(`${name}：答案超过 ${LONGEST_CELL} 个字符，没有运行`);
    else notes.push(`${name}：${present.has(task.answer) ? "未作答" : "找不到答题格"}`);
    const doubt = doubtAbout(answer, found.work, task);
    if (doubt) notes.push(`${name}：${doubt}`);
  }
  return found;
}
