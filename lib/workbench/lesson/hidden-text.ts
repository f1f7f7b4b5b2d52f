/** Text that its author meant to hide, in a cell that students get. */
import MarkdownIt from "markdown-it";
import type { LessonCell } from "./cells";

/** How nbgrader, otter-grader, MyST, Quarto and people mark a part of a cell. */
const SOLUTION_MARK = new RegExp(
  [
    /(?<![a-z])(?:begin|end|start)[ \t_-]+(?:solution|answer|hidden|mark[ _-]scheme)(?:[ _-]tests?)?(?![a-z])/,
    /(?<![a-z])solution[ \t_-]+(?:begin|start)(?![a-z])|<solution>/,
    /(?:\/\/|#) *solution(?: no prompt)?[ \t]*$|^(?:\/\/|#) *(?:hidden|ignore)[ \t]*$/,
    /^\*\*solution:?\*\*|^(?:\/\/|#)\| *include: *false/,
    /^[ \t]*(?:`{3,}|:{3,}) *\{?\.?solution\b/,
    /(?:答案|解答|隐藏测试)(?:开始|结束)[^\p{L}\n]*$/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "imu",
);
const HIDDEN_ELEMENT = /<[a-z][^<>]*(?:\shidden[\s=>]|display: *none|visibility: *hidden)/i;

const parser = new MarkdownIt({ html: true }).disable("strip_references");

/**
 * Another tool's mark of a solution. It cannot just be cut out: what should stand in its place, and which
 * outputs and later cells give it away, only the author knows.
 */
export function solutionMarkIn({ type, source }: Pick<LessonCell, "type" | "source">): string | undefined {
  const element =
    type === "markdown" && source.includes("<") ? HIDDEN_ELEMENT.exec(parser.render(source)) : null;
  return (SOLUTION_MARK.exec(source) ?? element)?.[0].trim();
}

const BRACKET = /(?<![a-z])(begin|end)[ \t_-]+(?:solution|hidden)/gi;

/** Each cell that has such a mark, or lies between two: otter-grader puts them in cells of their own. */
export function findSolutionMarks(cells: LessonCell[]): Map<LessonCell, string> {
  const marks = new Map<LessonCell, string>();
  let opened: { at: number; mark: string } | undefined;
  cells.forEach((cell, at) => {
    const own = solutionMarkIn(cell);
    if (own) marks.set(cell, own);
    for (const [mark, side] of cell.source.matchAll(BRACKET)) {
      const isEnd = side.toLowerCase() === "end";
      if (isEnd && opened)
        for (const between of cells.slice(opened.at + 1, at)) marks.set(between, opened.mark);
      opened = isEnd ? undefined : { at, mark };
    }
  });
  return marks;
}

/** One in a code span is shown, and stays. The parser tells which is which. */
function withoutHtmlComments(markdown: string): string {
  const rendered = parser.render(markdown.replace(/<!--/g, (opener, at) => `${opener}@${at};`));
  let kept = "";
  let from = 0;
  for (const [, at] of rendered.matchAll(/<!--@(\d+);/g)) {
    if (Number(at) < from) continue;
    kept += markdown.slice(from, Number(at));
    from = `${markdown}-->`.indexOf("-->", Number(at)) + "-->".length;
  }
  return kept + markdown.slice(from);
}

/** `[//]: # (…)` is the definition of a link that nothing uses. */
function withoutUnusedLinks(markdown: string): string {
  const lines = markdown.split("\n");
  const rendered = parser.render(markdown);
  const definitions = parser.parse(markdown, {}).filter(({ type }) => type === "reference_definition");
  for (const { map } of definitions) {
    const [start, end] = map!;
    const old = lines.slice(start, end);
    // What opens the line, such as a quotation's mark, stays.
    lines.splice(start, end - start, old[0].replace(/\[.*/s, ""), ...old.slice(1).map(() => ""));
    if (parser.render(lines.join("\n")) !== rendered) lines.splice(start, end - start, ...old);
  }
  return lines.join("\n");
}

/** Markdown less its comments, which no reader of the rendered cell would have seen. */
export function withoutComments(markdown: string): string {
  return withoutUnusedLinks(withoutHtmlComments(markdown.replace(/\r\n?/g, "\n")));
}
