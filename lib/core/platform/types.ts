import type * as tfjs from "@tensorflow/tfjs";

export type Tf = typeof tfjs;

/** A user's file that has been found, and not yet read. */
export interface OpenFile {
  size: number;
  read(): Promise<Uint8Array>;
}

/** Why a file cannot be found or read, and what to do: `text` in Chinese, and `message` in English. */
export class FileFault extends Error {
  constructor(
    readonly text: string,
    message: string,
  ) {
    super(message);
  }
}

/** All that the library needs from Node, or from a browser in its place. */
export interface Platform {
  /** Lets waiting messages through, an interrupt among them, without a timer's delay. */
  pause(): Promise<void>;
  /** Calls `action` again and again, until the function that it gives is called. It keeps no program alive. */
  repeat(milliseconds: number, action: () => void): () => void;
  /** The text of a file in the course's data/ folder, such as "iris.json". */
  courseData(name: string): string;
  /** Finds a user's file. This, and reading it, can fail with a `FileFault`. */
  openFile(path: string): Promise<OpenFile>;
  /** What to tell the user if memory is nearly used up. A browser does not let us know. */
  memoryShortage(): string | undefined;
  /** tfjs at once, on its plain JavaScript backend until a faster one has started. */
  requireTf(): Tf;
  /** Starts the fastest backend that there is. */
  startBackend(tf: Tf): Promise<void>;
}
