/** What each exercise asks of an answer. */
import { namesIn, namesSetBy } from "../../../cell/code";
import type { Exercise } from "../../../lesson/exercises";
import type { Lesson } from "../../../lesson/lesson";
import type { Task } from "../../../lesson/work";

/** The names that a starter or its solution sets, and that a check or a cell of the lesson below then uses. */
export function askedBy({ answer, solutions }: Exercise, { cells }: Lesson): string[] {
  if (!answer) return [];
  const set = [answer, ...solutions].flatMap(({ source }) => {
    const { declared, assigned } = namesSetBy(source, { withImports: false });
    return [...declared, ...assigned];
  });
  const used = cells
    .slice(cells.indexOf(answer))
    .filter(({ type, role }) => type === "code" && role !== "exercise" && role !== "solution")
    .flatMap(({ source }) => [...namesIn(source).free]);
  return [...new Set(set)].filter((name) => used.includes(name));
}

const known = new WeakMap<Lesson, Map<Exercise, Task>>();

/** The exercises that have an answer cell, with their hidden checks too. */
export function tasksOf(lesson: Lesson): Map<Exercise, Task> {
  const taskOf = (exercise: Exercise): Task => ({
    answer: exercise.answer!.id,
    checks: exercise.checks.map(({ id }) => id),
    asks: askedBy(exercise, lesson),
  });
  const withAnswers = lesson.homework.filter(({ answer }) => answer);
  if (!known.has(lesson)) known.set(lesson, new Map(withAnswers.map((one) => [one, taskOf(one)])));
  return known.get(lesson)!;
}
