/** Which of a lesson's cells an entry of a course file keeps, and in what order. */
import type { LessonCell } from "../lesson/lesson";
import type { Entry, Fault, Numbers } from "./file";
import type { Outline, Part } from "./outline";

export interface Chosen {
  sections: Part[];
  exercises: Part[];
  cells: LessonCell[];
  /** Whether the course has what a mark `needs:…` names. */
  has(need: string): boolean;
  /** What the instructor should know of their choice, though it can be made. */
  remarks: string[];
}

function pick(all: Part[], { list, line }: Numbers, kind: "节" | "练习", fault: Fault): Part[] {
  const offered = all.map(({ number, title }) => (kind === "节" ? `${number} ${title}` : number)).join("、");
  return list.flatMap((number) => {
    const part = all.find((one) => one.number === number);
    const name = kind === "节" ? `第 ${number} 节` : `练习 ${number}`;
    if (!part)
      fault(line, `没有${name}。${offered ? `可以选的是 ${offered}` : `这个笔记本里没有可以选的${kind}`}。`);
    return part ?? [];
  });
}

/** `kept` take the places of `all`, in their own order. */
function refill(cells: LessonCell[], all: Part[], kept: Part[]): LessonCell[] {
  const waiting = [...kept];
  return cells.flatMap((cell) => {
    const part = all.find((one) => one.cells.includes(cell));
    if (!part) return cell;
    return cell === part.cells[0] && kept.includes(part) ? waiting.shift()!.cells : [];
  });
}

/** `lacking` names a lesson, or a section of it, if the course leaves that out. */
export function choose(
  outline: Outline,
  entry: Entry,
  lacking: (lesson: number, section?: number) => string | undefined,
  fault: Fault,
): Chosen {
  /** The name of what a mark asks for, unless that is there. */
  function missing(need: string, among: Part[]): string | undefined {
    const [, kind, number, section] = /^(\D*)(\d+)\.?(\d*)/.exec(need)!;
    if (kind === "lesson") return lacking(Number(number), Number(section));
    const part = outline[kind ? "exercises" : "sections"].find((one) => one.number === Number(number));
    return part && !among.includes(part) ? part.name : undefined;
  }
  const missedBy = ({ head }: Part, among: Part[]) =>
    head.needs.flatMap((need) => missing(need, among) ?? []);

  const sections = entry.sections
    ? pick(outline.sections, entry.sections, "节", fault)
    : outline.sections.filter(
        (part) => missedBy(part, [...outline.sections, ...outline.exercises]).length === 0,
      );
  const remarks: string[] = [];
  for (const part of outline.sections) {
    const { name, number, head } = part;
    const place = sections.indexOf(part);
    const missed = missedBy(part, [
      ...(entry.sections ? sections.slice(0, place) : sections),
      ...outline.exercises,
    ]).join("、");
    if (place >= 0) {
      if (missed) remarks.push(`${name}原是接着${missed}讲的。代码照常运行，请在课上补几句。`);
    } else if (!entry.sections) remarks.push(`${name}要用到${missed}，一并去掉了。`);
    else if (head.tags.has("required"))
      fault(entry.sections.line, `${name}不能去掉，这一课离不开它。请把 ${number} 加进 sections。`);
    else if (head.tags.has("foundation"))
      remarks.push(`没有选${name}。代码照常运行，但其余的正文、小结、小测和练习仍当学生学过它。`);
  }

  let cells = refill(outline.lesson.cells, outline.sections, sections);
  const lacks = (part: Part) =>
    cells.includes(part.head)
      ? missedBy(part, [...sections, ...wanted])
      : [outline.sectionOf(part.head)!.name];
  const inPlace = (some: Part[]) => some.toSorted((a, b) => cells.indexOf(a.head) - cells.indexOf(b.head));
  const wanted = entry.exercises
    ? pick(outline.exercises, entry.exercises, "练习", fault)
    : inPlace(outline.exercises);
  const exercises = wanted.filter((part) => lacks(part).length === 0);
  if (entry.exercises) {
    const { line } = entry.exercises;
    for (const part of wanted)
      for (const name of lacks(part))
        fault(line, `${part.name}要用到${name}。请把它选上，或者去掉这道练习。`);
    const places = inPlace(exercises);
    const moved = exercises.find(
      ({ head }, i) => outline.sectionOf(head) !== outline.sectionOf(places[i].head),
    );
    if (moved) fault(line, `${moved.name}不能换到别的节里去。请按各节的先后排列 exercises。`);
  } else
    for (const part of wanted.filter((one) => !exercises.includes(one)))
      remarks.push(`${part.name}要用到${lacks(part).join("、")}，一并去掉了。`);
  cells = refill(cells, outline.exercises, exercises);

  const has = (need: string) => !missing(need, [...sections, ...exercises]);
  // What stands around the exercises, under their own heading, goes with the last of them.
  const holdsHomework = (some: LessonCell[]) =>
    some.some((cell) => outline.exerciseOf(cell) && !outline.sectionOf(cell));
  const idle = outline.lesson.sections.filter(
    (one) => exercises.length === 0 && one.title && holdsHomework(one.cells),
  );
  const isMet = (cell: LessonCell) => cell.needs.every(has) || sections.some(({ head }) => head === cell);
  cells = cells.filter((cell) => isMet(cell) && !idle.some((one) => one.cells.includes(cell)));
  return { sections, exercises, cells, has, remarks };
}
