/** A chart on a slide. It is drawn small and enlarged, so that its lines and marks grow with its type. */
import { drawFigure, type DrawnFigure } from "../../../charts/draw-figure";
import { openingAt, sliderOf, type StoredFigure, textAt, titleOf } from "../../../charts/stored-figure";
import { categoriesOn } from "../../../charts/fit-labels";
import { add } from "../../page/dom";
import { loadPlotly } from "../../page/plotly";

/** Type of 15 px becomes 24, or where the chart is short of room 22.5. */
const [LARGE, LEGIBLE] = [1.6, 1.5];
const SMALLEST_TYPE = 15;

export class SlideChart {
  readonly title = Object.assign(document.createElement("p"), { className: "slide-caption" });
  /** Its slider, which stands with the parameters and leaves the chart its room. */
  readonly control?: HTMLElement;
  /** Whether its names need more room than it has. */
  isCramped = false;
  step: number;
  private readonly stored: StoredFigure;
  private drawn?: DrawnFigure;
  private look?: string;
  private drawing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly figure: HTMLElement,
    step: number | undefined,
    onSlide: () => void,
  ) {
    this.stored = JSON.parse(figure.textContent!);
    figure.textContent = "";
    figure.setAttribute("role", "img");
    const slider = sliderOf(this.stored);
    this.step = slider && step !== undefined && step in slider.labels ? step : (slider?.active ?? 0);
    this.describe();
    if (!slider) return;
    this.control = Object.assign(document.createElement("label"), { className: "knob slider" });
    add(this.control, "span", "", slider.name);
    const range = Object.assign(add(this.control, "input", ""), {
      type: "range",
      max: slider.labels.length - 1,
    });
    const value = add(this.control, "b", "", slider.labels[this.step]);
    range.valueAsNumber = this.step;
    range.oninput = () => {
      value.textContent = slider.labels[(this.step = range.valueAsNumber)];
      this.describe();
      onSlide();
    };
    // Some clickers send the arrow keys.
    range.onpointerup = () => setTimeout(() => range.blur());
  }

  /** Draws it in the room that it now has, unless it is drawn so already. */
  draw(): Promise<unknown> {
    return (this.drawing = this.drawing.then(() => this.drawNow()));
  }

  dispose(): void {
    this.drawn?.dispose();
  }

  private describe(): void {
    this.title.textContent = titleOf(this.stored, this.step);
    this.figure.setAttribute("aria-label", textAt(this.stored, this.step, this.figure.dataset.text!));
  }

  private async drawNow(): Promise<void> {
    const { clientWidth, clientHeight } = this.figure;
    const look = `${clientWidth} ${clientHeight} ${this.step}`;
    if (look === this.look || clientWidth === 0) return;
    this.look = look;
    const figure = openingAt(this.stored, this.step);
    const layout = { ...figure.layout };
    if (this.control) delete layout.sliders;
    const names = categoriesOn(
      "y",
      layout,
      figure.data.filter(({ visible }) => visible !== false),
    );
    const needed = 70 + 18 * names.join("<br>").split("<br>").length;
    const scale = Math.max(1, Math.min(clientHeight < 480 ? LEGIBLE : LARGE, clientHeight / needed));
    this.isCramped = scale < LEGIBLE;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.floor(side / scale));
    Object.assign(layout, { width, height, dragmode: false });

    this.dispose();
    this.figure.textContent = "";
    const holder = add(this.figure, "div", "");
    holder.style.cssText = `width:${width}px;transform:scale(${scale})`;
    try {
      const shown = { ...figure, layout, config: { ...figure.config, displayModeBar: false } };
      this.drawn = await drawFigure(await loadPlotly(shown), holder, shown, {
        dark: false,
        width,
        smallest: SMALLEST_TYPE,
      });
    } catch (error) {
      this.figure.textContent = this.figure.dataset.text!;
      console.error(error);
    }
  }
}
