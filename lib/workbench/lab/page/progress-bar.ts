import { type Progress, PROGRESS_MIME } from "../../../core/host";
import { createProgressBar } from "../../charts/progress-bar";
import { isHidden } from "./covers";
import type { Cell, NotebookPanel } from "./jupyterlab";

const BAR_HEIGHT = 40;

function isFootInView(cell: Cell, { content }: NotebookPanel): boolean {
  const [own, view] = [cell, content].map(({ node }) => node.getBoundingClientRect());
  return !isHidden(cell) && own.bottom > view.top + BAR_HEIGHT && own.bottom < view.bottom;
}

/**
 * Shows the kernel's progress messages under the running cell or, where that is out of sight, at the foot of the
 * window. The bar is no output, so it is never saved.
 */
export function showProgress(panel: NotebookPanel): void {
  const { bar, show } = createProgressBar();
  let request: string | undefined;

  panel.sessionContext.iopubMessage.connect((_, { parent_header: parent, content }) => {
    if (content.execution_state === "idle" && parent.msg_id === request) bar.remove();
    const update = (content.data as Record<string, { progress: Progress | null }> | undefined)?.[
      PROGRESS_MIME
    ];
    if (!update) return;
    const { progress } = update;
    if (!progress) return bar.remove();

    request = parent.msg_id;
    show(progress);
    const cell = panel.content.widgets.find((one) => one.outputArea?.future?.msg.header.msg_id === request);
    if (!cell) return;
    // It is measured with the bar in place, so that the bar does not change its place with every update.
    if (bar.parentElement !== cell.node) cell.node.append(bar);
    if (!isFootInView(cell, panel)) panel.content.node.append(bar);
  });

  panel.sessionContext.statusChanged.connect((_, status) => {
    if (/restarting|dead|terminating/.test(status)) bar.remove();
  });
}
