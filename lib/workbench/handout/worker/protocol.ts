/** What a page and the worker that runs its cells say to each other. */
import type { Progress } from "../../../core/host";
import type { LibraryParts } from "../manifest";
import type { Output } from "../../lesson/notebook";

/** All that the cells can reach, packed. The worker unpacks it, so that the page does not stall. */
export interface Setup {
  library: LibraryParts;
  modules?: string;
  files: [path: string, packed: string][];
}

export interface Job {
  source: string;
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
  | { kind: "done"; outcome: Outcome };
