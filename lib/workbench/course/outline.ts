/** A lesson as the parts that a course file can pick: its sections and its exercises, by their numbers. */
import path from "node:path";
import { isProjected, type Section } from "../lesson/cells";
import { LESSON_NUMBER } from "../lesson/course-mark";
import { Lesson, type LessonCell } from "../lesson/lesson";
import type { Cell } from "../lesson/notebook";

export interface Part {
  number: number;
  /** For a message: such as 第 3 节“k 取多少”, or 练习 2. */
  name: string;
  title: string;
  /** The cell with its heading or its question, whose tags hold for all of it. */
  head: LessonCell;
  cells: LessonCell[];
}

export const SECTION_NUMBER = /^(第\s*)?(\d+)(\s*节[\s：:]*|[.、．](?!\d)\s*|\s+)/;
const CLOSING = /^(小结|总结|小测|练习|作业|习题|延伸阅读|参考文献)$/;

/** Every cell gets its id, and every `##` heading begins a cell. */
function splitAtHeadings(lesson: Lesson): Lesson {
  const cells = lesson.cells.flatMap((cell): Cell[] => {
    const { id, stored, source, type, role } = cell;
    const mayHold = type === "markdown" && !role && !isProjected(cell);
    const marks = mayHold ? [...source.matchAll(/^(```|~~~)[^]*?^\1|<!--[^]*?-->|^## /gm)] : [];
    const cuts = marks.flatMap(({ 0: mark, index }) =>
      mark === "## " && source.slice(0, index).trim() ? index : [],
    );
    return [0, ...cuts].map((cut, i) => ({
      ...stored,
      id: i === 0 ? id : `${id}-part-${i + 1}`,
      source: i < cuts.length ? source.slice(cut, cuts[i]).trimEnd() : source.slice(cut),
    }));
  });
  const nbformat_minor = Math.max(5, lesson.notebook.nbformat_minor);
  return new Lesson({ ...lesson.notebook, nbformat_minor, cells }, lesson.file);
}

/** The numbers as they are written. Where they are missing or repeat, the parts are counted. */
function numbered(written: (string | undefined)[]): number[] {
  const areSound = written.every(Boolean) && new Set(written).size === written.length;
  return written.map((number, i) => (areSound ? Number(number) : i + 1));
}

/** If some headings have numbers, one between them that has none belongs to the section above. */
function sectionsOf({ sections }: Lesson): Part[] {
  const hasNumbers = sections.some(({ title }) => SECTION_NUMBER.test(title));
  const picked = sections.filter(({ title }) =>
    hasNumbers ? SECTION_NUMBER.test(title) : title && !CLOSING.test(title),
  );
  const numbers = numbered(picked.map(({ title }) => SECTION_NUMBER.exec(title)?.[2]));
  return picked.map((section, i) => {
    const from = sections.indexOf(section);
    const cells = sections
      .slice(from, picked[i + 1] ? sections.indexOf(picked[i + 1]) : from + 1)
      .flatMap((one) => one.cells);
    const title = section.title.replace(SECTION_NUMBER, "").replace(/（选讲）$/, "");
    return { number: numbers[i], name: `第 ${numbers[i]} 节“${title}”`, title, head: headOf(section), cells };
  });
}

export const headOf = ({ cells }: Section): LessonCell =>
  cells.find((cell) => !isProjected(cell) && !cell.hiddenAs)!;

/** An exercise reaches from its question to the last of its checks and of the teacher's cells below them. */
function exercisesOf({ cells, exercises }: Lesson): Part[] {
  const firsts = exercises.filter(
    ({ name }, i) => i === 0 || !name.endsWith("）") || exercises[i].cells[0].type !== "code",
  );
  const numbers = numbered(firsts.map(({ name }) => /^练习 (\d+)$/.exec(name)?.[1]));
  return firsts.map(({ cells: [head] }, i) => {
    const rest = cells.slice(cells.indexOf(head), firsts[i + 1] && cells.indexOf(firsts[i + 1].cells[0]));
    const own = exercises.flatMap((one) => [...one.cells, ...one.solutions, ...one.checks]);
    let end = rest.findLastIndex((cell) => own.includes(cell)) + 1;
    while (rest[end]?.hiddenAs) end++;
    const name = `练习 ${numbers[i]} `;
    return { number: numbers[i], name, title: name, head, cells: rest.slice(0, end) };
  });
}

export class Outline {
  readonly lesson: Lesson;
  /** The N of a title 第 N 课. */
  readonly number?: number;
  /** Without that. */
  readonly title: string;
  readonly sections: Part[];
  readonly exercises: Part[];

  constructor(whole: Lesson) {
    const lesson = (this.lesson = splitAtHeadings(whole));
    const number = LESSON_NUMBER.exec(lesson.title)?.[1];
    this.number = number === undefined ? undefined : Number(number);
    this.title = lesson.heading.replace(LESSON_NUMBER, "") || path.parse(lesson.file).name;
    this.sections = sectionsOf(lesson);
    this.exercises = exercisesOf(lesson);
  }

  sectionOf(cell: LessonCell): Part | undefined {
    return this.sections.find(({ cells }) => cells.includes(cell));
  }

  exerciseOf(cell: LessonCell): Part | undefined {
    return this.exercises.find(({ cells }) => cells.includes(cell));
  }
}
