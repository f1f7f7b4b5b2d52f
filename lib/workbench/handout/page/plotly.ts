import type { PlotlyApi } from "../../charts/draw-figure";
import { unpackText } from "../worker/unpack";
import { add } from "./dom";
import { site } from "./site/site";

const scope = window as { Plotly?: PlotlyApi };

/** Unpacks and runs the page's copy of plotly, the first time. Throws in a browser too old for it. */
export async function loadPlotly(): Promise<PlotlyApi> {
  await site?.fetch(["plotly"]);
  const packed = document.getElementById(site ? "part-plotly" : "plotly");
  if (packed) {
    packed.remove();
    add(document.body, "script", "", unpackText(packed.textContent!)).remove();
  }
  if (!scope.Plotly) throw new Error("This browser cannot run plotly.");
  return scope.Plotly;
}
