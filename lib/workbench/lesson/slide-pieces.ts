/** What a slide shows of a cell. */
import type { LessonCell } from "./cells";
import { withoutComments } from "./hidden-text";
import type { Output } from "./notebook";
import type { Cut } from "./slide-cut";

export interface Piece {
  cell: LessonCell;
  kind: "markdown" | "code" | "outputs";
  /** The Markdown or the code. It may be a part of the cell's. */
  source: string;
  outputs: Output[];
  /** Set if those are a part of the cell's outputs. A page cuts the outputs of a new run by it. */
  cut?: Cut;
  /** How many clicks into the slide it comes. */
  step: number;
}

export function piecesOf(cell: LessonCell): Piece[] {
  const { stored, source, tags } = cell;
  const piece = { cell, source: "", outputs: [], step: 0 };
  if (stored.cell_type !== "code") {
    const text = withoutComments(source).trim();
    return text ? [{ ...piece, kind: "markdown", source: text }] : [];
  }
  const isInSight = source.trim() && !tags.has("figure") && !Object(stored.metadata.jupyter).source_hidden;
  const outputs: Piece = { ...piece, kind: "outputs", outputs: stored.outputs };
  return isInSight ? [{ ...piece, kind: "code", source: source.trimEnd() }, outputs] : [outputs];
}
