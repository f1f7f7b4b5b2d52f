/**
 * JupyterLab moves on at once, to the next cell or to the notebook's end, and the output comes later, out of sight.
 * This brings it into view, and keeps it there while charts are drawn, until the reader does something.
 */
import { rolesIn } from "./cell-roles";
import { isCovered } from "./covers";
import type { Cell, NotebookPanel } from "./jupyterlab";
import { isStep, outputsOf, type Run, type RunListener } from "./runs";

/** Scrolls as little as shows the whole output, or else its top. */
function bringIntoView(output: Element): void {
  output.scrollIntoView({ block: "nearest" });
  const view = output.closest(".jp-WindowedPanel-outer, .jp-Notebook")!;
  if (output.clientHeight > view.clientHeight) output.scrollIntoView({ block: "start" });
}

export function followOutput({ node, content }: NotebookPanel): RunListener {
  let hasLookedAway = false;
  /** How far the class has come: the last cell that was stepped through and showed something. */
  let place: Cell | undefined;
  let hasResult = false;
  const observer = new ResizeObserver(([{ target }]) => target.clientHeight > 0 && bringIntoView(target));
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    const stop = (event: Event): void => {
      observer.disconnect();
      hasLookedAway ||= type !== "keydown" || /^(Page|Arrow|Home|End)/.test((event as KeyboardEvent).key);
    };
    node.addEventListener(type, stop, { capture: true, passive: true });
  }

  const indexOf = (cell: Cell): number => content.widgets.indexOf(cell);
  const isRerun = (run: Run): boolean =>
    !isStep(run) && content.widgets.some((cell) => rolesIn(cell).tags.has("parameters"));

  function follow(cell: Cell): void {
    observer.disconnect();
    observer.observe(isCovered(cell) ? cell.node : cell.outputArea!.node);
  }

  /** With no code between it and the active cell, it is the last of those that were run. */
  function isLatest(cell: Cell): boolean {
    const [at, active] = [indexOf(cell), content.activeCellIndex];
    const isEditing = content.mode === "edit" && at < active;
    return at <= active && !isEditing && !content.widgets.slice(at + 1, active).some((one) => one.outputArea);
  }

  /** The first result that has changed is wanted, and then each as far as the class has come. */
  function isNewResult(cell: Cell, { before }: Run): boolean {
    const isDue = !hasResult || (place !== undefined && indexOf(cell) <= indexOf(place));
    return (
      isDue && !isCovered(cell) && cell.model.outputs!.length > 0 && outputsOf(cell) !== before.get(cell)
    );
  }

  return {
    started(run) {
      if (run.before.size > 0) hasLookedAway = hasResult = false;
      if (!isRerun(run) || run.cells.at(-1) !== content.widgets.at(-1)) return;
      content.activeCellIndex = indexOf(run.origin);
      void content.scrollToItem(content.activeCellIndex).catch(() => {});
      observer.disconnect();
    },
    executed(cell, run, error) {
      if (!cell.outputArea || indexOf(cell) < 0) return;
      if (isStep(run) && !error && cell.model.outputs!.length > 0) place = cell;
      // Whoever has stopped a run knows of it.
      if (error && !isStep(run) && !error.startsWith("Interrupted:")) return follow(cell);
      if (hasLookedAway) return;
      if (!isRerun(run)) return void (isLatest(cell) && follow(cell));
      if (error || !isNewResult(cell, run)) return;
      hasResult = true;
      if (content.mode === "command") content.activeCellIndex = indexOf(cell);
      follow(cell);
    },
  };
}
