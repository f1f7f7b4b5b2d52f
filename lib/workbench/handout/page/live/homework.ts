/** What a lesson's page asks of its homework, and offers it. homework/page has the homework itself. */
import type { Notebook } from "../../../lesson/notebook";
import type { ExerciseEntry, Manifest } from "../../manifest";
import type { Trial } from "../../worker/exercise/protocol";
import type { Verdict } from "../../worker/exercise/verdict";
import type { Cell } from "./cell";
import type { Edits } from "./edits";
import type { Toolbar } from "./toolbar";

/** An answered exercise, ready to be run afresh. */
export interface Attempt {
  exercise: ExerciseEntry;
  trial: Trial;
  answer: Cell;
  checks: Cell[];
  /** Where what runs is not what the student may think. */
  cautions: string[];
  /** It changes when any code of the trial does. */
  basis: string;
}

export interface Homework {
  /** What the student has typed, by the ids of the raw cells that hold it in a notebook. */
  texts: Record<string, string>;
  checked: Edits["checked"];
  /** Such as 练习完成 1/3，2 题未作答。 */
  readonly summary: string;
  isPartOfExercise(cell: Cell): boolean;
  isCheck(cell: Cell): boolean;
  /** The exercise, if the cell is its answer or a check of that answer. Those run afresh, as the marker runs them. */
  afreshAt(cell: Cell): ExerciseEntry | undefined;
  plan(exercise: ExerciseEntry): Attempt;
  hasChecked(attempt: Attempt, verdict: Verdict): void;
  /** Hears of a cell that ran with the lesson. */
  hasRun(cell: Cell, source: string, hasFailed: boolean): void;
  /** Of a cell that has run afresh: the basis that it had at the last refresh. */
  basisOf(cell: Cell): string | undefined;
  refresh(): void;
  /** Puts the texts into a notebook that is being downloaded, and gives any advice on handing it in. */
  handIn(notebook: Notebook): string;
}

export interface HomeworkHost {
  readonly manifest: Manifest;
  readonly toolbar: Toolbar;
  readonly edits: Edits;
  readonly cells: Cell[];
  cell(id: string): Cell;
  edit(cell: Cell, source: string): void;
  run(cell: Cell): void;
  withTools(action: () => void): void;
  changed(): void;
  /** Makes these the reader's edits, in place of all others. */
  replaceEdits(edits: Edits): void;
  /** Asks, and then clears the reader's work from the page and the browser. */
  reset(): void;
}

export type SetHomework = (article: HTMLElement, host: HomeworkHost) => Homework;
