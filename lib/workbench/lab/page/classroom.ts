import { markCells, rolesIn } from "./cell-roles";
import { answerByKeyboard, coverAgain, liftVeil, openOnClick } from "./covers";
import { followOutput } from "./follow-output";
import type { Execution, NotebookActions, NotebookPanel, WidgetClass } from "./jupyterlab";
import { projectorButton } from "./projector";

/** Fits one notebook for teaching: its tagged cells, its projector button, and outputs that stay in view. */
export function prepareForClass(panel: NotebookPanel, Widget: WidgetClass, actions: NotebookActions): void {
  const { content } = panel;
  const closing = new AbortController();
  let hasButton = false;
  markCells(panel, () => {
    if (hasButton || !content.widgets.some((cell) => rolesIn(cell).hiddenAs)) return;
    hasButton = true;
    const node = projectorButton(() => coverAgain(content.widgets), closing.signal);
    panel.toolbar.insertAfter("cellType", "evalbook-answers", new Widget({ node }));
  });
  openOnClick(panel);
  answerByKeyboard(panel, closing.signal);

  const follower = followOutput(panel);
  const onScheduled = (_: unknown, { notebook }: Execution): void => {
    if (notebook === content) follower.scheduled();
  };
  const onExecuted = (_: unknown, { notebook, cell }: Execution): void => {
    if (notebook !== content) return;
    liftVeil(cell, content.widgets);
    follower.executed(cell);
  };
  // With the panel as their receiver, these are disconnected when it closes.
  actions.executionScheduled.connect(onScheduled, panel);
  actions.executed.connect(onExecuted, panel);
  panel.disposed.connect(() => closing.abort());
}
