/** The script of the page for marking by hand. */
import { addButton, all } from "../../../handout/page/dom";
import type { Sheet } from "../marks";
import { Desk } from "./desk";
import { Question } from "./question";
import "./sheet.css";

const one = <T extends HTMLElement>(selector: string): T => all<T>(selector)[0];

const sheet: Sheet = JSON.parse(one(".sheet").textContent!);
const desk = new Desk(sheet);
const { seat } = desk;
const [name, share] = [one<HTMLInputElement>("#by"), one<HTMLSelectElement>("#share")];
const download = one<HTMLButtonElement>("#download");
const questions = all(".question").map(
  (element, i) => new Question(element, sheet.questions[i].answers, desk, refresh, goToOpen),
);
const tabs = questions.map((_, question) => addButton(one("nav"), "", () => sit({ question })));
let downloaded = "";

function statusText(): string {
  if (!seat.by) return "请先写上批改人，再按 Enter。";
  const isDone = questions.every(({ pending }) => pending.length === 0);
  if (desk.unsent > 0) return `${isDone ? "都批完了。" : ""}有 ${desk.unsent} 条批改还没有下载。`;
  if (downloaded) return `请把“${downloaded}”交给汇总成绩的老师。`;
  return isDone ? "都批完了。" : "";
}

function refresh(): void {
  questions.forEach((question, i) => {
    question.refresh();
    question.element.hidden = i !== seat.question;
    const [count, left] = [question.shown.length, question.pending.length];
    tabs[i].textContent = `${sheet.questions[i].name}：${left > 0 ? `还剩 ${left} / ${count}` : "✓ 批完"}`;
    tabs[i].setAttribute("aria-current", String(i === seat.question));
    tabs[i].style.setProperty("--done", `${count > 0 ? 100 - (100 * left) / count : 100}%`);
  });
  for (const list of all<HTMLFieldSetElement>(".answers")) list.disabled = !seat.by;
  download.disabled = desk.own.length === 0;
  one("#status").textContent = statusText();
  one("#unkept").hidden = desk.canKeep;
}

function sit(change: Partial<typeof seat>): void {
  Object.assign(seat, change);
  desk.keepSeat();
  refresh();
  if (seat.by) questions[seat.question].begin();
  else name.focus();
}

/** Leaves a question that is finished for one that is not. */
function goToOpen(): void {
  const question = questions.findIndex(({ pending }) => pending.length > 0);
  if (question >= 0 && questions[seat.question].pending.length === 0) sit({ question });
}

const saveTyping = () => questions.forEach((question) => question.save());

download.onclick = () => {
  const file = new Blob([JSON.stringify(desk.handOver(), null, 1)], { type: "application/json" });
  downloaded = `${sheet.className}-批改-${seat.by}.json`.replace(/[\\/:*?"<>|]/g, "_");
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: downloaded,
  }).click();
  refresh();
};
name.value = seat.by;
name.onchange = () => {
  sit({ by: name.value.trim() });
  goToOpen();
};
share.value = seat.share;
share.onchange = () => sit({ share: share.value });
addEventListener("storage", () => {
  desk.read();
  refresh();
});
document.addEventListener("visibilitychange", saveTyping);
addEventListener("beforeunload", (event) => {
  saveTyping();
  if (!desk.canKeep && desk.unsent > 0) event.returnValue = "批改还没有下载。";
});
history.scrollRestoration = "manual";
sit({ question: Math.min(seat.question, questions.length - 1) });
goToOpen();
