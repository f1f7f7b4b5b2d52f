/** A cell or module as JavaScript, with the way back to its source. */
import type MagicString from "magic-string";

/** The name under which a converted cell finds its host's helpers. */
export const HELPERS = "__evalbook";

/** TypeScript with its types taken out. Each host has its own compiler for that. */
export interface Stripped {
  javascript: string;
  /** The line of the TypeScript, from 1, for a line (from 1) and column (from 0) of the JavaScript. */
  sourceLine(line: number, column: number): number;
}

export interface Script {
  /** The name in stack traces: a file's path, or one made up for a run of a cell. */
  name: string;
  source: string;
  code: string;
  /** For each line of `code`: pairs of a column and the line of `source` that starts there, all from 1. */
  lines: [column: number, line: number][][];
}

/** A cell's code is an async function that gives its last value in an array. */
export interface CellScript extends Script {
  /** The top-level variables that it declares. */
  variables: string[];
}

/** Traces the edited JavaScript back to the TypeScript. */
export function traceLines(edits: MagicString, { sourceLine }: Stripped): Script["lines"] {
  return edits
    .generateDecodedMap({ hires: "boundary" })
    .mappings.map((segments) =>
      segments
        .map(([column, , line = 0, from = 0]): [number, number] => [column + 1, sourceLine(line + 1, from)])
        .filter(([, line], i, marks) => line !== marks[i - 1]?.[1]),
    );
}

/** The line of a script's source for a place in a stack trace. */
export function lineOf({ lines }: Script, line: number, column: number): number | undefined {
  const marks = lines[line - 1];
  return (marks?.findLast(([start]) => start <= column) ?? marks?.[0])?.[1];
}
