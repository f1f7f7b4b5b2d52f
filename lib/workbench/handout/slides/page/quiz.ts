/** A quiz on a slide, in three stages: the question, a show of hands, the answer. */
import { add, all } from "../../page/dom";

export const ANSWERED = 2;

export class SlideQuiz {
  private readonly options: HTMLElement[];
  private readonly reasons: HTMLElement[];
  private readonly hands: HTMLElement;
  private readonly right: number;
  /** Before the answer it is the class's choice, and afterwards the option whose reason is shown. */
  private picked?: number;
  private stage = 0;

  /** Rebuilds the page's quiz, in which a click on an option would give the answer away. */
  constructor(readonly element: HTMLElement) {
    const stored = all(".evalbook-option", element);
    this.right = stored.findIndex((option) => option.matches(".evalbook-right"));
    this.options = stored.map((option, i) => {
      const row = add(element, "div", "quiz-option");
      row.append(...option.querySelector("summary")!.children);
      row.firstElementChild!.textContent = row.firstElementChild!.textContent!.replace(".", "");
      row.onclick = () => {
        this.picked = this.picked === i ? undefined : i;
        this.show(this.stage);
      };
      return row;
    });
    const foot = add(element, "div", "quiz-foot");
    const letters = this.options.map((row) => row.firstElementChild!.textContent);
    this.hands = add(
      foot,
      "p",
      "quiz-hands",
      `请举手：${letters.map((letter) => `选 ${letter} 的`).join("？")}？`,
    );
    this.reasons = stored.map((option, i) => {
      const reason = foot.appendChild(option.querySelector("p")!);
      reason.className = `quiz-reason ${i === this.right ? "right" : "wrong"}`;
      reason.firstElementChild!.prepend(`${letters[i]} `);
      option.remove();
      return reason;
    });
  }

  show(stage: number): void {
    const isAnswered = stage === ANSWERED;
    const explained = stage === this.stage ? (this.picked ?? this.right) : this.right;
    this.stage = stage;
    this.element.dataset.stage = String(stage);
    this.hands.classList.toggle("unseen", stage !== 1);
    this.options.forEach((row, i) => {
      row.classList.toggle("picked", i === this.picked);
      row.classList.toggle("right", isAnswered && i === this.right);
      this.reasons[i].classList.toggle("unseen", !isAnswered || i !== explained);
    });
  }
}
