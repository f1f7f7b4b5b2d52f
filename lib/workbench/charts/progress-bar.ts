import type { Progress } from "../../core/host";

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} 秒`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} 分钟` : `${Math.round(seconds / 3600)} 小时`;
}

export function createProgressBar(): { bar: HTMLElement; show(progress: Progress): void } {
  const [label, estimate] = [document.createElement("span"), document.createElement("span")];
  const meter = document.createElement("progress");
  const bar = Object.assign(document.createElement("div"), { className: "evalbook-progress" });
  bar.append(label, meter, estimate);

  function show(progress: Progress): void {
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
  }
  return { bar, show };
}
