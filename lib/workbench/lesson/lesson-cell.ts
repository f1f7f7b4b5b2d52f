/** Apart from cells.ts, which needs Node, so that code in a browser can name it. */
import type { Cell } from "./notebook";
import type { Roles } from "./roles";

export interface LessonCell extends Roles {
  /** Unique in the lesson. Students' edits and answers find their cell by it. */
  id: string;
  type: Cell["cell_type"];
  source: string;
  /** Names the notebook and the cell, for a message. */
  where: string;
  /** The cell in the notebook, with its outputs and metadata. */
  stored: Cell;
}
