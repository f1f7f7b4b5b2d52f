/** One lesson as an `<article>`, which the lesson's page and the whole-course page both hold. */
import path from "node:path";
import type { Element } from "hast";
import { type Content, html, type Html } from "../../../core/html";
import type { Edition, Lesson, LessonCell, Warn } from "../../lesson/lesson";
import { waitingBundle } from "../../lesson/marks";
import type { Output } from "../../lesson/notebook";
import { type LiveLesson, MANIFEST_CLASS, type Parts } from "../manifest";
import { handoutName } from "../names";
import type { CellContext } from "../render/context";
import { renderMarkdown } from "../render/markdown";
import { extractFormulas } from "../render/maths";
import { renderOutput } from "../render/outputs";
import { numberLabels } from "../render/tex";
import { jsonScript, serialize, textOf } from "../render/tree";
import { deckHtml } from "../slides/deck";
import { essayBelow, identityAbove } from "./answer-blanks";
import { joinCells } from "./boxes";
import { createHighlight } from "./highlight";
import { readImage } from "./image-files";
import { creditsHtml } from "./notices";
import { isTool, toolHtml } from "./tool";

export interface RenderedLesson {
  /** The handout's file name, without the extension. */
  name: string;
  /** An `<article>` that opens with an `<h1>`. Its links to notebooks lead nowhere yet. */
  html: Html;
  /** What its page must carry for its cells to run. */
  parts?: Parts;
}

const CODE_NAMES = [
  ["parameters", "参数"],
  ["check", "检查"],
  ["figure", "辅助代码"],
  ["exercise", "答题格"],
] as const;
const PYTHON = "Python 对照：用 scikit-learn 来写（默认参数）";
const UNANSWERED: Output = { output_type: "display_data", data: waitingBundle("untouched"), metadata: {} };

/** Counts figures and tables. The teacher's extra ones are counted apart, so both editions agree. */
function createLabels({ title }: Lesson): (kind: string, cell: LessonCell) => string {
  const number = /^第 *(\d+) *[课章讲]/.exec(title)?.[1];
  const counts = new Map<string, number>();
  return (kind, cell) => {
    const name = cell.hiddenAs ? `附${kind}` : kind;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name} ${number ? `${number}-` : ""}${counts.get(name)}`;
  };
}

/** The students' cells come first, so that both editions number their equations alike. */
function numberEquations(cells: LessonCell[]): CellContext["macros"] {
  const formulas = [...cells.filter((cell) => !cell.hiddenAs), ...cells.filter((cell) => cell.hiddenAs)]
    .filter(({ type }) => type === "markdown")
    .flatMap(({ source }) => extractFormulas(source).formulas);
  return numberLabels(formulas.filter(({ display }) => display).map(({ tex }) => tex));
}

function codeCellHtml(
  { source, tags, stored }: LessonCell,
  outputs: Output[],
  language: string,
  context: CellContext,
): Html {
  const hidden = (stored.metadata.jupyter ?? {}) as { source_hidden?: boolean; outputs_hidden?: boolean };
  const [tag, name] = CODE_NAMES.find(([one]) => tags.has(one)) ?? ["", "代码"];
  const attributes = ["figure", "check"].includes(tag)
    ? html`class="source auxiliary"`
    : html`class="source"${!hidden.source_hidden && " open"}`;
  const summary = html`<summary>${name} · ${source.trimEnd().split("\n").length} 行</summary>`;
  const code =
    source.trim() && html`<details ${attributes}>${summary}${context.highlight(source, language)}</details>`;
  const rendered = outputs.map((output) => renderOutput(output, context));
  const shown = html`${rendered.map((output) => html`<div class="stored">${output}</div>`)}`;
  const isFolded = rendered.some(String) && (hidden.outputs_hidden ?? stored.metadata.collapsed);
  return html`${code}${isFolded ? html`<details class="folded"><summary>输出</summary>${shown}</details>` : shown}`;
}

/** Gives what the rendering of each cell needs. */
export async function cellContexts(lesson: Lesson, edition: Edition, warn: Warn) {
  const fenced = lesson.cells.flatMap((cell) => cell.source.match(/(?<=```|~~~)\w+/g) ?? []);
  const highlight = await createHighlight([lesson.language, ...fenced]);
  const macros = numberEquations(lesson.cellsOf(edition));
  const nextLabel = createLabels(lesson);
  return (cell: LessonCell): CellContext => ({
    readImage: (url) => readImage(path.dirname(lesson.file), url),
    attachments: cell.stored.cell_type === "code" ? undefined : cell.stored.attachments,
    highlight,
    macros,
    nextLabel: (kind) => nextLabel(kind, cell),
    warn: (problem) => warn(`${cell.where}: ${problem}`),
  });
}

/** With `live`, the article ends with what the page's script needs to run its cells. */
export async function renderLesson(
  lesson: Lesson,
  edition: Edition,
  warn: Warn,
  live?: LiveLesson,
): Promise<RenderedLesson> {
  const { file, language } = lesson;
  const cells = lesson.cellsOf(edition);
  const homework = lesson.homeworkOf(edition);
  const contextOf = await cellContexts(lesson, edition, warn);
  let heading = html`<h1>${path.basename(file).replace(/\.ipynb$/i, "")}</h1>`;

  function cellHtml(cell: LessonCell): Content {
    const { stored, source } = cell;
    const context = contextOf(cell);
    const place = cells.indexOf(cell);
    if (stored.cell_type === "code" && isTool(lesson)) return toolHtml(cell);
    if (stored.cell_type === "code") {
      const waits = homework.some(({ checks }) => checks.includes(cell));
      const content = codeCellHtml(cell, waits ? [UNANSWERED] : stored.outputs, language, context);
      const kind = cell.tags.has("groundwork") && " data-groundwork";
      return html`<div${live && html` class="cell"`}${kind} data-cell="${place}">${content}</div>`;
    }
    if (!source.trim()) return "";
    if (cell.type !== "markdown") return context.highlight(source, "text");

    const blocks = renderMarkdown(source, context).children;
    const title = blocks.findIndex((node) => (node as Element).tagName === "h1");
    if (cell === lesson.opening && title >= 0) heading = serialize(blocks.splice(title, 1));
    // The page has its own links to the lessons before and after, which lead only to what was exported.
    const last = blocks.findLast((node) => node.type === "element");
    const isPager = cell === cells.at(-1) && last?.tagName === "p" && /^[上下]一课：/.test(textOf(last));
    const content = serialize(blocks.filter((node) => !isPager || node !== last));
    const prose = String(content).trim() && html`<div class="prose" data-cell="${place}">${content}</div>`;
    return cell.tags.has("python")
      ? html`<details class="python"><summary>${PYTHON}</summary>${prose}</details>`
      : prose;
  }

  const body = joinCells(
    cells
      .map((cell) => ({
        cell,
        content: html`${cellHtml(cell)}${essayBelow(cell, homework)}`,
        above: identityAbove(cell, homework),
      }))
      .filter(({ content, above }) => String(content) || above),
  );
  const deck = !isTool(lesson) && deckHtml(lesson, edition, String(html`${body}`), contextOf);
  const manifest = live && jsonScript(live.manifest, MANIFEST_CLASS);
  const article = html`<article>${heading}\n${body}${creditsHtml(cells)}${deck}${manifest}</article>`;
  return { name: handoutName(lesson.fileName), html: article, parts: live?.parts };
}
