import type { Cell } from "../read/frame-columns";
import type { ResultKind } from "./result";
import type { Sheet } from "./sheet";

/** One model's results, a value for each row. */
export interface Entry {
  name: string;
  /** Its predictions, marks or ratings. Null is no answer. */
  predicted?: Cell[];
  scores?: Cell[];
  scoreColumn?: string;
}

/** The rows that are scored. Marks and ratings have a `truth` of all 1. */
export interface Exam {
  kind: ResultKind;
  sheet: Sheet;
  truth: Cell[];
  entries: Entry[];
  /** The values of `truth` in order, where they are classes; otherwise none. */
  classes: (string | number)[];
  positive?: string | number;
  /** For ratings: true if less is better. */
  areLosses?: boolean;
  /** For each row, a number that the rows of its group share. */
  groups?: number[];
}

export function rowsWhere({ truth }: Exam, holds: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let i = 0; i < truth.length; i++) if (holds(i)) rows.push(i);
  return rows;
}

/** The same exam on some of its rows. */
export function partOf(exam: Exam, positions: number[]): Exam {
  const pick = <T>(values: T[]): T[] => positions.map((i) => values[i]);
  return {
    ...exam,
    sheet: exam.sheet.at(positions),
    truth: pick(exam.truth),
    groups: exam.groups && pick(exam.groups),
    entries: exam.entries.map((entry) => ({
      ...entry,
      predicted: entry.predicted && pick(entry.predicted),
      scores: entry.scores && pick(entry.scores),
    })),
  };
}
