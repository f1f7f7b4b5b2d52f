/** A notebook, parsed once. The runner, the page, the exports and the marker all read this. */
import { isProjected, type LessonCell, readCells, type Section } from "./cells";
import { type CourseMark, courseMarkOf, unescaped } from "./course-mark";
import { type Exercise, findExercises, pointsFault } from "./exercises";
import { findSolutionMarks } from "./hidden-text";
import { marksOf } from "./marks";
import type { Notebook } from "./notebook";
import { findSlides, type Slide } from "./slides";

export type { LessonCell };

export const EDITIONS = ["student", "teacher"] as const;
export type Edition = (typeof EDITIONS)[number];

/** Hears of something in a lesson that its author should know. */
export type Warn = (problem: string) => void;

function headingsIn({ type, source, hiddenAs }: LessonCell, mark: "#" | "##"): string[] {
  const prose = type === "markdown" && !hiddenAs ? source.replace(/^(```|~~~)[^]*?^\1/gm, "") : "";
  return Array.from(prose.matchAll(new RegExp(`^${mark} +(.*)`, "gm")), ([, text]) => text.trim());
}

/** Takes from the end of a section the slides of words that open the next one, with their notes. */
function takeLeadIn(cells: LessonCell[]): LessonCell[] {
  const end = cells.findLastIndex((cell) => !isProjected(cell) && cell.slideMark !== "notes");
  const start = cells.findIndex(
    (cell, i) => i > end && isProjected(cell) && /slide/.test(cell.slideMark ?? ""),
  );
  return start < 0 ? [] : cells.splice(start);
}

function findSections(cells: LessonCell[]): Section[] {
  const sections: Section[] = [{ title: "", cells: [] }];
  for (const cell of cells) {
    const title = isProjected(cell) ? undefined : headingsIn(cell, "##").at(-1);
    if (title) sections.push({ title, cells: takeLeadIn(sections[sections.length - 1].cells) });
    sections[sections.length - 1].cells.push(cell);
  }
  return sections;
}

export class Lesson {
  /** All of the notebook's, in its order. */
  readonly cells: LessonCell[];
  /** The first Markdown that students read. */
  readonly opening?: LessonCell;
  /** The opening's `#` heading, if it has one. */
  readonly heading: string;
  /** That, for where no Markdown is read. */
  readonly title: string;
  readonly language: string;
  readonly sections: Section[];
  readonly exercises: Exercise[];
  /** Whether it is a notebook that was handed out, and may hold a student's answers. */
  readonly isHandedOut: boolean;
  /** The exercises that students hand in: all of them, once one has a check or is tagged `written` or `points:N`. */
  readonly homework: Exercise[];
  /** Set if it was made from a course file. */
  readonly course?: CourseMark;

  constructor(
    readonly notebook: Notebook,
    readonly file: string,
    /** What its exports are named after. A course file numbers its lessons anew. */
    readonly fileName = file.split(/[\\/]/).at(-1)!,
  ) {
    this.course = courseMarkOf(notebook);
    this.cells = readCells(notebook, file);
    const read = this.cells.filter((cell) => !isProjected(cell));
    this.opening = read.find(({ type, hiddenAs }) => type === "markdown" && !hiddenAs);
    this.heading = (this.opening && headingsIn(this.opening, "#")[0]) ?? "";
    this.title = unescaped(this.heading);
    const [kernel, info] = [notebook.metadata.kernelspec, notebook.metadata.language_info].map(Object);
    this.language = kernel.language ?? info.name ?? /^python/.exec(kernel.name)?.[0] ?? "typescript";
    this.sections = findSections(this.cells);
    this.exercises = findExercises(read);
    this.isHandedOut = notebook.cells.some(
      ({ metadata }) => marksOf(metadata).answer ?? marksOf(metadata).text,
    );
    const isSet = ({ checks, cells }: Exercise) =>
      checks.length > 0 || cells.some(({ tags, points }) => tags.has("written") || points.length > 0);
    this.homework = !this.isHandedOut && this.exercises.some(isSet) ? this.exercises : [];
  }

  /** Whether our kernel can run it. */
  get isRunnable(): boolean {
    return /^(type|java)script$/i.test(this.language);
  }

  get hasSecrets(): boolean {
    return this.cells.some(({ hiddenAs }) => hiddenAs) || findSolutionMarks(this.cells).size > 0;
  }

  /** The cells that an edition reads: all that it gets, but for those on the slides alone. */
  cellsOf(edition: Edition): LessonCell[] {
    return this.allCellsOf(edition).filter((cell) => !isProjected(cell));
  }

  /** Both editions show the same slides. The teacher's has more to say beside them. */
  slidesOf(edition: Edition): Slide[] {
    return findSlides(this.sections, this.allCellsOf(edition));
  }

  /** Every route to students asks here, so none hands out a marked solution. */
  private allCellsOf(edition: Edition): LessonCell[] {
    if (edition === "teacher") return this.cells;
    const cells = this.cells.filter(({ hiddenAs }) => !hiddenAs);
    const marks = findSolutionMarks(this.cells);
    const marked = cells.flatMap((cell) => {
      const mark = marks.get(cell);
      return mark
        ? `${cell.where}: "${mark}" marks a part to hide, but students would get this cell whole.`
        : [];
    });
    if (marked.length === 0) return cells;
    const advice =
      'Move that part to a cell of its own tagged "solution" or "teacher" (a hidden test: "check" and "teacher"), ' +
      "and remove the marks. Nothing was written for students.";
    throw new Error([...marked, advice].join("\n"));
  }

  /** The homework that an edition has room to answer. Throws if what a question is worth is in doubt. */
  homeworkOf(edition: Edition): Exercise[] {
    const faults = (this.homework.length > 0 ? this.cells : []).flatMap((cell) => {
      const fault = pointsFault(cell, this.exercises);
      return fault ? `${cell.where}: ${fault}` : [];
    });
    if (faults.length > 0) throw new Error(faults.join("\n"));
    return edition === "student" ? this.homework : [];
  }
}
