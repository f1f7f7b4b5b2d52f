/** A handout's script. The page reads well without it; it adds the charts and a few conveniences. */
import "./handout/handout.css";
import "./handout/polyfills";
import { findCharts, keepChartsDrawn } from "./handout/charts";
import { addButtons, followReading } from "./handout/controls";
import { keepFittedToScreen } from "./handout/fit";
import { prepareForPaper } from "./handout/paper";

export const charts = new Set(findCharts());
addButtons();
followReading();
keepFittedToScreen();
export const drawNewCharts = keepChartsDrawn(charts);
addEventListener("beforeprint", () => void prepareForPaper(charts));
// `evalbook export --pdf` calls this, and waits for it.
Object.assign(window, { prepareForPaper: () => prepareForPaper(charts) });
