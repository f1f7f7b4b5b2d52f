/** What `evalbook grade`, its page and the worker that runs an answer say to each other. */
import type { Claim } from "../../../../core/host";
import type { Failure } from "../../../cell/report";

/** A cell to run. The lesson and the student share one scope, as in a handout; the checks have another. */
export interface Step {
  by: "lesson" | "student" | "checker";
  source: string;
  /** The variables whose values the checks get once it has run. */
  shares: string[];
  seconds: number;
}

/** The cells that mark one answer, in a worker of their own. */
export interface Trial {
  steps: Step[];
  /** The variables of the cells that were left out to save time. A use of one ends the trial. */
  skipped: string[];
}

export interface StepResult {
  claims: Claim[];
  error?: Failure;
}

export interface TrialResult {
  /** One for each step that was begun. */
  steps: StepResult[];
  /** Why the last of them did not end. */
  cut?: "time" | "memory" | "crash" | "skipped";
}

export type FromTrial =
  | { kind: "step" }
  | { kind: "claim"; claim: Claim }
  | { kind: "error"; error: Failure }
  | { kind: "end"; cut?: "skipped" };
