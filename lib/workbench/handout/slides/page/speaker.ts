/** The lecturer's own window: this slide and the next, what to say, and a clock. */
import { add, addButton, all } from "../../page/dom";
import { cellAt } from "./blocks";
import { type Command, commandOf } from "./input";
import type { Slide } from "./slide";

export interface SpeakerView {
  article: HTMLElement;
  slide: Slide;
  next?: Slide;
  label: string;
  isBlack: boolean;
}

const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");

export class Speaker {
  private readonly previews: HTMLElement[];
  private readonly label: HTMLElement;
  private readonly words: HTMLElement;
  private spokenOf?: Slide;

  /** `own` is a blank window, which this page's script fills and runs. */
  constructor(
    readonly own: Window,
    obey: (command: Command) => void,
  ) {
    // A blank window is in quirks mode, which pulls formulas apart.
    own.document.write("<!doctype html><body>");
    own.document.close();
    const { head, body, documentElement } = own.document;
    documentElement.lang = "zh-CN";
    own.document.title = "讲者窗口";
    head.append(...all("style", document.head).map((style) => style.cloneNode(true)));
    body.className = "speaker";
    const bar = add(body, "header", "speaker-bar");
    this.label = add(bar, "b", "");
    addButton(bar, "上一步", () => obey("back"));
    addButton(bar, "下一步", () => obey("forward"));
    addButton(bar, "黑屏", () => obey("black"));
    this.addClock(bar);
    const side = add(body, "div", "speaker-side");
    this.previews = ["这一张（浅色的部分还没放出）", "下一张"].map((name) => {
      add(side, "p", "", name);
      return add(side, "div", "speaker-preview");
    });
    this.words = add(body, "div", "speaker-words");
    own.document.onkeydown = (event) => {
      const command = commandOf(event);
      if (command) obey(command);
    };
    own.onresize = () => this.scale();
  }

  show({ article, slide, next, label, isBlack }: SpeakerView): void {
    this.label.textContent = label + (isBlack ? "（已黑屏）" : "");
    [slide, next].forEach((one, i) => {
      this.previews[i].textContent = one ? "" : "这是最后一张。";
      if (!one) return;
      const copy = this.previews[i].appendChild(one.element.cloneNode(true) as HTMLElement);
      copy.removeAttribute("aria-roledescription");
      copy.style.height = `${one.element.offsetHeight}px`;
    });
    this.scale();
    if (slide === this.spokenOf) return;
    this.spokenOf = slide;
    this.words.textContent = "";
    const cells = slide.spoken.flatMap((place) => cellAt(article, place) ?? []);
    const notes = cells.filter((cell) => cell.closest(".role"));
    for (const cell of [...notes, ...cells.filter((one) => !notes.includes(one))]) {
      add(this.words, "div", notes.includes(cell) ? "speaker-note" : "").append(cell.cloneNode(true));
    }
    for (const reason of all(".quiz-reason", slide.element)) add(this.words, "p", "", reason.textContent!);
    for (const link of all("a[href]", this.words)) link.removeAttribute("href");
    this.words.scrollTop = 0;
  }

  private scale(): void {
    for (const preview of this.previews) {
      const copy = preview.firstElementChild as HTMLElement | null;
      if (!copy) continue;
      const scale = Math.min(
        preview.clientWidth / copy.offsetWidth,
        preview.clientHeight / copy.offsetHeight,
      );
      copy.style.transform = `scale(${scale})`;
    }
  }

  private addClock(bar: HTMLElement): void {
    let start = Date.now();
    const clock = add(bar, "span", "speaker-clock");
    clock.setAttribute("role", "timer");
    const tick = (): void => {
      const [now, seconds] = [new Date(), (Date.now() - start) / 1000];
      const time = `${twoDigits(now.getHours())}:${twoDigits(now.getMinutes())}`;
      clock.textContent = `已讲 ${twoDigits(seconds / 60)}:${twoDigits(seconds % 60)}\u3000现在 ${time}`;
    };
    addButton(bar, "重新计时", () => {
      start = Date.now();
      tick();
    });
    tick();
    this.own.setInterval(tick, 1000);
  }
}
