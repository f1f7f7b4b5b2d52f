/** A notebook's cells, each with its id and its roles. */
import { createHash } from "node:crypto";
import type { LessonCell } from "./lesson-cell";
import { describeCell, type Notebook } from "./notebook";
import { rolesOf } from "./roles";

export type { LessonCell };

/**
 * The cells from one `##` heading to the next, or from the projected cell that stands for that heading's cell.
 * Those above the first make a section with no title.
 */
export interface Section {
  title: string;
  cells: LessonCell[];
}

/** Markdown that is on the slides alone. Code is never that, since the cells below it may need it. */
export const isProjected = ({ type, tags }: LessonCell): boolean =>
  type === "markdown" && tags.has("projected");

/** A notebook from before nbformat 4.5 has no ids, so its cells go by their text. */
function giveIds(cells: LessonCell[]): void {
  const taken = new Set<string>();
  // Students' ids tell nothing of the cells that they do not get.
  for (const cell of [...cells.filter((one) => !one.hiddenAs), ...cells.filter((one) => one.hiddenAs)]) {
    const digest = createHash("sha256").update(cell.source).digest("hex").slice(0, 8);
    const wanted = cell.stored.id ?? (cell.tags.has("parameters") ? "parameters" : digest);
    cell.id = wanted;
    for (let n = 2; taken.has(cell.id); n++) cell.id = `${wanted}-${n}`;
    taken.add(cell.id);
  }
}

export function readCells(notebook: Notebook, file: string): LessonCell[] {
  const cells = notebook.cells.map((stored, index) => ({
    ...rolesOf(stored.metadata),
    id: "",
    type: stored.cell_type,
    source: stored.source,
    where: `${file}, ${describeCell(notebook, index)}`,
    stored,
  }));
  giveIds(cells);
  return cells;
}
