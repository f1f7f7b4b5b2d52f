/** One student's answer, with its score and comment. What the student wrote is only ever set as text. */
import { add, addButton } from "../../../handout/page/dom";
import {
  commentLines,
  type HandMark,
  isInDoubt,
  isScore,
  isSettled,
  type SheetAnswer,
  type Standing,
} from "../marks";
import type { Desk } from "./desk";

const STATES = {
  marked: "已批",
  blank: "未作答，记 0 分",
  unmarked: "待批",
  disputed: "有分歧",
  changed: "待复核",
};

/** A Chinese input method gives full-width digits, and 。 for the point. NaN if it is no number. */
function parseScore(typed: string): number | null {
  const text = typed.normalize("NFKC").replace("。", ".").trim();
  if (text === "") return null;
  return /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
}

export class Card {
  readonly element = document.createElement("article");
  readonly score: HTMLInputElement;
  readonly comment: HTMLTextAreaElement;
  standing!: Standing;
  private readonly badge: HTMLElement;
  private readonly earlier: HTMLElement;
  private readonly fault: HTMLElement;
  /** The score and the comment as the desk has them. */
  private saved = { points: null as number | null, comment: "" };

  constructor(
    readonly answer: SheetAnswer,
    private readonly desk: Desk,
    private readonly changed: () => void,
  ) {
    const { who, text, code, values, subject } = answer;
    const head = add(this.element, "header", "");
    add(head, "span", "who", who);
    this.badge = add(head, "span", "badge");
    if (values) add(this.element, "p", "hint", values);
    if (text) add(this.element, "p", "given", text);
    if (code && text === undefined) add(this.element, "pre", "given", code);
    else if (code) {
      const fold = Object.assign(add(this.element, "details", ""), { open: !text });
      add(
        fold,
        "summary",
        "",
        text || answer.isBlank ? "这道题的代码" : "没有文字回答，请看看是不是写在了注释里",
      );
      add(fold, "pre", "given", code);
    }
    this.earlier = add(this.element, "div", "earlier");
    const fields = add(this.element, "div", "fields");
    this.score = Object.assign(add(fields, "input", "score"), { inputMode: "decimal", autocomplete: "off" });
    add(fields, "span", "", `/ ${subject.outOf}`);
    this.comment = Object.assign(add(fields, "textarea", ""), { placeholder: "评语（学生看得到）", rows: 1 });
    this.score.setAttribute("aria-label", `${who} 的分数`);
    this.comment.setAttribute("aria-label", `${who} 的评语`);
    this.fault = add(this.element, "p", "trouble");
    this.fault.setAttribute("role", "alert");
    this.element.onchange = () => this.save();
    this.comment.oninput = () => this.fit();
  }

  get isPending(): boolean {
    return !isSettled(this.standing);
  }

  /** Saves what was typed. False if the score is refused: the comment is then saved with the old score. */
  save(): boolean {
    const { outOf } = this.answer.subject;
    const typed = parseScore(this.score.value);
    const isValid = typed === null || isScore(typed, outOf);
    const [points, comment] = [isValid ? typed : this.saved.points, this.comment.value.trim()];
    this.fault.textContent = isValid
      ? ""
      : `“${this.score.value}”没有记下：分数要在 0 到 ${outOf} 之间，最多两位小数。`;
    this.score.setAttribute("aria-invalid", String(!isValid));
    if (points !== this.saved.points || comment !== this.saved.comment) {
      this.desk.give(this.answer, points, comment);
      this.saved = { points, comment };
      this.changed();
    }
    return isValid;
  }

  /** Adds a line to the comment, or takes it out if it is there. */
  toggle(line: string): void {
    const lines = this.comment.value.split("\n").map((one) => one.trim());
    const wanted = lines.includes(line) ? lines.filter((one) => one !== line) : [...lines, line];
    this.comment.value = wanted.filter(Boolean).join("\n");
    this.fit();
    this.save();
  }

  show(standing: Standing): void {
    if (JSON.stringify(standing) === JSON.stringify(this.standing)) return;
    const { state, marks, points } = (this.standing = standing);
    const scored = marks.filter((mark) => mark.points !== null);
    const markers = state === "marked" ? [...new Set(scored.map(({ by }) => by))] : [];
    this.element.className = `card ${state}`;
    this.badge.textContent = [markers.join("、"), STATES[state]].join(" ").trim();

    const comment = commentLines(marks.filter((mark) => !isInDoubt(standing) || mark.points === null)).join(
      "\n",
    );
    const now = { points: state === "marked" ? points! : null, comment };
    if (now.points !== this.saved.points) this.score.value = String(now.points ?? "");
    if (now.comment !== this.saved.comment) this.comment.value = comment;
    this.saved = now;
    this.score.placeholder = state === "blank" ? "0" : "";
    this.fit();
    this.earlier.replaceChildren();
    if (isInDoubt(standing)) this.offer(scored);
  }

  fit(): void {
    this.comment.rows = this.comment.value
      .split("\n")
      .reduce((sum, line) => sum + 1 + Math.floor(line.length / 36), 0);
  }

  private offer(marks: HandMark[]): void {
    const { outOf } = this.answer.subject;
    const why =
      this.standing.state === "disputed"
        ? "分数不一致。请选一个，或者另给一个分数。"
        : marks[0].outOf === outOf
          ? "批改以后，答案改过了。请再看一遍。"
          : `批改时满分是 ${marks[0].outOf}，现在是 ${outOf}。请重新给分。`;
    add(this.earlier, "p", "", why);
    for (const { by, points, comment, outOf: then } of marks) {
      const line = add(this.earlier, "p", "", `${by}：${points} 分。${comment}`);
      const take = () => {
        this.score.value = String(points);
        this.comment.value ||= comment;
        this.score.focus();
        this.save();
      };
      if (then === outOf) addButton(line, `用 ${points} 分`, take);
    }
  }
}
