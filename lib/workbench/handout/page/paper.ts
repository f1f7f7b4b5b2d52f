/** For print, charts are drawn again in light colours, as pictures that scale to any page. */
import { drawFigure } from "../../charts/draw-figure";
import { sampleSteps, type StoredFigure } from "../../charts/stored-figure";
import { type Chart, storedFigure } from "./charts";
import { add, all } from "./dom";
import { fitToPaper } from "./fit";
import { loadPlotly } from "./plotly";

/** Charts are drawn wider than A4 and shrunk, so that their text suits the page. */
const WIDTH = 800;
const PANEL_WIDTH = 380;

interface Panel {
  label: string;
  figure: StoredFigure;
}

/** Paper has no slider, so it gets a few of the steps side by side. */
function panelsOf(figure: StoredFigure): Panel[] {
  const { sliders, ...layout } = figure.layout ?? {};
  const { steps = [], active = 0, currentvalue } = sliders?.[0] ?? {};
  const swapsTraces = (step: (typeof steps)[0]): boolean => Array.isArray(step.args?.[0]?.visible);
  if (steps.length < 2 || !steps.every(swapsTraces)) return [{ label: "", figure }];

  return sampleSteps(steps.length, active).map((index) => {
    const [{ visible }, changes] = steps[index].args;
    return {
      label: `${currentvalue?.prefix ?? ""}${steps[index].label}`,
      figure: {
        data: figure.data.map((trace, i) => ({ ...trace, visible: visible[i] })),
        layout: { ...layout, ...changes, height: Math.max(260, ((layout.height ?? 400) - 90) * 0.8) },
      },
    };
  });
}

/** Plotly's layers of SVG, and any WebGL canvases between them, as one picture that scales. */
function picture(workshop: HTMLElement): SVGElement {
  const layers = all<SVGElement | HTMLCanvasElement>("svg.main-svg, canvas", workshop);
  const [width, height] = ["width", "height"].map((name) => layers[0].getAttribute(name)!);
  const create = (name: string): SVGElement => document.createElementNS("http://www.w3.org/2000/svg", name);
  const svg = create("svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const layer of layers) {
    if (layer instanceof SVGElement) {
      all<SVGElement>(".draglayer, .updatemenu-container", layer).forEach((part) => part.remove());
      Array.from(layer.childNodes).forEach((part) => svg.appendChild(part.cloneNode(true)));
    } else if (!layer.classList.contains("gl-canvas-pick")) {
      const image = svg.appendChild(create("image"));
      Object.entries({ width, height, href: layer.toDataURL() }).forEach((pair) =>
        image.setAttribute(...pair),
      );
    }
  }
  return svg;
}

async function drawPanel({ label, figure }: Panel, width: number, parent: HTMLElement): Promise<void> {
  const workshop = add(document.body, "div", "chart-workshop");
  try {
    const drawn = await drawFigure(await loadPlotly(figure), workshop, figure, { dark: false, width });
    if (workshop.querySelector(".no-webgl"))
      throw new Error("A chart needs WebGL; its text is printed instead.");
    const panel = add(parent, "div", "panel");
    if (label) add(panel, "div", "panel-label", label);
    panel.appendChild(workshop.querySelector(".evalbook-figure-title")!);
    panel.appendChild(picture(workshop));
    drawn.dispose();
  } finally {
    workshop.remove();
  }
}

async function drawForPaper(chart: Chart): Promise<void> {
  const panels = panelsOf(storedFigure(chart));
  const sheet = add(chart.figure, "div", "chart-paper");
  if (panels.length === 1) await drawPanel(panels[0], WIDTH, sheet);
  else {
    let row = sheet;
    for (const [index, panel] of panels.entries()) {
      if (index % 2 === 0) row = add(sheet, "div", "panel-row");
      await drawPanel(panel, PANEL_WIDTH, row);
    }
    add(
      chart.figure.querySelector("figcaption")!,
      "span",
      "paper-only",
      "网页版中这是一张可拖动滑块的图，这里印出其中几档。",
    );
  }
  chart.figure.dataset.paper = panels.length === 1 ? "one" : "panels";
}

/** Paper cannot be clicked, so it gets every answer and every exercise's code. The screen is put back afterwards. */
function unfold(): void {
  for (const folded of all<HTMLDetailsElement>(
    ".veil, .cover, .with-key .evalbook-right, .exercise .source:not(.auxiliary)",
  )) {
    if (folded.open) continue;
    folded.open = true;
    addEventListener("afterprint", () => (folded.open = false), { once: true });
  }
}

/** Waits on no timer, so it is done before a browser that has announced printing lays out the pages. */
export function prepareForPaper(charts: Set<Chart>): Promise<unknown> {
  unfold();
  fitToPaper();
  return Promise.all(
    Array.from(charts, (chart) => (chart.forPaper ??= drawForPaper(chart).catch(console.error))),
  );
}
