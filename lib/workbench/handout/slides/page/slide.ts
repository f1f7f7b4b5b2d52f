/** One slide: what stands on it, how large, and how much of it the class has been shown. */
import { add, all } from "../../page/dom";
import { blocksOf, cellAt, type Piece } from "./blocks";
import { SlideChart } from "./chart";
import { addKnobRow, fitKnobRow } from "./knob-row";
import { ANSWERED, SlideQuiz } from "./quiz";

/** In pixels of a slide that is 1280 wide. The back row can read the last. */
const TYPE_SIZES = [38, 36, 34, 32, 30, 28];
const TINY = 6;

export interface SlideHost {
  article: HTMLElement;
  /** The veils that have been lifted. */
  lifted: Set<number>;
  /** Hears that a slide looks different. */
  redrawn(): void;
}

interface Block {
  element: HTMLElement;
  piece: Piece;
}

export class Slide {
  readonly element = Object.assign(document.createElement("section"), { className: "slide" });
  /** The row at its foot, for sliders and parameters. */
  readonly knobs: HTMLElement;
  readonly footer: HTMLElement;
  /** The cell that it stands for in the page, and those that the lecturer says to it. */
  readonly at: number;
  readonly spoken: number[];
  private readonly veil: number;
  private readonly pieces: Piece[];
  private readonly body: HTMLElement;
  private readonly cover: HTMLElement;
  private blocks: Block[] = [];
  private charts: SlideChart[] = [];
  private quizzes: SlideQuiz[] = [];
  /** What it was last filled with. */
  private content?: string;
  private step = 0;
  private quizStage = 0;

  constructor(
    stored: HTMLElement,
    private readonly host: SlideHost,
  ) {
    ({ at: this.at, spoken: this.spoken, veil: this.veil } = JSON.parse(stored.dataset.slide!));
    this.pieces = all("[data-piece]", stored).map((element) => ({
      ...JSON.parse(element.dataset.piece!),
      element,
    }));
    this.footer = stored.querySelector(":scope > footer")!;
    this.body = add(this.element, "div", "slide-body");
    this.knobs = addKnobRow(this.element);
    this.cover = add(this.element, "div", "slide-cover unseen");
    this.cover.append(...all(":scope > aside > *", stored));
    add(this.cover, "p", "slide-cover-hint", "先猜一猜，再翻开答案");
  }

  /** The page's cells whose outputs it shows. */
  get cells(): HTMLElement[] {
    const shown = this.pieces.filter(({ kind }) => kind === "outputs");
    return [...new Set(shown.flatMap(({ cell }) => cellAt(this.host.article, cell) ?? []))];
  }

  get heading(): string {
    return this.pieces[0].element.querySelector("h1, h2, h3")?.textContent ?? "";
  }

  /** Brings it up to date with the page and the screen. It settles when the charts are drawn. */
  async prepare(): Promise<void> {
    this.fill();
    const isTooFull = !this.fit();
    this.paint();
    await Promise.all(this.charts.map((chart) => chart.draw()));
    this.element.classList.toggle("too-full", isTooFull || this.charts.some(({ isCramped }) => isCramped));
    this.host.redrawn();
  }

  /** Going back to a slide shows its fragments, but no answer that was not shown before. */
  enter(from: "before" | "after"): void {
    this.step = from === "before" ? 0 : this.pieces[this.pieces.length - 1].step;
    if (from === "before") this.quizStage = 0;
  }

  /** Shows the next thing. Gives false if all is shown. */
  forward(): boolean {
    if (this.isCovered) this.host.lifted.add(this.veil);
    else if (this.hasQuizAt(this.step) && this.quizStage < ANSWERED) this.quizStage++;
    else if (this.step < this.pieces[this.pieces.length - 1].step) {
      if (this.hasQuizAt(++this.step)) this.quizStage = 0;
    } else return false;
    this.paint();
    return true;
  }

  /** Takes the last thing back. The slide on which a veil begins lowers it again. */
  back(before: Slide | undefined): boolean {
    const opensVeil =
      before?.veil !== this.veil && this.pieces.find((one) => one.isVeiled)?.step === this.step;
    if (this.hasQuizAt(this.step) && this.quizStage > 0) this.quizStage--;
    else if (opensVeil && !this.isCovered) this.host.lifted.delete(this.veil);
    else if (this.step > 0) this.step--;
    else return false;
    this.paint();
    return true;
  }

