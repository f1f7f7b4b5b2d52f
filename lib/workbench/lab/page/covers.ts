/** What opens a veiled answer, a hidden note or folded code. The notebook itself is never changed. */
import { rolesIn } from "./cell-roles";
import type { Cell, NotebookPanel } from "./jupyterlab";
import { isProjecting } from "./projector";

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
  }
}

/** A click takes off one cover, the outermost. Only the fold of code goes back on with another. */
export function openOnClick({ node, content }: NotebookPanel): void {
  node.addEventListener("click", (event) => {
    const target = event.target as Element;
    const cell = content.widgets.find((one) => one.node.contains(target));
    if (!cell) return;
    const { dataset } = cell.node;
    const isHidden = isProjecting() && rolesIn(cell).hiddenAs;
    if (dataset.evalbookVeil && !("evalbookLifted" in dataset)) liftVeil(cell, content.widgets);
    else if (isHidden && !("evalbookOpened" in dataset)) dataset.evalbookOpened = "";
    else if (target.closest(".jp-CellHeader")) cell.node.toggleAttribute("data-evalbook-unfolded");
  });
}

/** JupyterLab would take Enter on a quiz's option for "edit this cell". */
export function answerByKeyboard({ node }: NotebookPanel, signal: AbortSignal): void {
  const press = (event: KeyboardEvent): void => {
    const option = event.target as HTMLElement;
    const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey;
    const isOurs = node.contains(option) && option.matches(".evalbook-option > summary");
    if (isOurs && isPlain && ["Enter", " "].includes(event.key)) event.stopPropagation();
  };
  // Its own listener is on the document, so only one on the window comes before it.
  addEventListener("keydown", press, { capture: true, signal });
}
