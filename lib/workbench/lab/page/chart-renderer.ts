import { PLOTLY_MIME } from "../../../core/host";
import { drawFigure, type DrawnFigure, type PlotlyApi } from "../../charts/draw-figure";
import { openingAt, type StoredFigure, textAt } from "../../charts/stored-figure";
import type { MimeModel, RendererFactory, WidgetClass } from "./jupyterlab";

const isDark = (): boolean => document.body.dataset.jpThemeLight === "false";

function loadPlotly(url: string): Promise<PlotlyApi> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = url;
    script.onload = () => resolve((window as unknown as { Plotly: PlotlyApi }).Plotly);
    script.onerror = () => reject(new Error(`Could not load ${url}. Is the Jupyter server still running?`));
    document.head.append(script);
  });
}

/** Draws plotly figures in the course's style, with the copy of plotly at `plotlyUrl`. */
export function chartRenderer(Widget: WidgetClass, plotlyUrl: string): RendererFactory {
  let plotly: Promise<PlotlyApi> | undefined;
  const onScreen = new Set<DrawnFigure>();
  new MutationObserver(() => onScreen.forEach((figure) => void figure.redraw({ dark: isDark() }))).observe(
    document.body,
    { attributeFilter: ["data-jp-theme-light"] },
  );

  class Chart extends Widget {
    private figure?: DrawnFigure;
    private isGone = false;
    private isStoring = false;

    constructor() {
      super();
      this.disposed.connect(() => {
        this.isGone = true;
        this.clear();
      });
    }

    async renderModel(model: MimeModel): Promise<void> {
      // Drawing anew would take the slider from under the pointer.
      if (this.isStoring) return;
      const { data } = model;
      const stored = data[PLOTLY_MIME] as StoredFigure;
      plotly ??= loadPlotly(plotlyUrl);
      plotly.catch(() => (plotly = undefined));
      const Plotly = await plotly;
      this.clear();
      this.node.setAttribute("role", "figure");
      const textOf = (step: number) => textAt(stored, step, String(data["text/plain"] ?? ""));
      const describe = (step: number) => this.node.setAttribute("aria-label", textOf(step));
      const dark = isDark();
      // The slider's position goes into the output, so that a saved or exported notebook shows what the class saw.
      const keep = (_: string, step: number): void => {
        this.isStoring = true;
        model.setData({
          data: { ...data, [PLOTLY_MIME]: openingAt(stored, step), "text/plain": textOf(step) },
        });
        this.isStoring = false;
      };
      this.figure = await drawFigure(
        Plotly,
        this.node,
        stored,
        { dark },
        { recall: () => undefined, keep },
        describe,
      );
      onScreen.add(this.figure);
      if (this.isGone) this.clear();
      else if (dark !== isDark()) await this.figure.redraw({ dark: !dark });
    }

    private clear(): void {
      if (!this.figure) return;
      onScreen.delete(this.figure);
      this.figure.dispose();
      this.figure = undefined;
    }
  }

  // Safe: a figure is data, not script, so it is drawn in notebooks that are not trusted too.
  return { safe: true, mimeTypes: [PLOTLY_MIME], createRenderer: () => new Chart() };
}
