/** Sets a lesson's cells in their boxes: exercises, solutions, teacher's notes, and what is under a veil. */
import { type Content, html, type Html } from "../../../core/html";
import { NAMES_EXERCISE } from "../../lesson/exercises";
import type { LessonCell } from "../../lesson/lesson";

export interface RenderedCell {
  cell: LessonCell;
  content: Html;
  /** What stands above the cell's box. */
  above: Content;
}

/** The colours are given here, so that the style sheet, which students get too, names no hidden role. */
const BOXES = {
  exercise: { label: "练习", style: "--accent:var(--blue)" },
  solution: { label: "解答", style: "--accent:var(--green);background:rgba(0,158,115,.06)" },
  teacher: { label: "教师备注", style: "--accent:var(--purple);background:rgba(130,90,200,.07)" },
};
const VEIL = "先猜一猜，再点这里看答案";

const boxOf = ({ hiddenAs, role }: LessonCell) => hiddenAs ?? (role && "exercise");
const namesExercise = ({ role, source }: LessonCell) => role === "exercise" && NAMES_EXERCISE.test(source);

function runsOf(
  parts: RenderedCell[],
  belongs: (first: LessonCell, next: LessonCell) => boolean,
): RenderedCell[][] {
  const runs: RenderedCell[][] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last && belongs(last[0].cell, part.cell)) last.push(part);
    else runs.push([part]);
  }
  return runs;
}

/** A visible check shares its exercise's box, and a hidden one has its own. */
function sharesBox(first: LessonCell, next: LessonCell): boolean {
  return (
    boxOf(first) === boxOf(next) && (!first.hiddenAs || first.role === next.role) && !namesExercise(next)
  );
}

function inBoxes(parts: RenderedCell[]): Content {
  return runsOf(parts, sharesBox).map((run) => {
    const [{ cell, above }] = run;
    const box = boxOf(cell);
    const content = run.map((part) => [part.content, "\n"]);
    if (!box) return content;
    const name = cell.role === "check" ? `${cell.hiddenAs ? "隐藏的" : ""}检查` : BOXES[box].label;
    const label = !namesExercise(cell) && html`<p class="role-label">${name}</p>`;
    // The teacher's page may be on a projector.
    const inside = cell.hiddenAs
      ? html`<details class="cover"><summary class="role-label">${name}</summary>${content}</details>`
      : [label, content];
    return html`${above}<section class="role ${box}" style="${BOXES[box].style}">${inside}</section>\n`;
  });
}

/** Each run of veiled cells goes behind one cover, which needs no script to open. */
export function joinCells(parts: RenderedCell[]): Content {
  const isVeiled = ({ tags }: LessonCell) => tags.has("veiled");
  return runsOf(parts, (first, next) => isVeiled(first) === isVeiled(next)).map((run) =>
    isVeiled(run[0].cell)
      ? html`<details class="veil"><summary>${VEIL}</summary>${inBoxes(run)}</details>\n`
      : inBoxes(run),
  );
}
