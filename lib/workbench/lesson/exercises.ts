/** A lesson's exercises, as its tags describe them. */
import { createHash } from "node:crypto";
import { isPrivate, roleOf } from "./editions";
import { type Cell, type CodeCell, hasTag, type Notebook } from "./notebook";
import { marksOf } from "./marks";

export interface Exercise {
  /** Such as 练习 2. */
  name: string;
  /** The id of its first cell. */
  id: string;
  /** Those tagged `exercise`: the question, and the answer cell. */
  cells: Cell[];
  /** It holds the starter. */
  answer?: CodeCell;
  solutions: CodeCell[];
  /** Visible and hidden. */
  checks: CodeCell[];
  /** Whether students answer it in words, alone or beside their code. */
  isWritten: boolean;
}

export const NAMES_EXERCISE = /^\s*(?:\*\*|#+ *)练习/;
const NUMBER = /^\s*(?:\*\*|#+ *)练习\s*(\d+(?:[.-]\d+)*[a-z]?|[一二三四五六七八九十]+)/;

export function isCheck(cell: Cell): boolean {
  return cell.cell_type === "code" && hasTag(cell, "check");
}

/** Each cell's id. A notebook from before nbformat 4.5 has none, so its cells go by their text. */
export function idsOf({ cells }: Notebook): Map<Cell, string> {
  const ids = new Map<Cell, string>();
  const taken = new Set<string>();
  // Students' ids tell nothing of the cells that they do not get.
  for (const cell of [...cells.filter((one) => !isPrivate(one)), ...cells.filter(isPrivate)]) {
    const digest = createHash("sha256").update(cell.source).digest("hex").slice(0, 8);
    const wanted = cell.id ?? (hasTag(cell, "parameters") ? "parameters" : digest);
    let id = wanted;
    for (let n = 2; taken.has(id); n++) id = `${wanted}-${n}`;
    taken.add(id);
    ids.set(cell, id);
  }
  return ids;
}

function nameAll(exercises: Exercise[]): void {
  const names = new Set<string>();
  exercises.forEach((exercise, index) => {
    const [first] = exercise.cells;
    const number = NUMBER.exec(first.source)?.[1];
    // A further answer cell under one question is a part of that question.
    const isPart =
      first.cell_type === "code" &&
      exercises.slice(0, index).some(({ cells }) => NUMBER.test(cells[0].source));
    const wanted = isPart ? exercises[index - 1].name.replace(/（\d+）$/, "") : `练习 ${number ?? index + 1}`;
    exercise.name = wanted;
    for (let n = 2; names.has(exercise.name); n++) exercise.name = `${wanted}（${n}）`;
    names.add(exercise.name);
  });
}

/** An exercise is a question, an answer cell or both, with the solutions and checks below it. */
export function findExercises(notebook: Notebook): Exercise[] {
  const ids = idsOf(notebook);
  const exercises: Exercise[] = [];
  notebook.cells.forEach((cell, index) => {
    const last = exercises.at(-1);
    if (isCheck(cell)) exercises.findLast(({ answer }) => answer)?.checks.push(cell as CodeCell);
    else if (cell.cell_type === "code" && roleOf(cell) === "solution") last?.solutions.push(cell);
    else if (roleOf(cell) === "exercise") {
      const isOpen = last !== undefined && last.solutions.length === 0;
      const continues =
        cell.cell_type === "code"
          ? isOpen && !last.answer
          : isOpen &&
            last.cells.includes(notebook.cells[index - 1]) &&
            !last.answer &&
            !NAMES_EXERCISE.test(cell.source);
      if (!continues)
        exercises.push({
          name: "",
          id: ids.get(cell)!,
          cells: [],
          solutions: [],
          checks: [],
          isWritten: false,
        });
      const exercise = exercises.at(-1)!;
      exercise.cells.push(cell);
      if (cell.cell_type === "code") exercise.answer = cell;
    }
  });
  for (const exercise of exercises) {
    exercise.isWritten = !exercise.answer || exercise.cells.some((cell) => hasTag(cell, "written"));
  }
  nameAll(exercises);
  return exercises;
}

/** Whether a notebook is one that was handed out, and may hold a student's answers. */
export function isStudentsOwn({ cells }: Notebook): boolean {
  return cells.some(({ metadata }) => marksOf(metadata).answer ?? marksOf(metadata).text);
}

/** The exercises that students hand in: all of them, once one has a check or is tagged `written`. */
export function findHomework(notebook: Notebook): Exercise[] {
  const exercises = isStudentsOwn(notebook) ? [] : findExercises(notebook);
  const isSet = ({ checks, cells }: Exercise) =>
    checks.length > 0 || cells.some((cell) => hasTag(cell, "written"));
  return exercises.some(isSet) ? exercises : [];
}

/** The cell below which an exercise's written answer goes. */
export function lastShown({ cells, checks }: Exercise): Cell {
  return checks.findLast((cell) => !isPrivate(cell)) ?? cells[cells.length - 1];
}
