/** The library's questions as cards. An answered one stays, so that the answer can be seen and changed. */
import { add, addButton, all, arrange } from "../dom";
import type { Asked } from "./answers";

/** More open questions than this would bury the rest of the form. */
const MOST_IN_SIGHT = 6;

export class QuestionList {
  private readonly cards = new Map<Asked, { element: HTMLElement; drawnFrom: string }>();
  private readonly inSight: HTMLElement;
  private readonly fold: HTMLDetailsElement;
  private readonly summary: HTMLElement;
  private readonly notes: HTMLElement;
  private readonly folded: HTMLElement;

  constructor(
    private readonly element: HTMLElement,
    private readonly choose: (asked: Asked, choice: number | undefined) => void,
  ) {
    this.inSight = add(element, "div", "");
    this.fold = add(element, "details", "tool-fold");
    this.summary = add(this.fold, "summary", "");
    this.notes = add(this.fold, "ul", "");
    this.folded = add(this.fold, "div", "");
  }

  show(questions: Asked[], notes: string[], isUrgent = false): void {
    const pressing = questions.filter(({ isSettled }) => isUrgent || !isSettled);
    const open = pressing.filter(({ choice }) => choice === undefined);
    const inSight = pressing.filter((asked) => open.indexOf(asked) < MOST_IN_SIGHT);
    const folded = questions.filter((asked) => !inSight.includes(asked));
    arrange(
      this.inSight,
      inSight.map((asked) => this.cardOf(asked)),
    );
    arrange(
      this.folded,
      folded.map((asked) => this.cardOf(asked)),
    );
    this.notes.textContent = "";
    for (const note of notes) add(this.notes, "li", "", note);
    const [more, decided] = [
      pressing.length - inSight.length,
      notes.length + questions.length - pressing.length,
    ];
    const parts = [more > 0 && `还有 ${more} 个问题`, decided > 0 && `读取时做了 ${decided} 项处理，请核对`];
    this.summary.textContent = parts.filter(Boolean).join("；");
    this.fold.hidden = more + decided === 0;
    this.element.hidden = questions.length + notes.length === 0;
  }

  private cardOf(asked: Asked): HTMLElement {
    const card = this.cards.get(asked) ?? { element: document.createElement("fieldset"), drawnFrom: "" };
    this.cards.set(asked, card);
    const { element } = card;
    const { text, choices, examples = [] } = asked.question;
    const source = JSON.stringify([text, choices.map(({ label }) => label), examples]);
    if (card.drawnFrom !== source) {
      card.drawnFrom = source;
      element.textContent = "";
      add(element, "legend", "tool-label", text);
      for (const example of examples) add(element, "p", "tool-hint", example);
      const row = add(element, "div", "tool-choices");
      choices.forEach(({ label }, i) =>
        addButton(row, label, () => this.choose(asked, asked.choice === i ? undefined : i), "tool-button"),
      );
    }
    element.className = `tool-question ${asked.choice === undefined && !asked.isSettled ? "open" : ""}`;
    all("button", element).forEach((button, i) =>
      button.setAttribute("aria-pressed", String(asked.choice === i)),
    );
    return element;
  }
}
