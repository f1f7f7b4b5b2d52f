/** A page's exercises as the marker will see them, and how each did when it last ran. */
import { pointsOf } from "../../../core/host";
import type { ExerciseEntry } from "../../handout/manifest";
import type { Cell } from "../../handout/page/live/cell";
import type { Checked } from "../../handout/page/live/edits";
import type { Attempt, HomeworkHost } from "../../handout/page/live/homework";
import { tools } from "../../handout/page/live/parts";
import { findParameters } from "../../handout/page/live/parameters";
import type { Sheet, Trial } from "../../handout/worker/exercise/protocol";
import type { Verdict } from "../../handout/worker/exercise/verdict";
import { isUntouched } from "../../lesson/marks";
import { answerIn, type Task, type WorkCell } from "../../lesson/work";

const SHADOWED =
  "你在答题格下面加的一格里也写了这一题，检查和批改的都是那一格。要用答题格里的版本，请删掉那一格。";

/** FNV-1a. It has only to tell one version of an answer from the next. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

export function wordsFor({ error, cut, isEndless, checks }: Verdict): Omit<Checked, "basis"> {
  const claims = checks.flatMap((check) => check.claims);
  const held = claims.filter(({ holds }) => holds);
  const hasFailed = Boolean(error) || isEndless;
  if (cut)
    return { words: cut === "time" ? "运行超时，可能有死循环" : "运行时崩溃", isRight: false, hasFailed };
  if (error) return { words: "运行出错", isRight: false, hasFailed };
  if (checks.some((check) => check.error)) return { words: "检查时出错", isRight: false };
  if (checks.length === 0) return { words: "已作答", isRight: true };
  const points = claims.some((claim) => claim.points) ? `，${pointsOf(held)}/${pointsOf(claims)} 分` : "";
  return {
    words: `通过 ${held.length}/${claims.length} 项检查${points}`,
    isRight: held.length === claims.length,
  };
}

export class Attempts {
  private readonly tasks = new Map<ExerciseEntry, Task>();
  private readonly sheet: Sheet;

  constructor(private readonly host: HomeworkHost) {
    const { exercises, cells } = host.manifest;
    for (const exercise of exercises) {
      const { answer, checks, asks } = exercise;
      if (answer !== undefined) this.tasks.set(exercise, { answer, checks, asks });
    }
    const roleOf = (id: string) => {
      if (exercises.some(({ answer }) => answer === id)) return "exercise";
      return exercises.some(({ checks }) => checks.includes(id)) ? "check" : undefined;
    };
    this.sheet = {
      cells: cells.map(({ id, source, standIn }) => ({ id, source: standIn ?? source, role: roleOf(id) })),
      tasks: Array.from(this.tasks.values()),
    };
  }

  /** The cell that answers an exercise, if one does. */
  answerTo(exercise: ExerciseEntry): Cell | undefined {
    const task = this.tasks.get(exercise);
    return task && answerIn(this.work, task)?.cell;
  }

  /** Call when the page has loaded, for an exercise that is answered. */
  plan(exercise: ExerciseEntry): Attempt {
    const { work, host } = this;
    const task = this.tasks.get(exercise)!;
    const answer = answerIn(work, task)!;
    const trial = tools().planTrial(this.sheet, task, work, answer);
    const isShadowed =
      answer.kind === "added" && work.some(({ kind, at }) => kind === "answer" && at === task.answer);
    const code = trial.steps.map(({ part, source }) => (part ?? source).trim());
    return {
      exercise,
      trial,
      answer: answer.cell,
      checks: task.checks.map((id) => host.cell(id)),
      cautions: [...(isShadowed ? [SHADOWED] : []), ...this.ignoredParameters(trial)],
      basis: digest(JSON.stringify([host.manifest.library.code, host.manifest.project?.term, code])),
    };
  }

  /** Of the parameters that the student has changed, those that the trial uses as the lesson has them. */
  private ignoredParameters({ steps }: Trial): string[] {
    const used = steps.flatMap(({ by, declares }) => (by === "lesson" ? declares : []));
    return this.host.cells.flatMap(({ entry, source }) => {
      if (!entry?.isParameters || source === entry.source) return [];
      const own = findParameters(source);
      return findParameters(entry.source)
        .filter(
          ({ name, value }) =>
            used.includes(name) && own.some((one) => one.name === name && one.value !== value),
        )
        .map(
          ({ name, value }) => `这一题用到参数 ${name}。检查和批改都按它原来的值 ${value}，不按你改过的值。`,
        );
    });
  }

  private get work(): (WorkCell & { cell: Cell })[] {
    let at = "";
    return this.host.cells.flatMap((cell) => {
      const { entry, source } = cell;
      at = entry?.id ?? at;
      if (isUntouched(source, entry?.source)) return [];
      const isAnswer = this.sheet.tasks.some(({ answer }) => answer === at);
      return { kind: !entry ? "added" : isAnswer ? "answer" : "edited", at, source, cell } as const;
    });
  }
}
