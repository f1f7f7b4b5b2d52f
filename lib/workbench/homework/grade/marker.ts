/** Marks answers against a lesson. What an exercise is worth is found by running its solution. */
import type { Browser } from "playwright-core";
import { type Claim, pointsOf } from "../../../core/host";
import type { Failure } from "../../cell/report";
import { tasksOf } from "../../handout/export/live/tasks";
import { prepareLive } from "../../handout/export/live/prepare";
import type { Trial, TrialResult } from "../../handout/worker/exercise/protocol";
import type { Setup } from "../../handout/worker/protocol";
import type { Exercise } from "../../lesson/exercises";
import type { Lesson, LessonCell, Warn } from "../../lesson/lesson";
import type { Term } from "../../lesson/project/orders";
import { isProject } from "../../lesson/project/term";
import { type Verdict, verdictOf } from "../../handout/worker/exercise/verdict";
import { answerIn, type Task, type WorkCell } from "../../lesson/work";
import { borrowedBy } from "./borrowed";
import { answerWith, filesOfTerm, HAND_OVER, handingOver, valuesIn, withoutLabels } from "./project";
import { Sandbox } from "./sandbox";

export interface Mark extends Verdict {
  points: number;
  /** The library's functions that it calls, where the question asks students to write their own. */
  borrowed: string[];
  /** For the final project: the values that were marked, if they are few enough to read. */
  values?: string;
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
function pointsFor(claims: Claim[], expected: Claim[] = []): number {
  const [held, failed] = [true, false].map((is) => pointsOf(claims.filter(({ holds }) => holds === is)));
  return Math.max(0, Math.min(held, pointsOf(expected) - failed));
}

/** Whether a second mark is higher, and takes away no tick that the student's page has shown. */
function isBetter(second: Mark, first: Mark, { checks }: Exercise): boolean {
  const keepsTicks = first.checks.every(
    ({ claims }, i) =>
      checks[i].hiddenAs || claims.every(({ holds }, j) => !holds || second.checks[i].claims[j]?.holds),
  );
  return second.points > first.points && keepsTicks;
}

/** A cell of the instructor's, as if a student had written it there. */
const asWork = ({ id, source }: LessonCell, at = id): WorkCell => ({ kind: "added", at, source });

export class Marker {
  /** For each exercise that has checks, the claims that each of them makes of the solution. */
  readonly expected = new Map<Exercise, Claim[][]>();
  /** Students' answers are often the same. */
  private readonly results = new Map<string, Promise<TrialResult>>();

  private constructor(
    readonly exercises: Exercise[],
    readonly sandbox: Sandbox,
    private readonly tasks: Map<Exercise, Task>,
    /** Set for the final project: its tables, the labels among them. */
    private tables?: Setup["files"],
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
    const setup = {
      library: {
        code: part(manifest.library.code),
        wasm: part(manifest.library.wasm),
        data: part(manifest.library.data),
      },
      modules: manifest.modules && part(manifest.modules),
      files: manifest.files.map(([path, name]): [string, string] => [path, part(name)]),
    };
    const cells = lesson.cells
      .filter(({ type }) => type === "code")
      .map(({ id, role, hiddenAs }, i) => {
        const { standIn, source } = manifest.cells[i];
        return { id, role, source: standIn ?? source, isHidden: Boolean(hiddenAs) };
      });
    const tasks = tasksOf(lesson);
    const sandbox = new Sandbox(browser, setup, { cells, tasks: [...tasks.values()] }, seconds);
    const marker = new Marker(exercises, sandbox, tasks, isProject(lesson) ? setup.files : undefined);
    const checked = exercises.filter(({ checks }) => checks.length > 0);
    const faults = await Promise.all(checked.map((exercise) => marker.tryOut(exercise, lesson, warn)));
    const fault = faults.find(Boolean);
    if (fault) throw new Error([fault, ...problems, "Nothing was marked."].join("\n"));
    return marker;
  }

  /** Goes on with a term's tables, and gives the hidden checks that the solutions miss on those. */
  async useTerm(term: Term): Promise<string[]> {
    this.tables = filesOfTerm(this.tables!, term);
    this.results.clear();
    const work = [...this.expected.keys()].flatMap(({ solutions, answer }) =>
      solutions.map((cell) => asWork(cell, answer!.id)),
    );
    const marks = [...(await this.mark(work)).values()];
    const claims = marks.flatMap(({ checks }) => checks.flatMap((check) => check.claims));
    return claims.flatMap(({ holds, text }) => (holds ? [] : text));
  }

  worthOf(exercise: Exercise): number {
    return pointsOf(this.expected.get(exercise)?.flat() ?? []);
  }

  /** Marks one student's code. An exercise with no answer, or with no checks, gets no mark. */
  async mark(work: WorkCell[]): Promise<Map<Exercise, Mark>> {
    const marks = new Map<Exercise, Mark>();
    const solutions: WorkCell[] = [];
    for (const [exercise, task] of this.tasks) {
      const answer = this.expected.has(exercise) ? answerIn(work, task) : undefined;
      let mark = answer && (await this.run(exercise, work, answer));
      const isShort = () => mark?.points !== this.worthOf(exercise);
      // A mistake is paid for once: this answer may also build on the solutions to those that lost points.
      // Not so a project's interval, which is about the student's own predictions.
      if (mark && isShort() && solutions.length > 0 && !this.tables) {
        const second = await this.run(exercise, [...work, ...solutions], answer!);
        if (isBetter(second, mark, exercise)) mark = { ...second, borrowed: mark.borrowed };
      }
      if (mark) marks.set(exercise, mark);
      if (isShort()) solutions.push(...exercise.solutions.map((cell) => asWork(cell)));
    }
    return marks;
  }

