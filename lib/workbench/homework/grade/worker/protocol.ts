/** What `evalbook grade` asks of its page. */
import type { Trial, TrialResult } from "../../../handout/worker/exercise/protocol";
import type { Setup } from "../../../handout/worker/protocol";
import type { Task, WorkCell } from "../../../lesson/work";

export interface Attempt {
  task: Task;
  work: WorkCell[];
  /** The place of the answer in `work`. */
  answerAt: number;
}

export interface MarkingPage {
  plan(attempt: Attempt): Trial;
  /** `files` stand in for the lesson's. */
  run(trial: Trial, files?: Setup["files"]): Promise<TrialResult>;
}
