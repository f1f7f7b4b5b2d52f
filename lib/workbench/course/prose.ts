/** What goes from a kept cell because it rests on a part that is left out. */
import { NEEDS } from "../lesson/roles";
import type { Chosen } from "./choose";

const MARK = String.raw`<!--(?: *${NEEDS})+ *-->`;
const SPAN = new RegExp(String.raw`(${MARK})((?:(?!<!--).)*)<!-- */needs *-->`, "g");
const ITEM = /^ *(?:[-*+]|\d+\.) /;
const TABLE_HEAD = /^\|.*\n\|[-:| ]+$/;

/** Takes out the lines that `goes` picks, with what is indented under them, and a label that is left with nothing. */
export function withoutLines(markdown: string, goes: (line: string) => boolean): string {
  const blocks: string[] = [];
  for (const block of markdown.split(/\n\n/)) {
    let depth = Infinity;
    const lines = block.split("\n").filter((line) => {
      if (line.search(/\S/) > depth) return false;
      depth = goes(line) ? line.search(/\S/) : Infinity;
      return depth === Infinity;
    });
    let [rest, count] = [lines.join("\n"), 0];
    if (rest !== block) rest = rest.replace(/^\d+(?=\. )/gm, () => String(++count));
    if (rest === block || (rest.trim() && !TABLE_HEAD.test(rest.trim()))) blocks.push(rest);
    else if ((rest.trim() || ITEM.test(block)) && blocks.at(-1)?.startsWith("**")) blocks.pop();
  }
  return blocks.join("\n\n");
}

/** Acts on the comments `<!-- needs:N -->`, and removes them. */
export function withoutUnmet(markdown: string, { has }: Chosen): string {
  const isMet = (marks: string) => [...marks.matchAll(new RegExp(NEEDS, "g"))].every(([, need]) => has(need));
  const marks = new RegExp(` ?${MARK}`, "g");
  const spanned = markdown.replace(SPAN, (_, mark, __, text) => (isMet(mark) ? text : ""));
  return withoutLines(spanned, (line) => !(line.match(marks) ?? []).every(isMet)).replace(marks, "");
}

/** The slide that names the homework has an item for each exercise. */
export function homeworkSlide(markdown: string, { exercises }: Chosen): string {
  const item = /^(?:(\d+)\. |- \*\*练习 *(\d+)).*\n?/gm;
  const items = new Map(
    Array.from(markdown.matchAll(item), ([line, a, b]) => [Number(a ?? b), line.trimEnd()]),
  );
  const list = exercises.flatMap(({ number }, i) => items.get(number)?.replace(/^\d+/, String(i + 1)) ?? []);
  let count = 0;
  return markdown
    .replace(item, () => (count++ ? "" : `${list.join("\n")}\n`))
    .replace(/^(#+ ).*道.*/, "$1课后作业");
}

export const TIMING = /^\*\*时间安排\*\*.*/m;

/** The teacher note's timing is of the whole lesson. What still holds of it is each kept section's time. */
export function sectionTimes(markdown: string, { sections }: Chosen): string {
  return markdown.replace(TIMING, (line) => {
    const times = sections.flatMap(({ number }) => new RegExp(`第 ${number} 节 \\d+ 分钟`).exec(line) ?? []);
    const [opening, closing] = [/开场 \d+ 分钟/, /小结[^，。]* \d+ 分钟/].map(
      (piece) => piece.exec(line) ?? [],
    );
    return times.length > 0 ? `**时间安排**：${[...opening, ...times, ...closing].join("，")}。` : "";
  });
}

/** Markdown that shows a text as it is. JupyterLab would take two dollar signs in one element for a formula. */
export function asMarkdown(text: string): string {
  return text.replace(
    /[\\$*`"'[\]<>&~#|@]|:(?=\/)|^[-+=]|(?<=^\d+)[.)]|(?<![a-z\d])_|_(?![a-z\d])/gi,
    (sign) => {
      const entity = `&#${sign.charCodeAt(0)};`;
      return "$\\".includes(sign) ? `<span>${entity}</span>` : entity;
    },
  );
}
