import { type Progress, PROGRESS_MESSAGE } from "../../../core/host";
import type { NotebookPanel } from "./jupyterlab";

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} 秒`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} 分钟` : `${Math.round(seconds / 3600)} 小时`;
}

/** Shows the kernel's progress messages under the running cell. The bar is no output, so it is never saved. */
export function showProgress(panel: NotebookPanel): void {
  const [label, estimate] = [document.createElement("span"), document.createElement("span")];
  const meter = document.createElement("progress");
  const bar = Object.assign(document.createElement("div"), { className: "evalbook-progress" });
  bar.append(label, meter, estimate);
  let request: string | undefined;

  panel.sessionContext.iopubMessage.connect((_, { header, parent_header: parent, content }) => {
    if (content.execution_state === "idle" && parent.msg_id === request) bar.remove();
    if (header.msg_type !== PROGRESS_MESSAGE) return;
    const progress = content.progress as Progress | null | undefined;
    if (!progress) return bar.remove();

    request = parent.msg_id;
    const { fraction, secondsLeft } = progress;
    label.textContent = progress.label;
    if (typeof fraction === "number") meter.value = fraction;
    else meter.removeAttribute("value");
    estimate.textContent = [
      typeof fraction === "number" && `${Math.floor(100 * fraction)}%`,
      typeof secondsLeft === "number" && `还需约 ${timeLeft(secondsLeft)}`,
    ]
      .filter(Boolean)
      .join("，");
    const cell = panel.content.widgets.find((one) => one.outputArea?.future?.msg.header.msg_id === request);
    if (cell && bar.parentElement !== cell.node) cell.node.append(bar);
  });

  panel.sessionContext.statusChanged.connect((_, status) => {
    if (/restarting|dead|terminating/.test(status)) bar.remove();
  });
}
