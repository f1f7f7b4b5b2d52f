/** Draws the charts one at a time, the nearest first, so that a page with a hundred of them stays usable. */
import { drawFigure, type DrawnFigure, type DrawOptions, type SliderMemory } from "../../charts/draw-figure";
import { type StoredFigure, textAt } from "../../charts/stored-figure";
import { add, all } from "./dom";
import { loadPlotly, plotlyFor } from "./plotly";
import { site } from "./site/site";

export interface Chart {
  figure: HTMLElement;
  /** Where it is drawn for the screen. */
  holder: HTMLElement;
  drawn?: DrawnFigure;
  /** The theme and width that it was last drawn for. */
  look?: string;
  slider?: SliderMemory;
  /** Its drawing for paper, once that has begun. */
  forPaper?: Promise<unknown>;
}

/** Charts out of sight wait until the reader has been still for this many milliseconds. */
const STILL = 500;
const PAUSE = 40;

export function storedFigure({ figure }: Pick<Chart, "figure">): StoredFigure {
  return JSON.parse(figure.querySelector("script")!.textContent!);
}

export function findCharts(within?: ParentNode): Chart[] {
  return all("figure.chart[data-height]", within).map((figure) => {
    const holder = add(figure, "div", "chart-screen");
    // With its room kept, a chart that arrives late does not push the text away.
    holder.style.minHeight = `${Number(figure.dataset.height) + 32}px`;
    figure.classList.add("waiting");
    return { figure, holder };
  });
}

/** What two runs' charts share if only their numbers and words differ. */
function outlineOf(chart: Chart): string {
  const figure = storedFigure(chart);
  const types = figure.data.map((trace) => trace?.type);
  return JSON.stringify([plotlyFor(figure), types, Object.keys(figure.layout ?? {}).sort()]);
}

/** Gives a waiting chart the drawing of the one that it replaces. That of an unlike one would leave its margins. */
export function takeOver(chart: Chart, earlier: Chart): void {
  if (!earlier.figure.matches(".drawn") || outlineOf(earlier) !== outlineOf(chart)) return;
  earlier.holder.style.minHeight = chart.holder.style.minHeight;
  chart.holder.replaceWith(earlier.holder);
  [chart.holder, chart.drawn, earlier.drawn] = [earlier.holder, earlier.drawn, undefined];
}

async function drawFirst(chart: Chart, options: DrawOptions): Promise<void> {
  const stored = storedFigure(chart);
  const words = chart.figure.querySelector<HTMLElement>(".chart-text")!;
  // 恢复原样 draws the same element anew.
  const text = (words.dataset.stored ??= words.textContent!);
  const describe = (step: number) => (words.textContent = textAt(stored, step, text));
  if (chart.drawn) return chart.drawn.replace(stored, options, describe);
  chart.drawn = await drawFigure(
    await loadPlotly(stored),
    chart.holder,
    stored,
    options,
    chart.slider,
    describe,
  );
}

async function draw(chart: Chart, dark: boolean): Promise<void> {
  const { figure, holder } = chart;
  const options = { dark, width: holder.clientWidth };
  try {
    if (figure.matches(".waiting")) await drawFirst(chart, options);
    else await chart.drawn?.redraw(options);
    // A rerun of its cell may have replaced it meanwhile.
    if (!figure.isConnected) chart.drawn?.dispose();
    figure.className = "chart drawn";
  } catch (error) {
    // Its text takes its place.
    figure.className = "chart";
    console.error(error);
  }
}

/** How many screens away from the visible one an element is. */
function screensAway(element: HTMLElement): number {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom) / innerHeight;
}

/** Gives a function to call after adding to `charts`. */
export function keepChartsDrawn(charts: Set<Chart>): () => void {
  const darkScreen = matchMedia("screen and (prefers-color-scheme: dark)");
  const lookOf = ({ holder }: Chart): string => `${darkScreen.matches} ${holder.clientWidth}`;
  let lastMove = 0;
  let isBusy = false;
  // A site fetches plotly for a chart in sight, or once the reader has moved.
  let reach = site ? 0 : Infinity;

  async function drawNext(): Promise<void> {
    const [next] = Array.from(charts)
      .filter((chart) => chart.holder.clientWidth > 0 && chart.look !== lookOf(chart))
      .map((chart) => ({ chart, away: screensAway(chart.holder) }))
      .sort((a, b) => a.away - b.away);
    if (!next || next.away > reach) return void (isBusy = false);
    if (next.away < 1 || Date.now() - lastMove > STILL) {
      next.chart.look = lookOf(next.chart);
      await draw(next.chart, darkScreen.matches);
    }
    setTimeout(drawNext, PAUSE);
  }

  function wake(): void {
    if (!isBusy) setTimeout(drawNext, PAUSE);
    isBusy = true;
  }

  for (const type of ["scroll", "resize", "touchstart", "touchmove", "toggle", "afterprint"]) {
    const onMove = (): void => {
      lastMove = Date.now();
      wake();
    };
    addEventListener(type, onMove, { passive: true, capture: true });
  }
  // Safari before 14 has no addEventListener here.
  darkScreen.addListener(wake);
  void site?.moved.then(() => {
    reach = Infinity;
    wake();
  });
  wake();
  return wake;
}
