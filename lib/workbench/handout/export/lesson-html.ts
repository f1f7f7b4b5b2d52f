/** One notebook as an `<article>`, which the lesson's page and the whole-course page both hold. */
import path from "node:path";
import type { Element } from "hast";
import { findHomework, isCheck, NAMES_EXERCISE } from "../../lesson/exercises";
import { waitingBundle } from "../../lesson/marks";
import { identityHtmlAbove, withRoomToAnswer } from "./answer-blanks";
import { type Cell, type CodeCell, describeCell, hasTag, type Notebook } from "../../lesson/notebook";
import { createHighlight } from "./highlight";
import type { CellContext } from "../render/context";
import { type Edition, isIn, isPrivate, type Role, roleOf } from "../../lesson/editions";
import { escapeHtml, jsonScript, serialize, textOf } from "../render/tree";
import { readImage } from "./image-files";
import { type LiveLesson, MANIFEST_CLASS, type Parts } from "../manifest";
import { renderMarkdown } from "../render/markdown";
import { extractFormulas } from "../render/maths";
import { handoutName } from "../names";
import { creditsHtml } from "./notices";
import { renderOutput } from "../render/outputs";
import { numberLabels } from "../render/tex";

/** A notebook, and the file that it came from. */
export interface Source {
  file: string;
  notebook: Notebook;
}

export interface Lesson {
  /** The handout's file name, without the extension. */
  name: string;
  /** An `<article>` that opens with an `<h1>`. Its links to notebooks lead nowhere yet. */
  html: string;
  /** What its page must carry for its cells to run. */
  parts?: Parts;
}

export type Warn = (problem: string) => void;

/** The colours are given here, so that the style sheet, which students get too, names no hidden role. */
const ROLES: Record<Role, { label: string; style: string }> = {
  exercise: { label: "练习", style: "--accent:var(--blue)" },
  solution: { label: "解答", style: "--accent:var(--green);background:rgba(0,158,115,.06)" },
  teacher: { label: "教师备注", style: "--accent:var(--purple);background:rgba(130,90,200,.07)" },
};
const CODE_NAMES = Object.entries({
  parameters: "参数",
  check: "检查",
  figure: "辅助代码",
  exercise: "答题格",
});
const VEIL = "先猜一猜，再点这里看答案";
const PYTHON = "Python 对照：用 scikit-learn 来写（默认参数）";

