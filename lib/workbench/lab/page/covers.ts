/** What opens a veiled answer, a hidden note or folded code. The notebook itself is never changed. */
import { rolesIn, setData } from "./cell-roles";
import type { Cell, NotebookPanel } from "./jupyterlab";
import { isProjecting } from "./projector";

const isVeiled = ({ node: { dataset } }: Cell): boolean =>
  "evalbookVeil" in dataset && !("evalbookLifted" in dataset);

/** Whether it is a note or a solution that the class does not see. */
export const isHidden = (cell: Cell): boolean =>
  isProjecting() && rolesIn(cell).hiddenAs !== undefined && !("evalbookOpened" in cell.node.dataset);

export const isCovered = (cell: Cell): boolean => isVeiled(cell) || isHidden(cell);

/** A cover hides a cell's error with the rest, so it has to tell of it. */
export function showErrorOnCover(cell: Cell, error: string | undefined): void {
  setData(cell, "evalbookError", error?.split("\n")[0]);
}

/** Lifts the veil from a cell and its veiled neighbours. */
export function liftVeil(cell: Cell, cells: readonly Cell[]): void {
  for (const step of [-1, 1]) {
    for (let i = cells.indexOf(cell); rolesIn(cells[i]).tags.has("veiled"); i += step) {
      cells[i].node.dataset.evalbookLifted = "";
    }
  }
}

export function coverAgain(cells: readonly Cell[]): void {
  for (const { node } of cells) {
    delete node.dataset.evalbookLifted;
    delete node.dataset.evalbookOpened;
    delete node.dataset.evalbookUnfolded;
    delete node.dataset.evalbookJudged;
    for (const option of node.querySelectorAll(".evalbook-option")) option.removeAttribute("open");
  }
}

/** A click takes off one cover, the outermost. Only the fold of code goes back on with another. */
export function openOnClick({ node, content }: NotebookPanel): void {
  node.addEventListener("click", (event) => {
    const target = event.target as Element;
    const cell = content.widgets.find((one) => one.node.contains(target));
    if (!cell) return;
    if (isVeiled(cell)) liftVeil(cell, content.widgets);
    else if (isHidden(cell)) cell.node.dataset.evalbookOpened = "";
    else if (target.closest(".jp-CellHeader")) cell.node.toggleAttribute("data-evalbook-unfolded");
  });
}

/** JupyterLab would take Enter on a quiz, or on one of its options, for "edit this cell", which shows the key. */
export function guardQuizzes({ node }: NotebookPanel, signal: AbortSignal): void {
  const press = (event: KeyboardEvent): void => {
    const target = event.target as HTMLElement;
    const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey;
    const isOption = target.matches(".evalbook-option > summary") && ["Enter", " "].includes(event.key);
    const isQuiz =
      target.matches("[data-evalbook-quiz]:not([data-evalbook-unfolded])") && event.key === "Enter";
    if (node.contains(target) && isPlain && (isOption || isQuiz)) event.stopPropagation();
  };
  // Its own listener is on the document, so only one on the window comes before it.
  addEventListener("keydown", press, { capture: true, signal });
}
