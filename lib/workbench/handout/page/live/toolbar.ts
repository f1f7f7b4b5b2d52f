/** The bar at the foot of a lesson: its buttons, how a run stands, and what the reader must be told. */
import type { Progress } from "../../../../core/host";
import { add, addButton, setVeil } from "../dom";
import { createProgressBar } from "../../../charts/progress-bar";

export type Status = "" | "正在运行" | "运行完毕" | "已停止" | "出错";
export type Action = [label: string, act: () => void];

export class Toolbar {
  private readonly element: HTMLElement;
  private readonly notices = new Map<string, HTMLElement>();
  private readonly share: HTMLElement;
  private readonly status: HTMLElement;
  private readonly detail: HTMLElement;
  private readonly progress = createProgressBar();
  private readonly stopButton: HTMLButtonElement;

  constructor(article: HTMLElement, actions: Record<"runAll" | "stop" | "reset" | "download", () => void>) {
    this.element = add(article, "div", "toolbar");
    this.share = add(this.element, "div", "toolbar-share");
    const row = add(this.element, "div", "toolbar-row");
    const state = add(row, "div", "toolbar-state");
    this.status = add(state, "span", "");
    this.status.setAttribute("role", "status");
    this.detail = add(state, "span", "toolbar-detail");
    const buttons = add(row, "div", "toolbar-buttons");
    addButton(buttons, "运行全部", actions.runAll, "primary");
    this.stopButton = addButton(buttons, "停止", actions.stop);
    addButton(buttons, "恢复原样", actions.reset);
    addButton(buttons, "下载笔记本", actions.download);
    this.show("");
  }

  /** With `target`, the detail has a link to that place. */
  show(status: Status, detail = "", target?: HTMLElement | null): void {
    if (status !== this.status.textContent) this.status.textContent = status;
    this.element.dataset.status = status;
    this.element.classList.toggle("quiet", !status && !detail);
    this.stopButton.disabled = status !== "正在运行";
    this.detail.textContent = detail;
    this.showProgress(undefined);
    if (!target) return;
    addButton(
      this.detail,
      "查看",
      () => {
        setVeil(target, { isLifted: true });
        target.scrollIntoView({ block: "center" });
        target.focus();
      },
      "link",
    );
  }

  /** How far the lesson's cells have come, from 0 to 1. A change of width would lay the page out at every frame. */
  showShare(share: number): void {
    this.share.style.transform = `scaleX(${share})`;
  }

  /** How far the running cell has come. */
  showProgress(progress: Progress | undefined): void {
    if (!progress) return this.progress.bar.remove();
    this.progress.show(progress);
    this.element.insertBefore(this.progress.bar, this.element.lastChild);
  }

  /** Puts up, replaces or (with no text) takes down the notice on a topic. */
  notify(topic: string, text?: string, ...actions: Action[]): HTMLElement | undefined {
    const shown = this.notices.get(topic);
    if (shown && shown.firstChild!.textContent === text) return shown;
    shown?.remove();
    this.notices.delete(topic);
    if (!text) return undefined;
    const notice = add(this.element, "p", "notice");
    notice.setAttribute("role", "alert");
    add(notice, "span", "", text);
    for (const [label, act] of actions) addButton(notice, label, act, "link");
    this.element.prepend(notice);
    this.notices.set(topic, notice);
    return notice;
  }

  /** An action that takes a notice down. */
  dismissal(topic: string): Action {
    return ["知道了", () => this.notify(topic)];
  }
}
