/** How an answer did, from the steps of its trial. */
import type { Failure } from "../../../cell/report";
import type { Step, StepResult, TrialResult } from "./protocol";

export interface Verdict {
  /** One for each check cell. */
  checks: StepResult[];
  /** Of the answer cell itself. */
  error?: Failure;
  line?: number;
  cut?: TrialResult["cut"];
  /** Whether the cut came before the answer cell had run to its end. */
  isEndless: boolean;
  /** The first error in a cell of the lesson. */
  lessonError?: Failure;
  /** The first line of each statement in the student's other cells that did not end. */
  endless: string[];
  /** The first declaration there that failed, by its first line. */
  broken?: [code: string, error: Failure];
}

export function verdictOf(steps: Step[], { steps: results, cut }: TrialResult, checks: string[]): Verdict {
  const ran = results.map((result, i) => ({ ...steps[i], ...result }));
  const { error, line } = ran.find(({ by, cell }) => by === "student" && cell !== undefined) ?? {};
  const headOf = (part: string) => part.trim().split("\n")[0].slice(0, 60);
  const broken = ran.find(
    ({ by, part, declares, error }) => by === "student" && part && declares.length && error,
  );
  return {
    checks: checks.map((id) => results[steps.findIndex(({ cell }) => cell === id)] ?? { claims: [] }),
    error,
    line,
    cut,
    isEndless: Boolean(cut) && !ran.some(({ cell }) => checks.includes(cell!)),
    lessonError: ran.find(({ by, error }) => by === "lesson" && error)?.error,
    endless: ran.flatMap(({ part, isLeftOut }) => (isLeftOut ? headOf(part!) : [])),
    broken: broken && [headOf(broken.part!), broken.error!],
  };
}
