/** A lesson's exercises, as its cells' roles describe them. */
import type { LessonCell } from "./lesson-cell";

export interface Exercise {
  /** Such as 练习 2. */
  name: string;
  /** The id of its first cell. */
  id: string;
  /** Those tagged `exercise`: the question, and the answer cell. */
  cells: LessonCell[];
  /** It holds the starter. */
  answer?: LessonCell;
  solutions: LessonCell[];
  /** Visible and hidden. */
  checks: LessonCell[];
  /** If students answer it in words, alone or beside their code: the cell below which those go. */
  writtenBelow?: LessonCell;
  /** What the part that a person marks is worth: the words, or code with no check. Unset if there is no such part. */
  handPoints?: number;
  /** The Markdown below it that students do not get: the model answer, and the teacher's notes. */
  rubric: LessonCell[];
}

/** As a check is. */
const UNTAGGED_POINTS = 1;
const POINTS = /^(\d{1,3}(?:\.\d\d?)?)分?$/;

export const NAMES_EXERCISE = /^\s*(?:\*\*|#+ *)练习/;
const NUMBER = /^\s*(?:\*\*|#+ *)练习\s*(\d+(?:[.-]\d+)*[a-z]?|[一二三四五六七八九十]+)/;

function nameAll(exercises: Exercise[]): void {
  const names = new Set<string>();
  exercises.forEach((exercise, index) => {
    const [first] = exercise.cells;
    const number = NUMBER.exec(first.source)?.[1];
    // A further answer cell under one question is a part of that question.
    const isPart =
      first.type === "code" && exercises.slice(0, index).some(({ cells }) => NUMBER.test(cells[0].source));
    const wanted = isPart ? exercises[index - 1].name.replace(/（\d+）$/, "") : `练习 ${number ?? index + 1}`;
    exercise.name = wanted;
    for (let n = 2; names.has(exercise.name); n++) exercise.name = `${wanted}（${n}）`;
    names.add(exercise.name);
  });
}

/** Whether a cell tagged `exercise` belongs to the exercise above it: as its answer cell, or as more of its question. */
function continues(last: Exercise | undefined, cell: LessonCell, above: LessonCell): boolean {
  if (!last || last.answer || last.solutions.length > 0) return false;
  return cell.type === "code" || (last.cells.includes(above) && !NAMES_EXERCISE.test(cell.source));
}

/** An exercise is a question, an answer cell or both, with the solutions and checks below it. */
export function findExercises(cells: LessonCell[]): Exercise[] {
  const exercises: Exercise[] = [];
  let isInExercise = false;
  cells.forEach((cell, index) => {
    const isCode = cell.type === "code";
    // Notes below the lesson's next heading are about something else.
    if (cell.role === "exercise") isInExercise = true;
    else if (!cell.role && !isCode && /^#+ /m.test(cell.source)) isInExercise = false;
    if (isInExercise && cell.hiddenAs && !isCode) exercises.at(-1)!.rubric.push(cell);
    if (isCode && cell.role === "check") exercises.findLast(({ answer }) => answer)?.checks.push(cell);
    if (isCode && cell.role === "solution") exercises.at(-1)?.solutions.push(cell);
    if (cell.role !== "exercise") return;
    if (!continues(exercises.at(-1), cell, cells[index - 1])) {
      exercises.push({ name: "", id: cell.id, cells: [], solutions: [], checks: [], rubric: [] });
    }
    const exercise = exercises[exercises.length - 1];
    exercise.cells.push(cell);
    if (isCode) exercise.answer = cell;
  });
  for (const exercise of exercises) {
    const { answer, cells: own, checks } = exercise;
    const isWritten = !answer || own.some(({ tags }) => tags.has("written"));
    if (isWritten) exercise.writtenBelow = checks.findLast(({ hiddenAs }) => !hiddenAs) ?? own.at(-1);
    const [typed = ""] = own.flatMap(({ points }) => points);
    if (isWritten || checks.length === 0)
      exercise.handPoints = Number(POINTS.exec(typed)?.[1] ?? UNTAGGED_POINTS);
  }
  nameAll(exercises);
  return exercises;
}

/** What is wrong with a cell's tag `points:N`, if anything is. */
export function pointsFault(cell: LessonCell, exercises: Exercise[]): string | undefined {
  if (cell.points.length === 0) return undefined;
  const exercise = exercises.find(({ cells }) => cells.includes(cell));
  const bad = cell.points.find((typed) => !POINTS.test(typed));
  const all = new Set(exercise?.cells.flatMap(({ points }) => points));
  const ofChecks = "检查的分值写在 checkAnswer 的 points 里";
  if (bad !== undefined)
    return `标签“points:${bad}”里的分值应当是 0 到 999 之间的数，最多两位小数，例如 points:5 或 points:2.5。`;
  if (!exercise) return `points 标签要加在题目上，也就是带 exercise 标签的单元格上。${ofChecks}。`;
  if (all.size > 1)
    return `${exercise.name} 有几个不同的分值（${[...all].join("、")}），请只留一个 points 标签。`;
  if (exercise.handPoints !== undefined) return undefined;
  return `points 标签是人工批改的分值，${exercise.name} 却只有自动检查。要学生写文字回答，请再加上 written 标签；${ofChecks}。`;
}
