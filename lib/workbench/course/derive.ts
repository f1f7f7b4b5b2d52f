/** Makes a notebook for each entry of a course file. The exports and the marker take these as they take any lesson. */
import path from "node:path";
import { isTool } from "../handout/export/tool";
import { decodeUrl } from "../handout/render/tree";
import { isProjected } from "../lesson/cells";
import { bylineOf, COURSE_MARK, type CourseMark } from "../lesson/course-mark";
import { Lesson, type LessonCell } from "../lesson/lesson";
import type { Cell } from "../lesson/notebook";
import { choose } from "./choose";
import type { CourseFile, Entry, Fault } from "./file";
import { groundworkFor } from "./groundwork";
import { headOf, type Outline, type Part, SECTION_NUMBER } from "./outline";
import { withoutIdleParameters } from "./parameters";
import { asMarkdown, homeworkSlide, sectionTimes, TIMING, withoutUnmet } from "./prose";
import { withPythonNeeded } from "./python";
import { type Context, inCode, inOutputs, inMarkdown, type Placed, urlOf } from "./references";

/** The notebooks that a course's lessons may refer to. */
export interface Shelf {
  at(file: string): Outline | undefined;
  /** The lessons that a notebook means when it says 第 N 课. */
  seriesOf(outline: Outline): Outline[];
  /** Whether two are one lesson, or copies of one. */
  isSame(a: Outline, b: Outline): boolean;
}

export interface Course extends Omit<CourseFile, "entries"> {
  /** Tells it from other courses. */
  id: string;
  entries: (Entry & { outline: Outline })[];
}

