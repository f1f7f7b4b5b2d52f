/** One question across the class: its answers, how far the marking has got, and the comments used so far. */
import { add, addButton, all, isComposing } from "../../../handout/page/dom";
import { commentLines, isInDoubt, shareOf, type SheetAnswer } from "../marks";
import { Card } from "./card";
import type { Desk } from "./desk";

export class Question {
  /** Blank answers come last: they have their 0 already. */
  private readonly cards: Card[];
  private readonly dots: HTMLButtonElement[];
  private readonly phrases: HTMLElement;
  private readonly end: HTMLElement;
  private current?: Card;

  constructor(
    readonly element: HTMLElement,
    answers: SheetAnswer[],
    private readonly desk: Desk,
    changed: () => void,
    /** Called when Enter finds no answer open here. */
    private readonly finished: () => void,
  ) {
    const [list, map] = [".answers", ".map"].map((selector) => all(selector, element)[0]);
    [this.phrases] = all(".phrases", element);
    const sorted = [...answers].sort((a, b) => Number(a.isBlank) - Number(b.isBlank));
    this.cards = sorted.map((answer) => new Card(answer, desk, changed));
    this.dots = this.cards.map((card) =>
      Object.assign(
        addButton(map, "", () => this.go(card)),
        { tabIndex: -1 },
      ),
    );
    list.append(...this.cards.map((card) => card.element));
    this.end = add(list, "p", "end");
    for (const card of this.cards) {
      card.element.addEventListener("focusin", () => this.choose(card));
      card.element.onkeydown = (event) => this.press(event, card);
      card.element.onclick = ({ target }) => {
        const isPlain =
          !(target as Element).closest("input, textarea, button") && getSelection()!.isCollapsed;
        if (isPlain) card.score.focus({ preventScroll: true });
      };
    }
  }

  /** The cards of the chosen share. */
  get shown(): Card[] {
    return this.cards.filter(({ element }) => !element.hidden);
  }

  get pending(): Card[] {
    return this.shown.filter(({ isPending }) => isPending);
  }

  refresh(): void {
    const { marks, seat } = this.desk;
    const [share, count] = seat.share.split("/").map(Number);
    this.cards.forEach((card, i) => {
      card.show(this.desk.standingOf(card.answer, marks));
      const { state, points } = card.standing;
      const hidden = (card.element.hidden = shareOf(card.answer.subject, count) !== share - 1);
      const textContent = isInDoubt(card.standing) ? "!" : String(points ?? "");
      Object.assign(this.dots[i], { hidden, textContent, className: state, title: card.answer.who });
    });
    const left = this.pending.length;
    this.end.textContent = left > 0 ? `这道题还有 ${left} 份待批。` : "这道题批完了。";
    this.listPhrases();
    if (this.current) this.choose(this.current);
  }

  /** Goes to the first answer that waits, or else to the first of all. */
  begin(): void {
    this.go(this.pending[0] ?? this.shown[0]);
  }

  /** Saves what is being typed, as when the page is closed. */
  save(): void {
    this.current?.save();
  }

  private go(card: Card | undefined): void {
    if (!card) return;
    card.score.focus({ preventScroll: true });
    card.score.select();
    card.element.scrollIntoView({
      block: card.element.offsetHeight > innerHeight * 0.7 ? "start" : "center",
    });
  }

  private choose(card: Card): void {
    this.current = card;
    this.dots.forEach((dot, i) => dot.classList.toggle("current", this.cards[i] === card));
  }

  /** In the order of their first use, so that a comment keeps its key. */
  private listPhrases(): void {
    const used = this.cards.flatMap(({ standing }) => standing.marks).sort((a, b) => a.at - b.at);
    const listed = all("button span", this.phrases).map(({ textContent }) => textContent!);
    const lines = commentLines(used);
    const wanted = [...new Set([...listed.filter((line) => lines.includes(line)), ...lines])];
    if (wanted.join("\n") === listed.join("\n")) return;
    this.phrases.replaceChildren();
    wanted.forEach((line, i) => {
      const button = addButton(
        this.phrases,
        "",
        () => this.current?.element.hidden === false && this.current.toggle(line),
      );
      if (i < 9) add(button, "kbd", "", `Alt+${i + 1}`);
      add(button, "span", "", line);
      // The cursor stays in the answer's field.
      button.onmousedown = (event) => event.preventDefault();
    });
  }

  private press(event: KeyboardEvent, card: Card): void {
    if (isComposing(event)) return;
    const { key, code, target, altKey, shiftKey } = event;
    const { shown } = this;
    const at = shown.indexOf(card);
    const digit = altKey && /^Digit([1-9])$/.exec(code)?.[1];
    if (digit) all("button", this.phrases)[Number(digit) - 1]?.click();
    else if (key === "Enter" && !shiftKey && (target === card.score || target === card.comment)) {
      const next = () => [...shown.slice(at + 1), ...shown.slice(0, at)].find(({ isPending }) => isPending);
      const isSaved = card.save();
      this.go(isSaved ? (next() ?? card) : card);
      if (isSaved && this.pending.length === 0) this.finished();
    } else if ((key === "ArrowDown" || key === "ArrowUp") && target === card.score) {
      this.go(card.save() ? shown[at + (key === "ArrowDown" ? 1 : -1)] : card);
    } else return;
    event.preventDefault();
  }
}
