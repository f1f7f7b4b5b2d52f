/** A lesson's slides, for the page, for PowerPoint and for JupyterLab. */
import type { LessonCell, Section } from "./cells";
import { withoutComments } from "./hidden-text";
import { flowOntoSlides } from "./slide-flow";
import { type Piece, piecesOf } from "./slide-pieces";

export type { Piece };

/** One cover lies over all the answers to a 先猜一猜, and one click lifts it. */
export interface Veil {
  /** As Markdown, if the lesson asks one. */
  question?: string;
}

export interface Slide {
  pieces: Piece[];
  section: Section;
  /** What the lecturer says to it: the prose that is skipped, and in the teacher's edition the notes. */
  spoken: LessonCell[];
  /** What covers its pieces that are tagged `veiled`. */
  veil?: Veil;
}

const GUESS = /^> *\*\*先猜一猜.*(?:\n>.*)*/m;

const beginsSlide = ({ slideMark }: LessonCell) => slideMark === "slide" || slideMark === "subslide";

/** Whatever its mark, no note, solution or check is put before a class. */
const isShown = ({ slideMark, hiddenAs, role, type }: LessonCell) =>
  slideMark !== "skip" && !hiddenAs && role !== "check" && type !== "raw";

const isSpoken = (cell: LessonCell) =>
  !isShown(cell) &&
  cell.type === "markdown" &&
  !cell.tags.has("python") &&
  (!cell.role || cell.role === "teacher");

/** Whether the author has said where slides begin. */
const hasSlideMarks = (cells: LessonCell[]): boolean =>
  cells.some((cell) => beginsSlide(cell) && isShown(cell));

function byMarks(cells: LessonCell[]): Piece[][] {
  const slides: Piece[][] = [];
  for (const cell of cells) {
    const pieces = piecesOf(cell);
    if (pieces.length === 0) continue;
    if (slides.length === 0 || beginsSlide(cell)) slides.push([]);
    const own = slides[slides.length - 1];
    const step = own.length === 0 ? 0 : own[own.length - 1].step + Number(cell.slideMark === "fragment");
    own.push(...pieces.map((piece) => ({ ...piece, step })));
  }
  return slides;
}

const guessIn = (source: string) => GUESS.exec(source)?.[0];

/** A veil reaches to the next question or section. The slides' wording of a question goes before the prose's. */
function addVeils(slides: Slide[]): void {
  let veil: Veil | undefined;
  let question: string | undefined;
  slides.forEach((slide, index) => {
    if (slide.section !== slides[index - 1]?.section) veil = undefined;
    let asked: string | undefined;
    for (const { cell, kind, source } of slide.pieces) {
      if (cell.tags.has("veiled") && !slide.veil) {
        slide.veil = veil ??= { question };
        question = asked = undefined;
      }
      const guess = kind === "markdown" ? guessIn(source) : undefined;
      if (guess) [veil, question, asked] = [undefined, guess, guess];
    }
    const prose = slide.spoken.filter(({ hiddenAs }) => !hiddenAs);
    const read = prose.map(({ source }) => guessIn(withoutComments(source))).findLast(Boolean);
    if (read && !asked) [veil, question] = [undefined, read];
  });
}

/** `cells` are those of an edition, with the projected ones. */
export function findSlides(sections: Section[], cells: LessonCell[]): Slide[] {
  const shown = cells.filter(isShown);
  const slides = (hasSlideMarks(cells) ? byMarks(shown) : flowOntoSlides(shown)).map((pieces): Slide => {
    const section = sections.find((one) => one.cells.includes(pieces[0].cell))!;
    return { pieces, section, spoken: [] };
  });
  for (const cell of cells.filter(isSpoken)) {
    const before = slides.findLast(({ pieces }) => cells.indexOf(pieces[0].cell) < cells.indexOf(cell));
    (before ?? slides[0])?.spoken.push(cell);
  }
  addVeils(slides);
  return slides;
}
