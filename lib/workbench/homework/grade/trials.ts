/** Which cells run to mark an answer. A student's code is only ever text here. */
import ts from "typescript";
import type { Step, Trial } from "./worker/protocol";
import { namesIn, namesSetBy, nodesIn } from "../../cell/code";
import type { Exercise } from "../../lesson/exercises";
import type { LessonCell } from "../../lesson/lesson";

/** For a cell of the lesson itself. */
const LESSON_SECONDS = 120;

/** What an earlier exercise contributes: the student's code if it can be run, and whether the solution follows. */
export interface Earlier {
  source?: string;
  needsSolution: boolean;
}

/** A trial, and the places among its steps of the answer and of each check. */
export interface Planned {
  trial: Trial;
  answerAt: number;
  checksAt: number[];
}

interface Facts {
  /** What of it runs in a browser. */
  source: string;
  imports: string;
  imported: string[];
  /** The other variables that it declares or assigns. */
  sets: string[];
  uses: Set<string>;
}

function factsOf(source: string): Facts {
  const imports = nodesIn(source)
    .filter(ts.isImportDeclaration)
    .map((node) => node.getText())
    .join("\n");
  const imported = namesSetBy(imports).declared;
  const { declared, assigned } = namesSetBy(source);
  const sets = [...declared, ...assigned].filter((name) => !imported.includes(name));
  return { source, imports, imported, sets, uses: namesIn(source).free };
}

export class Trials {
  private readonly facts: Map<LessonCell, Facts>;

  /** `cells` has each code cell of the lesson, with its code as a handout runs it. */
  constructor(
    cells: Map<LessonCell, string>,
    private readonly exercises: Exercise[],
    private readonly seconds: number,
  ) {
    this.facts = new Map([...cells].map(([cell, source]) => [cell, factsOf(source)]));
  }

  /** The answers, and then the lesson's imports alone. It is cut short if it needs more. */
  quick(exercise: Exercise, answer: Step[]): Planned {
    const skipped: string[] = [];
    const planned = this.plan(exercise, answer, (cell) => {
      skipped.push(...this.facts.get(cell)!.sets);
      return this.importsOf(cell);
    });
    planned.trial.skipped = [...new Set(skipped)];
    return planned;
  }

  /** The answer after all the cells above it. */
  whole(exercise: Exercise, answer: Step[], earlier: Map<Exercise, Earlier>): Planned {
    return this.plan(exercise, answer, (cell) => {
      const { source, sets } = this.facts.get(cell)!;
      const owner = this.exercises.find((one) => one.answer === cell || one.solutions.includes(cell));
      const given = owner && earlier.get(owner);
      if (cell.role === "check") {
        const isNeeded = exercise.checks.some((check) =>
          sets.some((name) => this.facts.get(check)!.uses.has(name)),
        );
        return [...this.importsOf(cell), ...(isNeeded ? [this.checkerStep(source)] : [])];
      }
      if (cell === owner?.answer && given?.source !== undefined) {
        return [...this.importsOf(cell), this.answerStep(owner, given.source)];
      }
      if (cell.role === "solution" && given && !given.needsSolution) return this.importsOf(cell);
      return [
        cell.role === "teacher"
          ? { ...this.checkerStep(source), seconds: LESSON_SECONDS }
          : this.lessonStep(cell),
      ];
    });
  }

  /** The checks get from an answer only what its starter or solution sets. */
  answerStep({ answer, solutions }: Exercise, source: string): Step {
    const names = [answer!, ...solutions].flatMap((cell) => this.facts.get(cell)!.sets);
    return { by: "student", source, shares: [...new Set(names)], seconds: this.seconds };
  }

  private plan(exercise: Exercise, answer: Step[], stepsFor: (cell: LessonCell) => Step[]): Planned {
    const steps: Step[] = [];
    const checksAt: number[] = [];
    let answerAt = -1;
    for (const [cell, { source }] of this.facts) {
      if (cell === exercise.answer) {
        steps.push(...this.importsOf(cell));
        answerAt = steps.push(...answer) - 1;
      } else if (exercise.solutions.includes(cell)) steps.push(...this.importsOf(cell));
      else if (exercise.checks.includes(cell)) checksAt.push(steps.push(this.checkerStep(source)) - 1);
      else steps.push(...stepsFor(cell));
      if (cell === (exercise.checks.at(-1) ?? exercise.answer)) break;
    }
    return { trial: { steps, skipped: [] }, answerAt, checksAt };
  }

  private importsOf(cell: LessonCell): Step[] {
    const { imports: source, imported: shares } = this.facts.get(cell)!;
    if (!source) return [];
    return [
      cell.hiddenAs ? this.checkerStep(source) : { by: "lesson", source, shares, seconds: LESSON_SECONDS },
    ];
  }

  private lessonStep(cell: LessonCell): Step {
    const { source, imported, sets } = this.facts.get(cell)!;
    return { by: "lesson", source, shares: [...imported, ...sets], seconds: LESSON_SECONDS };
  }

  private checkerStep(source: string): Step {
    return { by: "checker", source, shares: [], seconds: this.seconds };
  }
}
