/** A lesson's exercises, as its cells' roles describe them. */
import type { LessonCell } from "./cells";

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
}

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
  cells.forEach((cell, index) => {
    const isCode = cell.type === "code";
    if (isCode && cell.role === "check") exercises.findLast(({ answer }) => answer)?.checks.push(cell);
    if (isCode && cell.role === "solution") exercises.at(-1)?.solutions.push(cell);
    if (cell.role !== "exercise") return;
    if (!continues(exercises.at(-1), cell, cells[index - 1])) {
      exercises.push({ name: "", id: cell.id, cells: [], solutions: [], checks: [] });
    }
    const exercise = exercises[exercises.length - 1];
    exercise.cells.push(cell);
    if (isCode) exercise.answer = cell;
  });
  for (const exercise of exercises) {
    const { answer, cells: own, checks } = exercise;
    if (answer && !own.some(({ tags }) => tags.has("written"))) continue;
    exercise.writtenBelow = checks.findLast(({ hiddenAs }) => !hiddenAs) ?? own.at(-1);
  }
  nameAll(exercises);
  return exercises;
}
