/** A lesson's slides, for the page, for PowerPoint and for JupyterLab. */
import type { LessonCell } from "./cells";
import { withoutComments } from "./hidden-text";
import type { Lesson, Section } from "./lesson";
import type { Output } from "./notebook";

/** What a slide shows of a cell. */
export interface Piece {
  cell: LessonCell;
  kind: "markdown" | "code" | "outputs";
  /** The Markdown or the code. It may be a part of the cell's. */
  source: string;
  outputs: Output[];
  /** How many clicks into the slide it comes. */
  step: number;
}

export interface Slide {
  pieces: Piece[];
  section: Section;
  /** What the lecturer says to it: the prose that is skipped, and in the teacher's edition the notes. */
  spoken: LessonCell[];
}

const beginsSlide = ({ slideMark }: LessonCell) => slideMark === "slide" || slideMark === "subslide";

/** Whatever its mark, no note, solution or check is put before a class. */
const isShown = ({ slideMark, hiddenAs, role, type }: LessonCell) =>
  slideMark !== "skip" && !hiddenAs && role !== "check" && type !== "raw";

function piecesOf(cell: LessonCell): Piece[] {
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

/** `cells` are those of an edition, with the projected ones. */
export function findSlides({ sections }: Lesson, cells: LessonCell[]): Slide[] {
  const isMarked = cells.some((cell) => beginsSlide(cell) && isShown(cell));
  const slides: Slide[] = [];
  const spoken: LessonCell[] = [];
  for (const cell of cells) {
    if (!isShown(cell)) {
      const isSpoken =
        cell.type === "markdown" && !cell.tags.has("python") && (cell.role ?? "teacher") === "teacher";
      if (isSpoken) (slides.at(-1)?.spoken ?? spoken).push(cell);
      continue;
    }
    const pieces = piecesOf(cell);
    if (pieces.length === 0) continue;
    if (slides.length === 0 || beginsSlide(cell) || !isMarked) {
      const section = sections.find((one) => one.cells.includes(cell))!;
      slides.push({ pieces: [], section, spoken: spoken.splice(0) });
    }
    const own = slides[slides.length - 1].pieces;
    const step = own.length === 0 ? 0 : own[own.length - 1].step + Number(cell.slideMark === "fragment");
    own.push(...pieces.map((piece) => ({ ...piece, step })));
  }
  return slides;
}