/** Counts figures and tables. The teacher's extra ones are counted apart, so both editions agree. */
function createLabels(cells: Cell[]): (kind: string, cell: Cell) => string {
  const opening = cells.find((cell) => cell.cell_type === "markdown")?.source ?? "";
  const lesson = /^\s*# +第 *(\d+) *[课章讲]/.exec(opening)?.[1];
  const counts = new Map<string, number>();
  return (kind, cell) => {
    const name = isPrivate(cell) ? `附${kind}` : kind;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name} ${lesson ? `${lesson}-` : ""}${counts.get(name)}`;
  };
}

function codeCellHtml(cell: CodeCell, language: string, context: CellContext): string {
  const hidden = (cell.metadata.jupyter ?? {}) as { source_hidden?: boolean; outputs_hidden?: boolean };
  const [tag, name] = CODE_NAMES.find(([one]) => hasTag(cell, one)) ?? ["", "代码"];
  const attributes = ["figure", "check"].includes(tag)
    ? 'class="source auxiliary"'
    : `class="source"${hidden.source_hidden ? "" : " open"}`;
  const summary = `${name} · ${cell.source.trimEnd().split("\n").length} 行`;
  const code =
    cell.source.trim() &&
    `<details ${attributes}><summary>${summary}</summary>` +
      `${context.highlight(cell.source, language)}</details>`;
  const outputs = cell.outputs.map((output) => renderOutput(output, context)).join("\n");
  const isFolded = outputs && (hidden.outputs_hidden ?? cell.metadata.collapsed);
  return code + (isFolded ? `<details class="folded"><summary>输出</summary>${outputs}</details>` : outputs);
}

interface Part {
  cell: Cell;
  html: string;
  /** What stands above the cell's section. */
  above: string;
}

/** A hidden check has a section of its own. */
function isSameSection(first: Cell, next: Cell): boolean {
  return roleOf(first) === roleOf(next) && (!isPrivate(first) || isCheck(first) === isCheck(next));
}

/** Sets each run of exercise, solution or teacher cells in a section of its own. */
function joinCells(parts: Part[]): string {
  const runs: (typeof parts)[] = [];
  for (const part of parts) {
    const role = roleOf(part.cell);
    const last = runs.at(-1);
    const isNewExercise = role === "exercise" && NAMES_EXERCISE.test(part.cell.source);
    if (last && isSameSection(last[0].cell, part.cell) && !isNewExercise) last.push(part);
    else runs.push([part]);
  }
  const sections = runs.map((run) => {
    const role = roleOf(run[0].cell);
    const html = run.map((part) => part.html).join("\n");
    if (!role) return html;
    const [{ cell, above }] = run;
    const isNamed = role === "exercise" && NAMES_EXERCISE.test(cell.source);
    const name = isCheck(cell) ? `${isPrivate(cell) ? "隐藏的" : ""}检查` : ROLES[role].label;
    const label = isNamed ? "" : `<p class="role-label">${name}</p>`;
    return `${above}<section class="role ${role}" style="${ROLES[role].style}">${label}${html}</section>`;
  });
  return sections.join("\n");
}

/** Puts each run of veiled cells behind one cover, which needs no script to open. */
function joinWithVeils(parts: Part[]): string {
  const isVeiled = ({ cell }: Part): boolean => hasTag(cell, "veiled");
  const runs: Part[][] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last && isVeiled(last[0]) === isVeiled(part)) last.push(part);
    else runs.push([part]);
  }
  const veil = (html: string): string => `<details class="veil"><summary>${VEIL}</summary>${html}</details>`;
  return runs.map((run) => (isVeiled(run[0]) ? veil(joinCells(run)) : joinCells(run))).join("\n");
}

/** With `live`, each code cell is wrapped for the page's script, and the article ends with what that needs. */
export async function renderLesson(
  { file, notebook }: Source,
  edition: Edition,
  warn: Warn,
  live?: LiveLesson,
): Promise<Lesson> {
  const cells = notebook.cells.filter((cell) => isIn(edition, cell));
  const language = (notebook.metadata.kernelspec as { language?: string })?.language ?? "typescript";
  const fenced = cells.flatMap((cell) => cell.source.match(/(?<=```|~~~)\w+/g) ?? []);
  const highlight = await createHighlight([language, ...fenced]);
  // The students' cells come first, so that both editions number their equations alike.
  const displays = [...cells.filter((cell) => !isPrivate(cell)), ...cells.filter(isPrivate)]
    .flatMap((cell) => (cell.cell_type === "markdown" ? extractFormulas(cell.source).formulas : []))
    .filter(({ display }) => display);
  const macros = numberLabels(displays.map(({ tex }) => tex));
  const homework = edition === "student" ? findHomework(notebook) : [];
  const waits = (cell: CodeCell) => homework.some(({ checks }) => checks.includes(cell));
  const nextLabel = createLabels(cells.filter((cell) => !isPrivate(cell)));
  const opening = cells.find((cell) => cell.cell_type === "markdown" && !isPrivate(cell));
  let heading = `<h1>${escapeHtml(path.basename(file).replace(/\.ipynb$/i, ""))}</h1>`;

  function cellHtml(cell: Cell): string {
    const context: CellContext = {
      readImage: (url) => readImage(path.dirname(file), url),
      attachments: cell.cell_type === "code" ? undefined : cell.attachments,
      highlight,
      macros,
      nextLabel: (kind) => nextLabel(kind, cell),
      warn: (problem) => warn(`${file}, ${describeCell(notebook, notebook.cells.indexOf(cell))}: ${problem}`),
    };
    if (cell.cell_type === "code") {
      const waiting = {
        output_type: "display_data",
        data: waitingBundle("untouched"),
        metadata: {},
      } as const;
      const html = codeCellHtml(waits(cell) ? { ...cell, outputs: [waiting] } : cell, language, context);
      return live ? `<div class="cell">${html}</div>` : html;
    }
    if (!cell.source.trim()) return "";
    if (cell.cell_type !== "markdown") return highlight(cell.source, "text");

    const blocks = renderMarkdown(cell.source, context).children;
    const title = blocks.findIndex((node) => (node as Element).tagName === "h1");
    if (cell === opening && title >= 0) heading = serialize(blocks.splice(title, 1));
    // The page has its own links to the lessons before and after, which lead only to what was exported.
    const last = blocks.findLast((node) => node.type === "element");
    const isPager = cell === cells.at(-1) && last?.tagName === "p" && /^[上下]一课：/.test(textOf(last));
    const html = serialize(blocks.filter((node) => !isPager || node !== last)).trim();
    const prose = html && `<div class="prose">${html}</div>`;
    return hasTag(cell, "python")
      ? `<details class="python"><summary>${PYTHON}</summary>${prose}</details>`
      : prose;
  }

  const body = joinWithVeils(
    cells
      .map((cell) => ({
        cell,
        html: withRoomToAnswer(homework, cell, cellHtml(cell)),
        above: identityHtmlAbove(homework, cell),
      }))
      .filter(({ html, above }) => html || above),
  );
  const manifest = live ? jsonScript(live.manifest, MANIFEST_CLASS) : "";
  const html = `<article>${heading}\n${body}\n${creditsHtml(cells)}${manifest}</article>`;
  return { name: handoutName(file), html, parts: live?.parts };
}
