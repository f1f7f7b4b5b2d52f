/** A handout's script. The page reads well without it; it adds the charts and a few conveniences. */
import "./handout.css";
import "./polyfills";
import { addShows } from "../slides/page/main";
import { findCharts, keepChartsDrawn } from "./charts";
import { addButtons, foldImports, followReading } from "./controls";
import { keepFittedToScreen } from "./fit";
import { prepareForPaper } from "./paper";

export const charts = new Set(findCharts());
addButtons();
foldImports();
export const shows = addShows();
followReading();
keepFittedToScreen();
export const drawNewCharts = keepChartsDrawn(charts);
addEventListener("beforeprint", () => void prepareForPaper(charts));
// `evalbook export --pdf` calls this, and waits for it.
Object.assign(window, { prepareForPaper: () => prepareForPaper(charts) });
