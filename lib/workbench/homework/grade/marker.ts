/** Marks answers against a lesson. What an exercise is worth is found by running its solution. */
import type { Browser } from "playwright-core";
import { type Claim, pointsOf } from "../../../core/host";
import type { Step, StepResult, TrialResult } from "./worker/protocol";
import type { Failure } from "../../cell/report";
import { prepareLive } from "../../handout/export/live/prepare";
import type { Exercise } from "../../lesson/exercises";
import type { Lesson, LessonCell, Warn } from "../../lesson/lesson";
import { Sandbox } from "./sandbox";
import { type Earlier, type Planned, Trials } from "./trials";

export interface Mark {
  points: number;
  /** One for each check cell. */
  checks: StepResult[];
  /** Of the answer cell itself. */
  error?: Failure;
  cut?: TrialResult["cut"];
  /** The first error in a cell of the lesson. */
  lessonError?: Failure;
}

/** The lesson's exercises. Throws if it has nothing to mark. */
export function homeworkOf(lesson: Lesson): Exercise[] {
  const { file, isHandedOut } = lesson;
  const homework = lesson.homeworkOf("student");
  if (isHandedOut) {
    throw new Error(
      `${file} is a student's copy. Name your own lesson, which has the solutions and the hidden checks.`,
    );
  }
  if (homework.length > 0) return homework;
  throw new Error(
    `${file} has nothing to mark. Tag an answer cell "exercise", and a cell of claims below it "check".`,
  );
}

/** A check that loops over the student's result may make more claims than it is worth. */
function pointsFor(claims: Claim[], worth: number): number {
  const [held, failed] = [true, false].map((is) => pointsOf(claims.filter(({ holds }) => holds === is)));
  return Math.max(0, Math.min(held, worth - failed));
}

export class Marker {
  /** For each exercise that has checks, the claims that each of them makes of the solution. */
  readonly expected = new Map<Exercise, Claim[][]>();
  private readonly needsLesson = new Set<Exercise>();
  /** Students' answers are often the same. */
  private readonly results = new Map<string, Promise<TrialResult>>();

  private constructor(
    readonly exercises: Exercise[],
    readonly sandbox: Sandbox,
    private readonly trials: Trials,
  ) {}

  /** Throws unless every solution passes its checks. `seconds` is the limit for one cell. */
  static async open(lesson: Lesson, browser: Browser, seconds: number, warn: Warn): Promise<Marker> {
    const exercises = homeworkOf(lesson);
    const problems: string[] = [];
    const live = await prepareLive(lesson, "teacher", {
      withData: true,
      warn: (one) => problems.push(one),
      tell() {},
    });
    if (!live)
      throw new Error(
        [`${lesson.file} cannot run in a browser, so it cannot be marked.`, ...problems].join("\n"),
      );
    const { manifest, parts } = live;
    const part = (name: string) => parts.get(name)!;
    const sandbox = new Sandbox(browser, {
      library: {
        code: part(manifest.library.code),
        wasm: part(manifest.library.wasm),
        data: part(manifest.library.data),
      },
      modules: manifest.modules && part(manifest.modules),
      files: manifest.files.map(([path, name]) => [path, part(name)]),
    });
    const code = lesson.cells.filter((cell) => cell.type === "code");
    const sources = new Map(code.map((cell, i) => [cell, manifest.cells[i].standIn ?? cell.source]));
    const marker = new Marker(exercises, sandbox, new Trials(sources, exercises, seconds));
    const checked = exercises.filter(({ checks }) => checks.length > 0);
    const faults = await Promise.all(checked.map((exercise) => marker.tryOut(exercise, lesson, warn)));
    const fault = faults.find(Boolean);
    if (fault) throw new Error([fault, ...problems, "Nothing was marked."].join("\n"));
    return marker;
  }

  worthOf(exercise: Exercise): number {
    return pointsOf(this.expected.get(exercise)?.flat() ?? []);
  }

