/** What an exercise is run from, and what comes of it. */
import type { Claim } from "../../../../core/host";
import type { Failure } from "../../../cell/report";
import type { Roles } from "../../../lesson/roles";
import type { Task } from "../../../lesson/work";

/** The instructor's code. A page has the cells that students get, and the marker has them all. */
export interface Sheet {
  cells: { id: string; source: string; role?: Roles["role"]; isHidden?: boolean }[];
  tasks: Task[];
}

/** Each has a scope of its own, so that none can change another's variables. */
export type Owner = "lesson" | "student" | "checker";

/** A cell to run, or one statement of it. */
export interface Step {
  by: Owner;
  source: string;
  /** The statement, on its own lines. An answer and its checks run whole, and have none. */
  part?: string;
  /** The id of the lesson's cell, for an answer and its checks. */
  cell?: string;
  declares: string[];
  /** Set if it runs none of the student's code. */
  isInstructors: boolean;
}

/** A variable that one scope takes from another. */
export type Link = [name: string, from: Owner, to: Owner];

/** All that runs to check one answer, in a worker of its own. */
export interface Trial {
  steps: Step[];
  links: Link[];
  /** What the code that was asked for imports and uses. */
  imports: string[];
}

export interface StepResult {
  claims: Claim[];
  error?: Failure;
  /** The line of the cell that the error points at. */
  line?: number;
  /** Set if it did not end, and the others were run again without it. */
  isLeftOut?: boolean;
}

export interface TrialResult {
  /** One for each step that was begun. */
  steps: StepResult[];
  /** Why the last of them did not end. */
  cut?: "time" | "memory" | "crash";
}
