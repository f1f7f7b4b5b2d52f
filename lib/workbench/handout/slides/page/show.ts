/** 放映: a lesson's slides over its page. */
import { setCovers } from "../../page/controls";
import { add, addButton, all } from "../../page/dom";
import { type Command, commandOf, followPointer } from "./input";
import { scrollToSlide, slideInView } from "./place";
import { Slide, type SlideHost } from "./slide";
import { Speaker } from "./speaker";

/** A slide is 1280 wide, and from 16:9 to 4:3 as high as the screen allows. */
const [WIDTH, LOWEST, HIGHEST] = [1280, 720, 960];
const THUMBNAIL = 290;
const BUTTONS: [Command, string, string][] = [
  ["back", "上一步", "PageUp"],
  ["forward", "下一步", "PageDown"],
  ["overview", "总览", "O"],
  ["black", "黑屏", "B"],
  ["fullScreen", "全屏", "F"],
  ["speaker", "讲者窗口", "S"],
  ["escape", "退出", "Esc"],
];

/** What a live page adds to its slides. */
export interface Liveness {
  /** Puts on a slide its parameters, and whether its figures are up to date. */
  dress(slide: Slide): void;
  /** Hears of the slide that is now on screen, or that there is none. */
  arrive(slide: Slide | undefined): void;
}

export class Show implements SlideHost {
  readonly lifted = new Set<number>();
  liveness?: Liveness;
  private readonly root = Object.assign(document.createElement("div"), { className: "show", tabIndex: -1 });
  private slides: Slide[] = [];
  private index = 0;
  private speaker?: Speaker;
  /** Where the page and the slides stood together, when the one last gave way to the other. */
  private mark?: { scroll: number; index: number };
  private wantsFullScreen = false;
  private timers: Record<string, ReturnType<typeof setTimeout>> = {};

  constructor(readonly article: HTMLElement) {}

  /** With no `index`, at the section in view, or where it was left if the page has not moved since. */
  start(index?: number): void {
    if (this.slides.length === 0) this.build();
    const left = this.mark && Math.abs(this.mark.scroll - scrollY) < 200 ? this.mark.index : undefined;
    const first = index ?? left ?? slideInView(this.article, this.slides);
    this.mark = { scroll: scrollY, index: index === undefined ? first : -1 };
    setCovers({ isOpen: false });
    document.body.append(this.root);
    document.documentElement.classList.add("showing");
    this.root.focus();
    this.wakeControls();
    this.resize();
    this.go(first, first === left ? undefined : "before");
  }

  obey(command: Command): void {
    const { slides, index } = this;
    if (!this.root.isConnected) return;
    const isStep = command === "forward" || command === "back";
    if (this.has("black") && (isStep || command === "escape")) this.toggle("black");
    else if (this.has("in-overview") && command === "escape") this.toggle("in-overview");
    else if (command === "forward") {
      if (this.has("in-overview") || !slides[index].forward()) this.go(index + 1, "before");
    } else if (command === "back") {
      if (this.has("in-overview") || !slides[index].back(slides[index - 1])) this.go(index - 1, "after");
    } else if (command === "first" || command === "last")
      this.go(command === "first" ? 0 : slides.length - 1, "before");
    else if (command === "overview") this.toggle("in-overview");
    else if (command === "black") this.toggle("black");
    else if (command === "fullScreen") this.setFullScreen(!document.fullscreenElement);
    else if (command === "speaker") this.openSpeaker();
    else this.leave();
    this.redrawn();
  }

  /** Brings what is in sight up to date at once, and then what may soon be. */
  refresh(): void {
    if (!this.root.isConnected) return;
    const { slides, index } = this;
    const others = this.has("in-overview") ? slides : slides.slice(index + 1, index + 2);
    const prepare = async ([slide, ...rest]: Slide[]): Promise<void> => {
      const timer = this.timers.prepare;
      this.liveness?.dress(slide);
      await slide.prepare();
      if (timer !== this.timers.prepare) return;
      if (rest.length > 0) this.after("prepare", 30, () => void prepare(rest));
      else this.root.removeAttribute("aria-busy");
    };
    this.after("prepare", 0, () => {});
    this.root.setAttribute("aria-busy", "true");
    void prepare([slides[index], ...others]);
  }

  redrawn(): void {
    const { article, slides, index } = this;
    if (!this.speaker || this.speaker.own.closed || !this.root.isConnected) return;
    const label = this.labelOf(index);
    this.speaker.show({
      article,
      slide: slides[index],
      next: slides[index + 1],
      label,
      isBlack: this.has("black"),
    });
  }

  setFullScreen(isWanted: boolean): void {
    this.wantsFullScreen = isWanted;
    // A browser may refuse, and an iPhone has no such thing. The slides then fill the window.
    if (isWanted) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  }

