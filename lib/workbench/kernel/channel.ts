/**
 * What the kernel's two threads say to each other. The server thread holds tslab (sockets and compiler), so
 * that it still hears an interrupt and sends output while a cell keeps the main thread busy.
 */
import path from "node:path";

/** The course that this kernel belongs to. */
export const ROOT = path.resolve(__dirname, "../../..");
export const DIST = path.join(ROOT, "dist");

/** The name under which a compiled cell finds the runtime's helpers. */
export const HELPERS = "__evalbook";
/** The name under which a compiled cell finds the shared flags. */
export const FLAGS = "__evalbookFlags";

/** Places in the Int32Array that the threads share. */
export const Flag = {
  /** Not 0 from an interrupt until the cell has wound down. */
  interrupted: 0,
  /** Not 0 while the main thread owes an answer to an interrupt. */
  unanswered: 1,
  /** The cost of the output that is on its way and not yet published. */
  backlog: 2,
} as const;

export interface ServerData {
  connectionFile: string;
  flags: Int32Array;
}

/** A cell as JavaScript. */
export interface Script {
  /** An async function that gives its last value in an array. */
  code: string;
  /** The top-level variables that it declares. */
  names: string[];
  /** The modules that it imports. */
  imports: string[];
  /** For each line of `code`: pairs of a column and the cell's line that starts there, all from 1. */
  lines: [column: number, line: number][][];
}

export interface Job {
  count: number;
  source: string;
  script: Script;
  /** The user's own .ts modules that were compiled along with the cell. */
  modules: { path: string; data: string }[];
}

export interface Failure {
  ename: string;
  evalue: string;
  traceback: string[];
}

export interface Outcome {
  failure?: Failure;
  /** After a failure: the variables that the cell defined all the same. */
  kept?: string[];
}

/** A message for the iopub socket. */
export interface Publication {
  type: string;
  content: object;
}

export type ToRuntime = { kind: "run"; job: Job } | { kind: "interrupt" } | { kind: "exit" };

export type ToServer =
  | ({ kind: "publish"; cost: number } & Publication)
  | { kind: "done"; outcome: Outcome }
  | { kind: "interrupt" };