  private get isCovered(): boolean {
    return (
      !this.host.lifted.has(this.veil) && this.pieces.some((one) => one.isVeiled && one.step <= this.step)
    );
  }

  private hasQuizAt(step: number): boolean {
    return this.blocks.some(
      ({ element, piece }) => piece.step === step && element.querySelector(".quiz-option"),
    );
  }

  private fill(): void {
    const blocks = this.pieces.flatMap((piece) =>
      blocksOf(piece, this.host.article).map((element) => ({ element, piece })),
    );
    const content = blocks.map(({ element }) => element.outerHTML).join("");
    if (content === this.content) return;
    this.content = content;
    const earlier = this.charts;
    for (const chart of earlier) {
      chart.dispose();
      chart.control?.remove();
    }
    this.charts = [];
    this.blocks = blocks.flatMap(({ element, piece }) => {
      if (!element.matches(".slide-chart")) return { element, piece };
      const chart = new SlideChart(element, earlier[this.charts.length]?.step, () => void this.prepare());
      this.charts.push(chart);
      return [chart.title, element].map((part) => ({ element: part, piece }));
    });
    this.body.textContent = "";
    this.body.append(...this.blocks.map(({ element }) => element));
    this.knobs.prepend(...this.charts.flatMap(({ control }) => control ?? []));
    this.quizzes = all(".evalbook-quiz", this.body).map((quiz) => new SlideQuiz(quiz));
    for (const image of all("img", this.body)) image.onload = () => void this.prepare();
    const first = this.body.firstElementChild;
    this.element.classList.toggle("title-slide", first?.tagName === "H1" && this.charts.length === 0);
    this.element.classList.toggle("lone-heading", this.blocks.length === 1 && /^H[2-6]/.test(first!.tagName));
  }

  /** Sets the largest type at which nothing is cut off. Gives whether that is large enough. */
  private fit(): boolean {
    const { body, knobs, element } = this;
    element.style.setProperty("--lead", "0px");
    element.classList.toggle("has-knobs", knobs.querySelector(".knob") !== null);
    fitKnobRow(knobs);
    const fitsAt = (size: number): boolean => {
      element.style.setProperty("--type", `${size}px`);
      const boxes = [body, ...all(".evalbook-table, .katex-display, pre", body)];
      return (
        body.scrollHeight <= body.clientHeight + 1 &&
        boxes.every((box) => box.scrollWidth <= box.clientWidth + 1)
      );
    };
    const wraps = () =>
      all(".line", body).some(
        (line) => line.offsetHeight > 1.9 * parseFloat(getComputedStyle(line).fontSize),
      );
    let size = TYPE_SIZES[TYPE_SIZES.length - 1];
    const spare = () => {
      const last = body.lastElementChild as HTMLElement | null;
      return body.offsetTop + body.offsetHeight - (last ? last.offsetTop + last.offsetHeight : 0);
    };
    const isAiry = (one: number) => fitsAt(one) && !wraps() && spare() > 10 * (one - size);
    // A chart has better use for the room than larger words have.
    if (!body.querySelector(".slide-chart, .picture") && TYPE_SIZES.some(isAiry)) {
      element.style.setProperty("--lead", `${Math.min(48, Math.floor(spare() / 5))}px`);
      return true;
    }
    if (fitsAt(size)) return true;
    while (size > TINY && !fitsAt(--size));
    return false;
  }

  private paint(): void {
    const isLifted = this.host.lifted.has(this.veil);
    for (const { element, piece } of this.blocks) {
      element.classList.toggle("computed", piece.kind === "outputs");
      element.classList.toggle("later", piece.step > this.step);
      element.classList.toggle("covered", Boolean(piece.isVeiled) && !isLifted);
    }
    for (const quiz of this.quizzes) quiz.show(this.quizStage);
    this.cover.classList.toggle("unseen", !this.isCovered);
    const top = this.body.querySelector<HTMLElement>(".covered")?.offsetTop ?? 0;
    const room = this.body.offsetTop + this.body.offsetHeight - top;
    const holdsQuestion = this.cover.childElementCount > 1;
    this.cover.style.top = `${holdsQuestion && room < 400 ? this.body.offsetTop : top}px`;
    this.cover.style.bottom = `${this.element.offsetHeight - top - room}px`;
  }
}
