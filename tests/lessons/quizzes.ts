/** Whether a student who knows nothing could pass the quizzes by their form. */
import { distance } from "fastest-levenshtein";
import { mean, range, sum } from "../../lib/core/statistics";
import type { Lesson } from "../../lib/workbench/lesson/lesson";
import type { Cell, Notebook } from "../../lib/workbench/lesson/notebook";
import { outputText } from "./text";

export interface QuizForm {
  question: string;
  options: string[];
  answer: number;
}

/** A quiz as its stored output shows it. */
function quizIn(cell: Cell): QuizForm[] {
  const page = cell.cell_type === "code" ? JSON.stringify(cell.outputs) : "";
  const verdicts = Array.from(page.matchAll(/evalbook-option evalbook-(\w+)/g), ([, verdict]) => verdict);
  if (verdicts.length === 0) return [];
  const [question, ...options] = outputText(cell).split(/\n[A-H]\. /);
  return [{ question, options, answer: verdicts.indexOf("right") }];
}

export const quizzesOf = ({ cells }: Notebook) => cells.flatMap(quizIn);

export function* quizProblems({ cells }: Lesson): Iterable<string> {
  for (const { stored, where } of cells) {
    if (quizIn(stored).some(({ options }) => options.length !== 4))
      yield `${where} is not one quiz of four options.`;
  }
}

const HEDGE = /不一定|未必|可能|也许|或许|取决于|多半|往往|通常|一般|说不准|还不知道|还不能|无法/;
const ABSOLUTE = /(?<!不)一定|必然|肯定|总是|永远|完全|绝不|任何|只要|只能|必须/;

type Tactic = (option: string, index: number, all: string[]) => boolean;

const byLength = (rank: number): Tactic => {
  return (option, _, all) => option.length === all.map((one) => one.length).sort((a, b) => b - a)[rank];
};

/** Which options each tactic likes. The student draws lots among them. */
const TACTICS: [string, Tactic][] = [
  ...range(4).map((key): [string, Tactic] => ["ABCD"[key], (_, index) => index === key]),
  ["the longest option", byLength(0)],
  ["the second longest option", byLength(1)],
  ["the second shortest option", byLength(2)],
  ["the shortest option", byLength(3)],
  ["a hedged option", (option) => HEDGE.test(option)],
  ["an absolute option", (option) => ABSOLUTE.test(option)],
];

/** How far from chance a tactic may come, in standard deviations. */
const LIMIT = 3;

export function patternsIn(quizzes: QuizForm[]): string[] {
  const problems: string[] = [];
  for (const [name, likes] of TACTICS) {
    const tries = quizzes.flatMap(({ options, answer }) => {
      const liked = options.map(likes);
      const count = liked.filter(Boolean).length;
      const chance = 1 / options.length;
      const variance = chance / count - chance ** 2;
      return count > 0 && count < options.length
        ? { won: Number(liked[answer]) / count, chance, variance }
        : [];
    });
    const [won, expected, variance] = (["won", "chance", "variance"] as const).map((key) =>
      sum(tries.map((one) => one[key])),
    );
    // A tactic that always loses is as good a clue: it rules an option out.
    if (Math.abs(won - expected) > LIMIT * Math.sqrt(variance))
      problems.push(`Choosing ${name} is right ${Math.round(won)} times of ${tries.length}.`);
  }
  for (const [i, { question }] of quizzes.entries()) {
    for (const { question: earlier } of quizzes.slice(0, i)) {
      if (distance(question, earlier) < 0.3 * mean([question.length, earlier.length]))
        problems.push(`One question is asked twice: ${earlier} ${question}`);
    }
  }
  return problems;
}
