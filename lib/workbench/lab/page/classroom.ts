import { markCells, rolesIn, sourceOf } from "./cell-roles";
import { coverAgain, guardQuizzes, liftVeil, openOnClick, showErrorOnCover } from "./covers";
import { judgeWhatIsSeen } from "./exercises";
import { followOutput } from "./follow-output";
import type { Cell, NotebookActions, NotebookPanel, ServerConnection, WidgetClass } from "./jupyterlab";
import { projectorButton } from "./projector";
import { isStep, watchRuns } from "./runs";
import { openSlides } from "./slides";

export interface LabModules {
  Widget: WidgetClass;
  actions: NotebookActions;
  server: ServerConnection;
}

const button = (textContent: string, title: string, onclick: () => void): HTMLButtonElement =>
  Object.assign(document.createElement("button"), {
    className: "evalbook-toggle",
    textContent,
    title,
    onclick,
  });

/** A tool is a form, and has no slides. */
const runsTool = (cell: Cell): boolean =>
  cell.outputArea !== undefined && sourceOf(cell).includes("runTool(");

/** Fits one notebook for teaching: its tagged cells, its buttons, and outputs that stay in view. */
export function prepareForClass(panel: NotebookPanel, { Widget, actions, server }: LabModules): void {
  const { content, context } = panel;
  const closing = new AbortController();
  const cover = (): void => coverAgain(content.widgets);
  const buttons = {
    projector: projectorButton(cover, closing.signal),
    cover: button("重新盖上", "盖上已经揭开的“先猜一猜”、测验答案、备注和解答", cover),
    slides: button(
      "放映",
      "在新窗口里放映这个笔记本，未保存的修改和现在的输出都在内",
      () => void openSlides(panel, server),
    ),
  };
  const bar = Object.assign(document.createElement("div"), { className: "evalbook-buttons" });
  bar.append(...Object.values(buttons));
  let hasBar = false;
  markCells(panel, () => {
    const roles = content.widgets.map(rolesIn);
    buttons.projector.hidden = !roles.some(({ hiddenAs }) => hiddenAs);
    buttons.cover.hidden = !roles.some(({ hiddenAs, tags }) => hiddenAs ?? tags.has("veiled"));
    buttons.slides.hidden = context.model.defaultKernelName !== "evalbook" || content.widgets.some(runsTool);
    bar.hidden = Object.values(buttons).every(({ hidden }) => hidden);
    if (hasBar || bar.hidden) return;
    hasBar = true;
    panel.toolbar.insertAfter("cellType", "evalbook-buttons", new Widget({ node: bar }));
  });
  openOnClick(panel);
  guardQuizzes(panel, closing.signal);

  const follower = followOutput(panel);
  const isAmongOthers = watchRuns(panel, actions, {
    started(run) {
      for (const cell of run.cells) showErrorOnCover(cell, undefined);
      follower.started(run);
    },
    executed(cell, run, error) {
      if (isStep(run) && !error) liftVeil(cell, content.widgets);
      showErrorOnCover(cell, error);
      follower.executed(cell, run, error);
    },
  });
  judgeWhatIsSeen(panel, isAmongOthers);
  panel.disposed.connect(() => closing.abort());
}