  /** Runs an exercise's solution, and gives what is wrong with it. */
  private async tryOut(exercise: Exercise, { file, cells }: Lesson, warn: Warn): Promise<string | undefined> {
    const { name, answer, solutions, checks } = exercise;
    const isAbove = (cell: LessonCell, other: LessonCell) => cells.indexOf(cell) < cells.indexOf(other);
    // A project's checks take the values of the answers above, so there the solutions stand for those.
    const earlier = this.exercises.flatMap((one) =>
      one.solutions
        .filter((cell) => isAbove(cell, answer!))
        .map((cell) => asWork(cell, this.tables && one.answer?.id)),
    );
    const own = solutions.filter((cell) => isAbove(cell, checks[0]));
    const runLast = (some: LessonCell[]) => {
      const work = some.map((cell) => asWork(cell, answer!.id));
      return this.run(exercise, [...earlier, ...work], work.at(-1)!);
    };
    const hasSolution = own.length > 0;
    const mark = await runLast(hasSolution ? own : [answer!]);
    const explain = (error?: Failure) => (error ? ` (${error.ename}: ${error.evalue})` : "");
    if (mark.cut)
      return `${file}: the solution of ${name} ran out of ${mark.cut === "time" ? "time. Raise --timeout" : "memory"}.`;
    if (mark.error)
      return `${file}: the solution of ${name} fails in a browser${explain(mark.lessonError ?? mark.error)}.`;
    for (const [i, { claims, error }] of mark.checks.entries()) {
      const at = checks[i].where;
      const failed = claims.find(({ holds }) => !holds);
      const advice = hasSolution ? "" : ` Put a cell tagged "solution" above it.`;
      if (error) return `${at}: this check fails in a browser${explain(mark.lessonError ?? error)}.${advice}`;
      if (claims.length === 0)
        return `${at}: this check calls neither claim nor checkAnswer, so it is worth nothing.`;
      if (failed && hasSolution) {
        return `${at}: the solution does not pass "${failed.text}". ${failed.otherwise ?? ""}${explain(mark.lessonError)}`;
      }
    }
    this.expected.set(
      exercise,
      mark.checks.map(({ claims }) => claims),
    );
    const starter = hasSolution ? await runLast([answer!]) : undefined;
    if (starter?.points) {
      warn(
        `${file}: any edit of the starter of ${name} earns ${starter.points} of its ${this.worthOf(exercise)} points.`,
      );
    }
    return undefined;
  }

  private async verdictOn(
    trial: Trial | undefined,
    checks: string[],
    files?: Setup["files"],
  ): Promise<Verdict> {
    const key = JSON.stringify([trial, files?.length]);
    if (trial && !this.results.has(key)) this.results.set(key, this.sandbox.run(trial, files));
    const result = (await this.results.get(key)) ?? { steps: [], cut: "crash" };
    return verdictOf(trial?.steps ?? [], result, checks);
  }

  /** Runs a project's answer as its page does, with the visible checks and no labels. */
  private async runOpenly(exercise: Exercise, work: WorkCell[], answer: WorkCell) {
    const checks = exercise.checks.flatMap(({ id, hiddenAs }) => (hiddenAs ? [] : id));
    const task = { ...this.tasks.get(exercise)!, checks };
    const planned = await this.sandbox.plan({ task, work, answerAt: work.indexOf(answer) });
    const trial = planned && handingOver(planned, task);
    const verdict = await this.verdictOn(trial, [...checks, HAND_OVER], withoutLabels(this.tables!));
    return { trial, verdict, json: verdict.checks.pop()!.claims.at(0)?.text };
  }

  /** Runs a project's hidden checks apart, on what this answer and those above it handed over. */
  private async runApart(exercise: Exercise, work: WorkCell[], answer: WorkCell) {
    const { trial, verdict, json } = await this.runOpenly(exercise, work, answer);
    const checks = exercise.checks.flatMap(({ id, hiddenAs }) => (hiddenAs ? id : []));
    const task = { ...this.tasks.get(exercise)!, checks };
    let source = answerWith(task, json);
    for (const [above, own] of [...this.tasks].slice(0, [...this.tasks.keys()].indexOf(exercise))) {
      const answered = answerIn(work, own);
      source += answerWith(own, answered && (await this.runOpenly(above, work, answered)).json);
    }
    const values: WorkCell[] = [{ kind: "answer", at: task.answer, source }];
    const second =
      json === undefined ? undefined : await this.sandbox.plan({ task, work: values, answerAt: 0 });
    const hidden = await this.verdictOn(second, checks, this.tables);
    const all = exercise.checks.map(({ hiddenAs }) => (hiddenAs ? hidden : verdict).checks.shift()!);
    const cut = verdict.cut ?? (second && hidden.cut);
    return { trial, verdict: { ...verdict, checks: all, cut, values: valuesIn(json) } };
  }

  private async runTogether(exercise: Exercise, work: WorkCell[], answer: WorkCell) {
    const task = this.tasks.get(exercise)!;
    const trial = await this.sandbox.plan({ task, work, answerAt: work.indexOf(answer) });
    return { trial, verdict: await this.verdictOn(trial, task.checks) };
  }

  private async run(exercise: Exercise, work: WorkCell[], answer: WorkCell): Promise<Mark> {
    const task = this.tasks.get(exercise)!;
    const { trial, verdict } = await (this.tables
      ? this.runApart(exercise, work, answer)
      : this.runTogether(exercise, work, answer));
    const earned = verdict.checks.map(({ claims }, i) => ({
      points: pointsFor(claims, this.expected.get(exercise)?.[i]),
    }));
    return {
      ...verdict,
      points: pointsOf(earned),
      borrowed: borrowedBy(exercise, task, answer.source, trial?.imports ?? []),
    };
  }
}