  private build(): void {
    const deck = this.article.querySelector<HTMLTemplateElement>(":scope > template.deck")!;
    const stage = add(this.root, "div", "stage");
    this.slides = all("[data-slide]", document.importNode(deck.content, true)).map(
      (one) => new Slide(one, this),
    );
    this.slides.forEach((slide, index) => {
      const frame = add(stage, "div", "frame");
      const sheet = add(frame, "div", "sheet");
      sheet.append(slide.element, slide.footer);
      add(sheet, "span", "sheet-number", this.labelOf(index));
      sheet.style.setProperty("--share", String((index + 1) / this.slides.length));
      frame.onclick = () => {
        if (!this.has("in-overview")) return;
        this.go(index, "before");
        this.toggle("in-overview");
      };
    });
    const controls = add(this.root, "nav", "show-controls");
    for (const [command, name, key] of BUTTONS) {
      const obey = (): void => {
        this.root.focus();
        this.obey(command);
      };
      addButton(controls, name, obey).title = `${name}（${key}）`;
    }
    add(this.root, "div", "show-black").onclick = () => this.obey("black");
    followPointer(stage, (command) => this.has("in-overview") || this.obey(command));
    this.root.onpointermove = this.root.onpointerdown = () => this.wakeControls();
    this.listen();
  }

  private listen(): void {
    addEventListener("keydown", (event) => {
      const command = this.root.isConnected && commandOf(event);
      if (command) this.obey(event.key === "Enter" && this.has("in-overview") ? "overview" : command);
    });
    addEventListener("resize", () => {
      this.resize();
      this.after("resize", 100, () => this.refresh());
    });
    // In full screen the browser keeps Esc to itself.
    document.addEventListener("fullscreenchange", () => {
      if (document.fullscreenElement || !this.wantsFullScreen) return;
      this.wantsFullScreen = false;
      this.obey("escape");
    });
    document.fonts.addEventListener("loadingdone", () => this.refresh());
    addEventListener("pagehide", () => this.speaker?.own.close());
  }

  private go(index: number, from?: "before" | "after"): void {
    this.index = Math.max(0, Math.min(this.slides.length - 1, index));
    const slide = this.slides[this.index];
    if (from && index === this.index) slide.enter(from);
    this.slides.forEach(({ element }, i) => {
      const isCurrent = i === this.index;
      element.closest(".frame")!.classList.toggle("current", isCurrent);
      const attributes = { role: "group", "aria-roledescription": "slide", "aria-label": this.labelOf(i) };
      for (const [name, value] of Object.entries(attributes)) {
        if (isCurrent) element.setAttribute(name, value);
        else element.removeAttribute(name);
      }
    });
    if (this.has("in-overview")) slide.element.closest(".frame")!.scrollIntoView({ block: "nearest" });
    this.setAddress(`#${this.article.id}slides=${this.index + 1}`);
    this.liveness?.arrive(slide);
    this.refresh();
  }

  private leave(): void {
    this.setFullScreen(false);
    this.speaker?.own.close();
    this.liveness?.arrive(undefined);
    this.root.remove();
    document.documentElement.classList.remove("showing");
    this.setAddress("#");
    // The page may have changed size, or got new outputs, while it was out of sight.
    dispatchEvent(new Event("resize"));
    if (this.mark!.index === this.index) scrollTo(0, this.mark!.scroll);
    else scrollToSlide(this.article, this.slides[this.index]);
    this.mark = { scroll: scrollY, index: this.index };
  }

  private openSpeaker(): void {
    if (this.speaker && !this.speaker.own.closed) return this.speaker.own.focus();
    // A new window would end it anyway.
    this.setFullScreen(false);
    const own = open("", "", "popup,width=1100,height=700");
    if (own) this.speaker = new Speaker(own, (command) => this.obey(command));
    else alert("浏览器拦下了讲者窗口。请在地址栏里允许这个页面弹出窗口，再试一次。");
  }

  private resize(): void {
    const height = Math.max(LOWEST, Math.min(HIGHEST, Math.floor((WIDTH * innerHeight) / innerWidth)));
    const scale = this.has("in-overview")
      ? THUMBNAIL / WIDTH
      : Math.min(innerWidth / WIDTH, innerHeight / height);
    this.root.style.cssText = `--height:${height}px;--scale:${scale}`;
  }

  private has(state: "black" | "in-overview"): boolean {
    return this.root.classList.contains(state);
  }

  private toggle(state: "black" | "in-overview"): void {
    this.root.classList.toggle(state);
    this.resize();
    this.go(this.index);
  }

  private wakeControls(): void {
    this.root.classList.add("awake");
    this.after("controls", 2500, () => this.root.classList.remove("awake"));
  }

  private after(name: string, milliseconds: number, act: () => void): void {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(act, milliseconds);
  }

  private labelOf(index: number): string {
    return `${index + 1} / ${this.slides.length}`;
  }

  /** A reload comes back to the same slide. */
  private setAddress(hash: string): void {
    try {
      history.replaceState(null, "", location.href.split("#")[0] + hash.replace(/^#$/, ""));
    } catch {
      // Some browsers let no local file do this.
    }
  }
}
