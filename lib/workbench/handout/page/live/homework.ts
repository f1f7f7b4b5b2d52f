/** What a lesson's page asks of its homework, and offers it. homework/page has the homework itself. */
import type { WAITING } from "../../../lesson/marks";
import type { Notebook } from "../../../lesson/notebook";
import type { Manifest } from "../../manifest";
import type { Cell } from "./cell";
import type { Edits } from "./edits";
import type { Toolbar } from "./toolbar";

export interface Homework {
  /** What the student has typed, by the ids of the raw cells that hold it in a notebook. */
  texts: Record<string, string>;
  /** Such as 练习完成 1/3，2 题未作答。 */
  readonly summary: string;
  isPartOfExercise(cell: Cell): boolean;
  /** Why a cell is not to be run, if it is a check that must wait. */
  holdBack(cell: Cell): keyof typeof WAITING | undefined;
  hasRun(cell: Cell, source: string, hasFailed: boolean): void;
  refresh(): void;
  /** Puts the texts into a notebook that is being downloaded, and gives any advice on handing it in. */
  handIn(notebook: Notebook): string;
}

export interface HomeworkHost {
  readonly manifest: Manifest;
  readonly toolbar: Toolbar;
  readonly edits: Edits;
  cell(id: string): Cell;
  changed(): void;
  /** Makes these the reader's edits, in place of all others. */
  replaceEdits(edits: Edits): void;
  /** Asks, and then clears the reader's work from the page and the browser. */
  reset(): void;
}

export type SetHomework = (article: HTMLElement, host: HomeworkHost) => Homework;
