import { gunzipSync, strFromU8 } from "fflate";
import type { PlotlyApi } from "../draw-figure";
import { add } from "./dom";

const scope = window as { Plotly?: PlotlyApi };

/** Unpacks and runs the page's copy of plotly, the first time. Throws in a browser too old for it. */
export function loadPlotly(): PlotlyApi {
  const packed = document.getElementById("plotly");
  if (packed) {
    packed.remove();
    add(document.body, "script", "", strFromU8(gunzipSync(decode(packed.textContent!)))).remove();
  }
  if (!scope.Plotly) throw new Error("This browser cannot run plotly.");
  return scope.Plotly;
}

function decode(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
