import { fontSize, LOCALE, ON_DARK, SMALLEST_VALUE, template } from "./figure-theme";
import { fitBarValues, fitLabels } from "./fit-labels";
import { moveSlider, stepsOf, type StoredFigure, titleOf } from "./stored-figure";

/** The part of plotly.js that we call. */
export interface PlotlyApi {
  newPlot(element: HTMLElement, figure: StoredFigure): Promise<PlotlyElement>;
  react(element: HTMLElement, figure: StoredFigure): Promise<PlotlyElement>;
  purge(element: HTMLElement): void;
}

interface PlotlyElement extends HTMLElement {
  on(event: "plotly_sliderchange", listener: (change: { slider: { active: number } }) => void): void;
  removeAllListeners(event: "plotly_sliderchange"): void;
}

export interface DrawOptions {
  dark: boolean;
  /** A fixed width in pixels, as for paper. By default the chart follows the element's width. */
  width?: number;
  /** A bar's value that would need smaller type than this, in pixels, is left out. */
  smallest?: number;
}

/** Keeps a slider's position beyond the life of its figure, as the label of its step. */
export interface SliderMemory {
  recall(): string | undefined;
  keep(label: string, step: number): void;
}

export interface DrawnFigure {
  /** Draws again with other options, keeping the slider where it is. */
  redraw(options: DrawOptions): Promise<void>;
  /** Draws a like figure with the same elements, which leaves half the garbage of a new drawing. */
  replace(figure: StoredFigure, options: DrawOptions, onStep?: (step: number) => void): Promise<void>;
  dispose(): void;
}

const NARROW = 520;
const HEIGHT = 400;

/** A copy for plotly to draw and modify: themed, sized, at slider step `active`, and without its title. */
function prepare(figure: StoredFigure, options: DrawOptions, width: number, active: number): StoredFigure {
  const { dark, smallest = SMALLEST_VALUE } = options;
  const recolour = (key: string, value: unknown): unknown =>
    dark && typeof value === "string" && Object.prototype.hasOwnProperty.call(ON_DARK, value)
      ? ON_DARK[value]
      : value;
  const copy: StoredFigure = JSON.parse(JSON.stringify(figure), recolour);
  const layout = copy.layout ?? {};
  const steps = stepsOf(copy);
  for (const step of steps) delete step.args[1]?.title;
  moveSlider(copy, active);
  delete layout.title;

  const narrow = width < NARROW;
  for (const part of [layout, ...steps.map((step) => step.args[1] ?? {})]) {
    fitLabels(part, copy.data, width / fontSize(narrow));
  }
  fitBarValues(layout, copy.data, width, fontSize(narrow), smallest);
  // The value beside the longest of some level bars needs room.
  const hasSideValues = copy.data.some(
    (trace) => trace.orientation === "h" && trace.textposition === "outside",
  );
  const byTouch = matchMedia("(hover: none)").matches;
  return {
    ...copy,
    layout: {
      template: template(dark, narrow, smallest),
      height: HEIGHT,
      ...(hasSideValues && { margin: { r: 3 * fontSize(narrow) } }),
      // A finger on a chart should scroll the page.
      ...(byTouch && { dragmode: false }),
      ...layout,
      width: Math.min(width, layout.width ?? width),
    },
    config: {
      displaylogo: false,
      displayModeBar: byTouch || narrow ? false : "hover",
      modeBarButtons: [["toImage", "resetScale2d"]],
      locale: "zh-CN",
      locales: { "zh-CN": LOCALE },
      ...copy.config,
      typesetMath: false,
    },
  };
}

/**
 * Draws a figure in `element`, which it empties. The title becomes HTML above the chart, since plotly's
 * own titles do not wrap. An element that is not on screen yet is drawn when it gets a width.
 * `onStep` hears of each step of the slider that is shown, the first too.
 */
export async function drawFigure(
  Plotly: PlotlyApi,
  element: HTMLElement,
  figure: StoredFigure,
  initial: DrawOptions,
  memory?: SliderMemory,
  onStep?: (step: number) => void,
): Promise<DrawnFigure> {
  const title = Object.assign(document.createElement("div"), { className: "evalbook-figure-title" });
  const chart = Object.assign(document.createElement("div"), { className: "evalbook-figure-chart" });
  element.classList.add("evalbook-figure");
  element.textContent = "";
  element.append(title, chart);

  let options = initial;
  let labels: string[] = [];
  let active = 0;
  let drawnWidth = 0;

  function showTitle(): void {
    title.textContent = titleOf(figure, active);
    onStep?.(active);
  }

  function open(): void {
    chart.style.minHeight = `${figure.layout?.height ?? HEIGHT}px`;
    labels = stepsOf(figure).map(({ label }) => String(label));
    active = labels.findIndex((label) => label === memory?.recall());
    if (active < 0) active = figure.layout?.sliders?.[0]?.active ?? 0;
    showTitle();
  }

  async function draw(method: "newPlot" | "react" = "newPlot"): Promise<void> {
    drawnWidth = options.width ?? chart.clientWidth;
    if (drawnWidth === 0) return watchWidth();
    const drawn = await Plotly[method](chart, prepare(figure, options, drawnWidth, active));
    drawn.removeAllListeners("plotly_sliderchange");
    drawn.on("plotly_sliderchange", ({ slider }) => {
      if (slider.active !== active && slider.active in labels)
        memory?.keep(labels[slider.active], slider.active);
      active = slider.active;
      showTitle();
    });
  }

  let pending: ReturnType<typeof setTimeout> | undefined;
  const observer = new ResizeObserver(() => {
    clearTimeout(pending);
    if (chart.clientWidth > 0) pending = setTimeout(followWidth, drawnWidth === 0 ? 0 : 100);
  });

  function followWidth(): void {
    if (options.width !== undefined || chart.clientWidth === drawnWidth) return;
    if (chart.clientWidth === 0) watchWidth();
    else void draw();
  }

  /**
   * Observes afresh. An element that is hidden and shown again within a frame, as JupyterLab's are on a change
   * of theme, would otherwise never be reported.
   */
  function watchWidth(): void {
    observer.disconnect();
    observer.observe(chart);
  }

  open();
  await draw();
  watchWidth();
  return {
    redraw(next) {
      options = next;
      return draw();
    },
    replace(...next) {
      [figure, options, onStep] = next;
      open();
      // Plotly would measure a value that it has hidden as empty, and leave it out again.
      chart.querySelectorAll(".bartext").forEach((value) => value.remove());
      return draw("react");
    },
    dispose() {
      observer.disconnect();
      clearTimeout(pending);
      Plotly.purge(chart);
    },
  };
}
