/** What a page and the worker that runs its cells say to each other. */
import type { Claim, Progress } from "../../../core/host";
import type { LibraryParts } from "../manifest";
import type { Trial } from "./exercise/protocol";
import type { Output } from "../../lesson/notebook";

/** All that the cells can reach, packed. The worker unpacks it, so that the page does not stall. */
export interface Setup {
  library: LibraryParts;
  modules?: string;
  files: [path: string, packed: string][];
  /** With this, the worker runs one exercise and takes no jobs. */
  exercise?: { trial: Trial; files: Job["files"] };
}

export interface Job {
  source: string;
  /** Runs in place of the whole cell. */
  part?: string;
  /** The reader's own files that this worker has not had yet, by the names that cells give. */
  files: [name: string, content: Uint8Array | Blob][];
}

export interface Outcome {
  failed: boolean;
  /** The line of the cell that the error points at. */
  line?: number;
}

/** The worker's first message brings a `Setup` and a port. Jobs, and these, go through that port. */
export type FromWorker =
  | { kind: "ready" }
  | { kind: "output"; output: Output }
  | { kind: "progress"; progress?: Progress }
  | { kind: "done"; outcome: Outcome }
  // Of an exercise.
  | { kind: "step" }
  | { kind: "idle"; seconds: number }
  | { kind: "claim"; claim: Claim }
  | { kind: "end"; cut?: "crash" };
