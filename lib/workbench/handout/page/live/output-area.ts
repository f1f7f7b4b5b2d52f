/** The outputs under one cell: the stored ones, until a run brings its own. */
import { sortKeys } from "../../../lesson/json";
import { appendOutput, type Output } from "../../../lesson/notebook";
import type { SliderMemory } from "../../../charts/draw-figure";
import { charts, drawNewCharts } from "../main";
import { type Chart, findCharts, storedFigure, takeOver } from "../charts";
import { add, all } from "../dom";
import { fitToScreen } from "../fit";
import { loadMathsStyles, tools } from "./parts";

/** Outputs that come in a rush are laid out together, this many milliseconds apart. A cell often ends within the first. */
const [FIRST_BATCH, BATCH] = [15, 60];

/** All that a chart says, the same before it is drawn and after. A notebook stores keys in order, and a run does not. */
function contentOf(chart: Chart): string {
  const words = chart.figure.querySelector<HTMLElement>(".chart-text")!;
  const label = chart.figure.querySelector(".label")?.textContent;
  return JSON.stringify([label, words.dataset.stored ?? words.textContent, storedFigure(chart)], sortKeys);
}

export class OutputArea {
  /** Undefined while the stored outputs show. */
  outputs?: Output[];
  private readonly stored: Node[];
  /** Where each stored chart belongs, since a run may take it over. */
  private readonly places: (readonly [figure: HTMLElement, place: HTMLElement])[];
  /** The stored outputs' numbers, such as 图 2-1. The text refers to them, so a run's outputs take them over. */
  private readonly labels: string[];
  /** One element for each output that has been laid out. */
  private laidOut: HTMLElement[] = [];
  /** The quiz options that the reader had chosen before the run. */
  private chosen: (string | null)[] = [];
  /** The charts from before the run. One that comes out the same is put back, since drawing is slow. */
  private earlier: Chart[] = [];
  private isRestarted = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly element: HTMLElement,
    private readonly sliderOf: (index: number) => SliderMemory,
  ) {
    this.stored = Array.from(element.childNodes);
    this.places = this.ownCharts().map(({ figure }) => [figure, figure.parentElement!]);
    this.labels = all(".label", element).map((label) => label.textContent!);
    this.ownCharts().forEach((chart, index) => (chart.slider = sliderOf(index)));
  }

  /** Begins a run's outputs. Those on the page stay until the new ones are laid out. */
  restart(): void {
    this.outputs = [];
    this.isRestarted = true;
  }

  append(output: Output): void {
    appendOutput(this.outputs!, output);
    this.timer ??= setTimeout(() => this.layOutSoFar(), this.isRestarted ? FIRST_BATCH : BATCH);
  }

  /** The run has ended. */
  settle(): void {
    this.layOut();
    this.dropEarlier();
    this.element.style.minHeight = "";
  }

  showStored(): void {
    this.empty();
    this.outputs = undefined;
    for (const [figure, place] of this.places) place.append(figure);
    this.element.append(...this.stored);
    for (const drawing of all(".chart-screen, .chart-paper, .paper-only", this.element)) drawing.remove();
    for (const figure of all(".chart[data-height]", this.element)) figure.className = "chart";
    this.adopt(this.element);
  }

  empty(): void {
    this.takeDown();
    this.dropEarlier();
  }

  private takeDown(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.dropEarlier();
    this.earlier = this.ownCharts();
    for (const chart of this.earlier) charts.delete(chart);
    this.element.textContent = "";
    this.laidOut = [];
    this.isRestarted = false;
  }

  private dropEarlier(): void {
    for (const chart of this.earlier) if (!charts.has(chart)) chart.drawn?.dispose();
    this.earlier = [];
  }

  private ownCharts() {
    return Array.from(charts).filter(({ figure }) => this.element.contains(figure));
  }

  private adopt(part: HTMLElement): void {
    let index = this.ownCharts().length;
    for (const chart of findCharts(part)) {
      const earlier = this.earlier[index];
      const isSame = earlier?.drawn && contentOf(earlier) === contentOf(chart);
      if (isSame) chart.figure.replaceWith(earlier.figure);
      else if (earlier) takeOver(chart, earlier);
      charts.add(isSame ? earlier : { ...chart, slider: this.sliderOf(index) });
      index++;
    }
    drawNewCharts();
  }

  /** The room of the earlier outputs is kept until the run has ended, so that the page does not jump. */
  private layOutSoFar(): void {
    if (this.isRestarted) this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.layOut();
  }

  private layOut(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.isRestarted) {
      this.chosen = all(".evalbook-option[open]", this.element).map((option) => option.textContent);
      this.takeDown();
    }
    const { outputs = [], laidOut } = this;
    // A stream may have grown.
    if (outputs[laidOut.length - 1]?.output_type === "stream") laidOut.pop()!.remove();
    for (const output of outputs.slice(laidOut.length)) {
      const part = add(this.element, "div", "output");
      laidOut.push(part);
      part.innerHTML = this.htmlOf(output);
      for (const option of all(".evalbook-option", part))
        option.toggleAttribute("open", this.chosen.includes(option.textContent));
      if (part.querySelector(".katex")) void loadMathsStyles();
      this.adopt(part);
    }
    // Measuring lays out the page, which the next frame does anyway.
    if (laidOut.length > 0) requestAnimationFrame(() => fitToScreen(this.element));
  }

  private htmlOf(output: Output): string {
    const taken = all(".label", this.element).map((label) => label.textContent);
    const nextLabel = (kind: string): string => {
      const label = this.labels.find((one) => one.includes(kind) && !taken.includes(one)) ?? kind;
      taken.push(label);
      return label;
    };
    try {
      return tools().outputHtml(output, nextLabel);
    } catch {
      return '<p class="missing-output">这个输出无法显示。</p>';
    }
  }
}
