/** The changes that a teacher note suggests, which its cell stores under `metadata.evalbook`. */
import { type Cell, type Notebook } from "../../lib/workbench/lesson/notebook";
import { hasTag } from "../support/notebooks";

export interface Change {
  /** The new source of each constant: `{ K: "5" }`. */
  set: Record<string, string>;
  /** Pieces of text that the outputs must then hold. */
  shows: string[];
  /** A piece of each claim that turns to ✗. No other may. */
  fails: string[];
}

const storedIn = (cell: Cell) =>
  cell.metadata.evalbook as { version: number; changes?: Change[] } | undefined;

export const findNote = ({ cells }: Notebook) => cells.find((cell) => storedIn(cell)?.changes);

export function changesOf(notebook: Notebook): Change[] {
  const note = findNote(notebook);
  if (!note) return [];
  const { version, changes = [] } = storedIn(note)!;
  if (version !== 1) throw new Error(`The suggested changes have version ${version}, and only 1 is known.`);
  return changes;
}

export const assignmentsOf = ({ set }: Change) => Object.entries(set).map(([name, to]) => `${name} = ${to}`);

/** A copy of the lesson with the change made in its `parameters` cell. */
export function withChange(lesson: Notebook, { set }: Change): Notebook {
  const copy = structuredClone(lesson);
  const cell = copy.cells.find((cell) => hasTag(cell, "parameters"))!;
  for (const [name, value] of Object.entries(set)) {
    const declaration = new RegExp(`^(const ${name}(?:: [^=]+)? = ).*?(;\\s*(?://.*)?)$`, "m");
    if (!declaration.test(cell.source)) throw new Error(`The parameters cell has no line const ${name} = …;`);
    cell.source = cell.source.replace(declaration, (_, before, after) => before + value + after);
  }
  return copy;
}