const PAGER = /(?:^|\n\n)[上下]一课：.*\s*$/;
const TITLE = /^(```|~~~)[^]*?^\1|^# +(.*)/gm;
/** Holds the place of the title while the references are rewritten. */
const HEADING = "\0";

const markdownCell = (id: string, source: string, metadata: Cell["metadata"] = {}): Cell => ({
  cell_type: "markdown",
  id,
  source,
  metadata,
});
const numbersIfPicked = (kept: Part[], all: Part[]) =>
  all.every((part, i) => part === kept[i]) ? undefined : kept.map(({ number }) => number);

function pagerOf({ number = NaN }: Placed, all: Placed[]): string {
  const links = all.flatMap((other) => {
    const step = other.number! - number;
    return Math.abs(step) === 1 ? `${step < 0 ? "上" : "下"}一课：[${other.title}](${urlOf(other)})` : [];
  });
  return links.join("　｜　");
}

function proseOf(cell: LessonCell, context: Context, heading: string, hasTimetable: boolean): string {
  const { here, section } = context;
  const { outline } = here;
  const { lesson } = outline;
  let text = withoutUnmet(cell.source.replace(/\r\n?/g, "\n"), here);
  if (cell.tags.has("python")) text = withPythonNeeded(text, cell, here.cells, lesson.cells);
  if (cell === lesson.cells.at(-1)) text = text.replace(PAGER, "");
  if (cell.hiddenAs && hasTimetable) text = text.replace(TIMING, "").trimStart();
  if (cell.hiddenAs && numbersIfPicked(here.sections, outline.sections)) text = sectionTimes(text, here);
  const namesHomework =
    isProjected(cell) &&
    !section &&
    lesson.sections.some(
      ({ title, cells }) => title && cells.includes(cell) && cells.some((one) => outline.exerciseOf(one)),
    );
  if (namesHomework && numbersIfPicked(here.exercises, outline.exercises)) text = homeworkSlide(text, here);

  let hasTitle =
    here.number !== undefined &&
    (cell === lesson.opening || (isProjected(cell) && lesson.sections[0].cells.includes(cell)));
  text = text.replace(TITLE, (whole, _, title) =>
    hasTitle && title ? ((hasTitle = false), HEADING) : whole,
  );
  text = inMarkdown(text, context).replace(HEADING, () => heading);
  if (!section) return text;
  const number = here.sections.indexOf(section) + 1;
  return text
    .replace(/(?<=^## +)\S.*/gm, (title) =>
      title.startsWith("第") ? title : title.replace(SECTION_NUMBER, `${number}$3`),
    )
    .replace(new RegExp(`(?<=^###+ +)${section.number}(?=\\.\\d)`, "gm"), String(number));
}

function notebookCells(
  context: Context,
  course: Course,
  all: Placed[],
  refuse: (problem: string) => void,
): Cell[] {
  const { here } = context;
  const { outline, number, title } = here;
  const { lesson } = outline;
  const heading = `# 第 ${number} 课\u3000${title}\n\n${asMarkdown(bylineOf(course))}\n`;
  const made = new Map<LessonCell, Cell>();
  for (const cell of here.cells) {
    const within = { ...context, section: outline.sectionOf(cell) };
    const copy = structuredClone(cell.stored);
    if (copy.cell_type === "code") {
      copy.source = inCode(copy.source, within);
      copy.outputs = inOutputs(copy.outputs, within);
    } else if (copy.cell_type === "markdown")
      copy.source = proseOf(cell, within, heading, course.timetable.length > 0)
        .replace(/\n{3,}/g, "\n\n")
        .trimEnd();
    const isBare = (source: string) => !source.replace(isProjected(cell) ? /^##+ .*/ : "", "").trim();
    if (!isBare(copy.source) || isBare(cell.source)) made.set(cell, copy);
  }
  // 小结 or 小测 may be left with nothing under it.
  for (const section of lesson.sections.slice(1).filter(({ cells }) => !outline.sectionOf(cells[0]))) {
    const head = headOf(section);
    const isEmpty = (sourceOf: (cell: LessonCell) => string | undefined) =>
      section.cells.every(
        (cell) =>
          isProjected(cell) ||
          !sourceOf(cell)
            ?.replace(cell === head ? /^## .*/m : PAGER, "")
            .trim(),
      );
    if (isEmpty((cell) => made.get(cell)?.source) && !isEmpty(({ source }) => source))
      for (const cell of section.cells) made.delete(cell);
  }

  // A question is homework by the checks of others, which may be gone.
  for (const { cells, handPoints } of numbersIfPicked(here.exercises, outline.exercises)
    ? lesson.homework
    : []) {
    const metadata = made.get(cells[0])?.metadata;
    if (metadata && handPoints && cells.every(({ points }) => points.length === 0))
      metadata.tags = [metadata.tags ?? [], `points:${handPoints}`].flat();
  }

  const groundwork = groundworkFor(outline, [...made.keys()], refuse);
  const cells = [...made].flatMap(([cell, copy]) => [
    ...(groundwork.get(cell) ?? []).map((one) => ({ ...one, source: inCode(one.source, context) })),
    copy,
  ]);
  if (number !== undefined && !lesson.title) cells.unshift(markdownCell("course-title", heading.trimEnd()));
  if (number === 1 && course.timetable.length > 0) {
    const text = ["**本课程的时间安排**\n", ...course.timetable.map((line) => `- ${asMarkdown(line)}`)].join(
      "\n",
    );
    const note = markdownCell("course-timetable", text, {
      tags: ["teacher"],
      slideshow: { slide_type: "notes" },
    });
    cells.splice(lesson.title ? cells.indexOf(made.get(lesson.opening!)!) + 1 : 1, 0, note);
  }
  const pager = PAGER.test(lesson.cells.at(-1)?.source ?? "") && pagerOf(here, all);
  return pager
    ? [...cells, markdownCell("course-pager", pager, { slideshow: { slide_type: "skip" } })]
    : cells;
}

/** The tools that a lesson's kept text sends students to. */
function toolsOf(here: Placed, shelf: Shelf): Outline[] {
  const read = here.number ? here.cells.filter(({ hiddenAs }) => !hiddenAs) : [];
  return read
    .flatMap(({ source }) => withoutUnmet(source, here).match(/(?<=\]\()[^()\n]*\.ipynb/g) ?? [])
    .flatMap((url) => shelf.at(path.resolve(here.outline.lesson.file, "..", decodeUrl(url))) ?? [])
    .filter(({ lesson }) => isTool(lesson));
}

/** `remark` hears what is no mistake, but may not have been meant. */
export function deriveLessons(course: Course, shelf: Shelf, fault: Fault, remark: Fault): Lesson[] {
  const { entries, title, teacher, id } = course;
  const faultIn =
    ({ place, notebook }: Entry, hear = fault): Fault =>
    (line, problem) =>
      hear(line, `lessons 第 ${place} 项（${notebook}）：${problem}`);
  const numbered = (from: Outline, number: number) =>
    shelf.seriesOf(from).find((one) => one.number === number);
  const placeOf = (outline: Outline) => {
    const own = entries.findIndex((entry) => entry.outline === outline);
    return own >= 0 ? own : entries.findIndex((entry) => shelf.isSame(entry.outline, outline));
  };

  let count = 0;
  const all = entries.map((entry): Placed => {
    const { outline } = entry;
    const lacking = (number: number, section?: number) => {
      const other = numbered(outline, number);
      const taken = other && entries[placeOf(other)];
      if (other && !taken) return `《${other.title}》一课`;
      return section && taken?.sections?.list.includes(section) === false
        ? `《${other!.title}》一课的第 ${section} 节`
        : undefined;
    };
    const number = isTool(outline.lesson) ? undefined : ++count;
    const name = path.basename(outline.lesson.file);
    const fileName = number
      ? `${String(number).padStart(2, "0")}-${name.replace(/^\d{1,3}[-_ ]/, "")}`
      : name;
    const title =
      entry.title || !outline.lesson.title ? asMarkdown(entry.title || outline.title) : outline.title;
    return { ...choose(outline, entry, lacking, faultIn(entry)), outline, number, fileName, title };
  });

  const tool = all.flatMap((here) => toolsOf(here, shelf)).find((one) => placeOf(one) < 0);
  if (tool) {
    const added = {
      place: entries.length + 1,
      line: 1,
      notebook: tool.lesson.file,
      title: "",
      outline: tool,
    };
    return deriveLessons({ ...course, entries: [...entries, added] }, shelf, fault, remark);
  }

  return all.map((here, index) => {
    const { outline, fileName } = here;
    const { notebook, file } = outline.lesson;
    const context: Context = {
      here,
      numbered: (number) => (number === outline.number ? outline : numbered(outline, number)),
      // A copy of a lesson in another folder still links to its neighbours.
      at: (linked) =>
        shelf.at(linked) ??
        shelf.seriesOf(outline).find(({ lesson }) => path.basename(lesson.file) === path.basename(linked)),
      placed: (other) => all[placeOf(other)],
    };
    const entry = entries[index];
    for (const text of here.remarks) faultIn(entry, remark)(entry.line, text);
    const made = notebookCells(context, course, all, (problem) => faultIn(entry)(entry.line, problem));
    const cells = withoutIdleParameters(made, notebook.cells);
    const mark: CourseMark = {
      version: 1,
      title,
      teacher,
      origin: outline.lesson.title || outline.title,
      key: `${path.parse(file).name}@${id}`,
      sections: numbersIfPicked(here.sections, outline.sections),
      exercises: numbersIfPicked(here.exercises, outline.exercises),
    };
    return new Lesson(
      { ...notebook, metadata: { ...notebook.metadata, [COURSE_MARK]: mark }, cells },
      file,
      fileName,
    );
  });
}
