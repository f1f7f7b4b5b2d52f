/** The rules of docs/lessons.md for our own lessons, as far as they can be checked without running one. */
import { sum } from "../../lib/core/statistics";
import { namesIn, namesSetBy } from "../../lib/workbench/cell/code";
import type { Exercise } from "../../lib/workbench/lesson/exercises";
import type { Lesson } from "../../lib/workbench/lesson/lesson";

/** The two answers that a solution cell stores for the tests. */
export function samplesOf({ solutions }: Exercise): { wrong: string; hardCoded: string } {
  return Object(solutions[0]?.stored.metadata.evalbook);
}

export function* homeworkProblems(lesson: Lesson): Iterable<string> {
  const exercises = lesson.homework;
  const checked = exercises.filter(({ checks }) => checks.length > 0);
  if (checked.length < 2) yield "It has fewer than two exercises with checks.";
  if (!exercises.some(({ writtenBelow }) => writtenBelow)) yield "No exercise asks for a written answer.";
  for (const exercise of checked) {
    const { name, answer, solutions, checks } = exercise;
    if (!checks.some((check) => check.hiddenAs) || checks.every((check) => check.hiddenAs))
      yield `${name} needs a visible and a hidden check.`;
    const { wrong, hardCoded } = samplesOf(exercise);
    if (!wrong || !hardCoded) yield `The solution of ${name} does not store a wrong and a hard-coded answer.`;
    const own = [answer!, ...solutions, ...checks];
    const variablesOf = (source: string) => namesSetBy(source.replace(/^import [^;]*;/gm, "")).declared;
    const given = variablesOf(answer!.source);
    const foreign = lesson.cells.flatMap((cell) =>
      cell.type === "code" && !own.includes(cell) ? variablesOf(cell.source) : [],
    );
    for (const used of new Set(
      [answer!, solutions[0], ...checks].flatMap((cell) => [...namesIn(cell?.source ?? "").free]),
    )) {
      if (foreign.includes(used) && !given.includes(used))
        yield `${name} uses ${used} from outside the exercise.`;
    }
  }
  const quizzes = lesson.cells.filter((cell) => cell.type === "code" && /\bquiz\(/.test(cell.source));
  if (quizzes.length < 2 || quizzes.length > 4) yield `It has ${quizzes.length} quizzes, not two to four.`;
  if (!quizzes.every((cell) => cell.tags.has("figure")))
    yield "A quiz is not tagged figure, so its answer shows.";
}

/** Each item of the list under 评分标准 is worth the first "N 分" in it. */
export function* rubricProblems({ homework }: Lesson): Iterable<string> {
  for (const { name, cells, handPoints, rubric } of homework) {
    if (handPoints === undefined) continue;
    if (cells.every(({ points }) => points.length === 0)) yield `${name} has no tag points:N.`;
    const [, list = ""] = rubric
      .map(({ source }) => source)
      .join("\n")
      .split("**评分标准**");
    const items = list.matchAll(/^(?:[-*|]|\d+\.) .*?(\d+(?:\.\d+)?) 分(?![钟之])/gm);
    const total = sum(Array.from(items, ([, worth]) => Number(worth)));
    if (total !== handPoints) yield `${name} is worth ${handPoints}, but its 评分标准 adds up to ${total}.`;
  }
}
