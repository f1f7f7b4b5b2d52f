import type { PlotlyApi } from "../../charts/draw-figure";
import { stepsOf, type StoredFigure } from "../../charts/stored-figure";
import { BASIC_TRACES } from "../../charts/trace-types.mjs";
import type { PlotlyForm } from "../manifest";
import { unpackText } from "../worker/unpack";
import { add } from "./dom";
import { site } from "./site/site";

const scope = window as { Plotly?: PlotlyApi };
const loaded: Partial<Record<PlotlyForm, PlotlyApi>> = {};

/** The smaller form of plotly, unless a figure has other kinds of trace, or controls that could bring some. */
export function plotlyFor(figure: StoredFigure): PlotlyForm {
  const { data, frames, layout } = figure;
  const hasControls = frames || layout?.updatemenus || (layout?.sliders && stepsOf(figure).length === 0);
  const isBasic = !hasControls && data.every((trace) => BASIC_TRACES.includes(trace?.type ?? "scatter"));
  return isBasic ? "plotly-basic" : "plotly-offline";
}

/** Unpacks and runs the form of plotly that a figure needs, the first time. Throws in a browser too old for it. */
export async function loadPlotly(figure: StoredFigure): Promise<PlotlyApi> {
  const form = plotlyFor(figure);
  await site?.fetch([form]);
  const packed = document.getElementById(site ? `part-${form}` : form);
  if (packed) {
    packed.remove();
    scope.Plotly = undefined;
    add(document.body, "script", "", unpackText(packed.textContent!)).remove();
    loaded[form] = scope.Plotly;
  }
  if (!loaded[form]) throw new Error("This browser cannot run plotly.");
  return loaded[form];
}
