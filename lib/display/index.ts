import { getHost } from "../core/host";
import { present } from "./present";

export { showAudit } from "./audit";
export { barChart } from "./charts/bar";
export { seriesByClass } from "./charts/classes";
export { COLORS } from "./charts/colors";
export { criticalDifferenceChart } from "./charts/critical-difference";
export { boxChart, histogram } from "./charts/distribution";
export { heatmap } from "./charts/heatmap";
export { lineChart } from "./charts/line";
export { scatterChart } from "./charts/scatter";
export { slider } from "./charts/slider";
export { splitChart } from "./charts/splits";
export { thresholdChart } from "./charts/threshold";
export { checkAnswer } from "./check-answer";
export { claim } from "./claim";
export { percent } from "./format";
export { markdown } from "./markdown";
export { checkParameter } from "./parameters";
export { type Figure, plot } from "./plot";
export { progress } from "./progress";
export { quiz } from "./quiz";
export { table } from "./table";
export { showVerdict } from "./verdict";
export { gapInWords, points, ratioInWords } from "./wording";

const host = getHost();
if (host) host.presenter = present;
