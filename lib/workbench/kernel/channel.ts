/**
 * What the kernel's two threads say to each other. The server thread holds tslab (sockets and compiler), so
 * that it still hears an interrupt and sends output while a cell keeps the main thread busy.
 */
import { type Progress, PROGRESS_MIME } from "../../core/host";
import type { Failure } from "../cell/report";
import type { CellScript, Script } from "../cell/script";

/** The name under which a compiled cell finds the shared flags. */
export const FLAGS = "__evalbookFlags";

/** The key, for `Symbol.for`, of the global function that the server calls just before it stops JavaScript. */
export const BEFORE_TERMINATION = "evalbook.beforeTermination";

/** Places in the Int32Array that the threads share. */
export const Flag = {
  /** Not 0 from an interrupt until the cell has wound down. */
  interrupted: 0,
  /** Not 0 while the main thread owes an answer to an interrupt. */
  unanswered: 1,
  /** The cost of the output that is on its way and not yet published. */
  backlog: 2,
  /** Not 0 while the main thread loads a package, which must not be left half loaded. */
  loading: 3,
  /** Not 0 once the sockets are closed. */
  closed: 4,
} as const;

export interface ServerData {
  connectionFile: string;
  flags: Int32Array;
  /** The id of the process that started the kernel. */
  parent: number;
}

export interface Job {
  count: number;
  script: CellScript;
  hasImports: boolean;
  /** The user's own modules that the cell imports, where they are new or have changed. */
  modules: Script[];
}

export interface Outcome {
  failure?: Failure;
  /** The variables that the cell declares but, having failed, left as they were. */
  unchanged?: string[];
}

/** A message for the iopub socket. */
export interface Publication {
  type: string;
  content: object;
}

/** Moves the running cell's progress bar, or removes it. */
export const progressUpdate = (progress: Progress | null): Publication => ({
  type: "update_display_data",
  content: {
    data: { [PROGRESS_MIME]: { progress } },
    metadata: {},
    transient: { display_id: PROGRESS_MIME },
  },
});

export const isProgressUpdate = ({ content }: Publication): boolean =>
  PROGRESS_MIME in ((content as { data?: object }).data ?? {});

export type ToRuntime = { kind: "run"; job: Job } | { kind: "interrupt" } | { kind: "exit"; code: number };

export type ToServer =
  | ({ kind: "publish"; cost: number } & Publication)
  | { kind: "done"; outcome: Outcome }
  /** The job came while all was being stopped, and has not been begun. */
  | { kind: "declined" }
  /** SIGINT has come. */
  | { kind: "signal" }
  /** An uncaught error asks for all to be stopped, as by an interrupt. */
  | { kind: "halt" }
  /** The process is exiting. */
  | { kind: "close" }
  | { kind: "stopped" };