  /** Marks one student's answers. An exercise with no answer, or with no checks, gets no mark. */
  async mark(answers: Map<Exercise, string>): Promise<Map<Exercise, Mark>> {
    const marks = new Map<Exercise, Mark>();
    const earlier = new Map<Exercise, Earlier>();
    for (const exercise of this.exercises.filter(({ answer }) => answer)) {
      const source = answers.get(exercise);
      const mark =
        source === undefined
          ? undefined
          : await this.run(exercise, [this.trials.answerStep(exercise, source)], earlier);
      const isChecked = this.expected.has(exercise);
      if (mark && isChecked) marks.set(exercise, mark);
      // A mistake is paid for once: later exercises build on the solution.
      earlier.set(exercise, {
        source: mark && !mark.cut && !mark.error ? source : undefined,
        needsSolution: isChecked && mark?.points !== this.worthOf(exercise),
      });
    }
    return marks;
  }

  /** Runs an exercise's solution, and gives what is wrong with it. */
  private async tryOut(exercise: Exercise, { file, cells }: Lesson, warn: Warn): Promise<string | undefined> {
    const { name, answer, solutions, checks } = exercise;
    const stepsOf = (some: LessonCell[]) =>
      some.map(({ source }) => this.trials.answerStep(exercise, source));
    const last = cells.indexOf(checks[0]);
    const solution = stepsOf([answer!, ...solutions.filter((cell) => cells.indexOf(cell) < last)]);
    const mark = await this.run(exercise, solution, new Map(), { isSolution: true });
    const explain = (error?: Failure) => (error ? ` (${error.ename}: ${error.evalue})` : "");
    if (mark.cut)
      return `${file}: the solution of ${name} ran out of ${mark.cut === "time" ? "time. Raise --timeout" : "memory"}.`;
    if (mark.error)
      return `${file}: the solution of ${name} fails in a browser${explain(mark.lessonError ?? mark.error)}.`;
    for (const [i, { claims, error }] of mark.checks.entries()) {
      const at = checks[i].where;
      const failed = claims.find(({ holds }) => !holds);
      const advice = solution.length > 1 ? "" : ` Put a cell tagged "solution" above it.`;
      if (error) return `${at}: this check fails in a browser${explain(mark.lessonError ?? error)}.${advice}`;
      if (claims.length === 0)
        return `${at}: this check calls neither claim nor checkAnswer, so it is worth nothing.`;
      if (failed && solution.length > 1) {
        return `${at}: the solution does not pass "${failed.text}". ${failed.otherwise ?? ""}${explain(mark.lessonError)}`;
      }
    }
    this.expected.set(
      exercise,
      mark.checks.map(({ claims }) => claims),
    );
    const starter = solution.length > 1 ? await this.run(exercise, stepsOf([answer!]), new Map()) : undefined;
    if (starter?.points) {
      warn(
        `${file}: any edit of the starter of ${name} earns ${starter.points} of its ${this.worthOf(exercise)} points.`,
      );
    }
    return undefined;
  }

  private async run(
    exercise: Exercise,
    answer: Step[],
    earlier: Map<Exercise, Earlier>,
    { isSolution = false } = {},
  ): Promise<Mark> {
    if (!this.needsLesson.has(exercise)) {
      const mark = await this.runPlanned(exercise, this.trials.quick(exercise, answer));
      // A solution may also need what a cell does, such as changing an object of the library's.
      const isFlawed =
        mark.error ?? mark.checks.some(({ claims, error }) => error ?? claims.some(({ holds }) => !holds));
      if (mark.cut !== "skipped" && !(isSolution && isFlawed)) return mark;
      if (mark.cut !== "skipped") this.needsLesson.add(exercise);
    }
    return this.runPlanned(exercise, this.trials.whole(exercise, answer, earlier));
  }

  private async runPlanned(exercise: Exercise, { trial, answerAt, checksAt }: Planned): Promise<Mark> {
    const key = JSON.stringify(trial);
    if (!this.results.has(key)) this.results.set(key, this.sandbox.run(trial));
    const { steps, cut } = await this.results.get(key)!;
    const error = steps[answerAt]?.error;
    // After an error, the checks would be testing what an earlier cell had defined.
    const checks = checksAt.map((at) => (error ? undefined : steps[at]) ?? { claims: [] });
    const worth = (i: number) => pointsOf(this.expected.get(exercise)?.[i] ?? []);
    const points = checks.reduce((sum, { claims }, i) => sum + pointsFor(claims, worth(i)), 0);
    const lessonError = steps.find((step, i) => step.error && trial.steps[i].by === "lesson")?.error;
    return { points, checks, error, cut, lessonError };
  }
}
