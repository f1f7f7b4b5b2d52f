/**
 * Shift-Enter scrolls to the next cell at once, and the output comes later, often out of sight. This brings it
 * into view, and keeps it there while charts are drawn, until the reader does something.
 */
import type { Cell, NotebookPanel } from "./jupyterlab";

export interface Follower {
  scheduled(): void;
  executed(cell: Cell): void;
}

/** Scrolls as little as shows the whole output, or else its top. */
function bringIntoView(output: Element): void {
  output.scrollIntoView({ block: "nearest" });
  const view = output.closest(".jp-WindowedPanel-outer, .jp-Notebook")!;
  if (output.clientHeight > view.clientHeight) output.scrollIntoView({ block: "start" });
}

export function followOutput({ node, content }: NotebookPanel): Follower {
  let hasLookedAway = false;
  const observer = new ResizeObserver(([{ target }]) => target.clientHeight > 0 && bringIntoView(target));
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    const stop = (event: Event): void => {
      observer.disconnect();
      hasLookedAway ||= type !== "keydown" || /^(Page|Arrow|Home|End)/.test((event as KeyboardEvent).key);
    };
    node.addEventListener(type, stop, { capture: true, passive: true });
  }

  return {
    scheduled: () => void (hasLookedAway = false),
    executed(cell) {
      const [at, active] = [content.widgets.indexOf(cell), content.activeCellIndex];
      // With code between it and the active cell, it is one of many that were run together.
      const isLatest = at <= active && !content.widgets.slice(at + 1, active).some((one) => one.outputArea);
      if (!cell.outputArea || !isLatest || hasLookedAway || (content.mode === "edit" && at < active)) return;
      observer.disconnect();
      observer.observe(cell.outputArea.node);
    },
  };
}
