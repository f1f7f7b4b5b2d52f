/** The rules of docs/lessons.md that let a course file leave out any lesson, section or exercise. */
import type { Lesson } from "../../lib/workbench/lesson/lesson";

const PART = /<!-- (needs:[^>]*) -->((?:(?!<!--).)*)<!-- \/needs -->/g;
const REFERENCE = /(?<!ipynb\)|\d 课的?)第 ([\d、至 ]+) 节|第 ([\d、至 ]+) 课|(?<!\*\*)练习 ([\d、]+)/g;
/** Wording that points somewhere, but that an export cannot rewrite. */
const VAGUE = /[上下]一[课节题]|[前后][两三四几]+[课节]|[前后]面[的各几]课|第 \d+ 到第/;

const needsIn = (text: string) => Array.from(text.matchAll(/needs:(\w+)/g), ([, name]) => name);
const numberOf = (title: string) => /^(\d+)\. /.exec(title)?.[1];

/** What a text points to, named as a mark names it: "3", "lesson8" or "exercise2". */
function targetsIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, sections, lessons, exercises]) => {
    const kind = lessons ? "lesson" : exercises ? "exercise" : "";
    return (sections ?? lessons ?? exercises).match(/\d+/g)!.map((number) => kind + number);
  });
}

export function* referenceProblems({ title, sections, exercises, cells }: Lesson): Iterable<string> {
  const headings = new Map<string, string[]>();
  for (const section of sections) {
    const number = numberOf(section.title);
    const heading = section.cells.find(({ source }) => source.startsWith(`## ${section.title}`));
    if (section.title && !heading) yield `"${section.title}" does not begin a cell.`;
    if (number) headings.set(number, heading?.stored.metadata.tags ?? []);
  }
  const granted = [...headings.keys()].filter((number) =>
    /foundation|required/.test(`${headings.get(number)}`),
  );
  const withNeeds = (name: string): string[] => [
    name,
    ...needsIn(`${headings.get(name)}`).flatMap(withNeeds),
  ];
  const ownExercises = exercises.map((_, i) => `exercise${i + 1}`);

  for (const section of sections) {
    const isHomework = (i: number) => section.title === "练习" && i === 0;
    const students = section.cells.filter(({ type, hiddenAs }) => type === "markdown" && !hiddenAs);
    for (const [i, { source, stored, where }] of students.entries()) {
      const given = [
        ...targetsIn(title),
        ...granted,
        numberOf(section.title) ?? "",
        ...needsIn(`${stored.metadata.tags}`),
      ];
      if (isHomework(i)) given.push(...ownExercises);
      // The project's exercises build on one another, so all of them are set.
      if (title.includes("期末项目")) given.push(...ownExercises);
      for (const line of source.split("\n").filter((line) => !/^[上下]一课：/.test(line))) {
        if (VAGUE.test(line)) yield `${where} says ${VAGUE.exec(line)![0]}; name it by its number.`;
        const rest = line.replace(PART, "");
        for (const [, marks, text] of [["", "", rest], ...line.matchAll(PART)]) {
          const present = [...given, ...needsIn(rest + marks)].flatMap(withNeeds);
          for (const target of targetsIn(text).filter((target) => !present.includes(target)))
            yield `${where} points to what may be left out, with no needs:${target}.`;
        }
      }
    }
  }

  for (const { source, stored, where } of cells) {
    if (/^(- |> |\d\. )?<!--/m.test(source)) yield `${where} begins a line with a comment.`;
    for (const name of needsIn(`${stored.metadata.tags} ${source}`)) {
      if (!headings.has(name) && !ownExercises.includes(name) && !name.startsWith("lesson"))
        yield `${where} has needs:${name}, which names nothing.`;
    }
    const isSummary = /^(#+ 小结|\*\*学习目标)/m.test(source);
    for (const line of isSummary ? source.split("\n") : []) {
      if (line.includes("（选讲）") && !line.includes("needs:"))
        yield `${where} has a （选讲） with no needs.`;
    }
    const timing = /^\*\*时间安排.*开场.*/.exec(source)?.[0];
    for (const [number] of timing ? headings : []) {
      const isReference = sections.some(({ title }) => title === `${number}. 中英术语表`);
      if (!isReference && !new RegExp(`第 ${number} 节 \\d+ 分钟`).test(timing!))
        yield `Its 时间安排 has no "第 ${number} 节 N 分钟".`;
    }
  }
}
