// `node results-worker.mjs LAYOUT FOLDER`: reads, evaluates and shows three models' results, and prints the cost.
import path from "node:path";
import { lib } from "./library.mjs";

const [layout, folder] = process.argv.slice(2);
const models = ["a", "b", "c"];
const file = (/** @type {string} */ name) => path.join(folder, `${name}.csv`);
const files = Object.fromEntries(models.map((name) => [name, file(name)]));

const start = performance.now();
const data =
  layout === "files"
    ? await lib.readResults(files, { id: "id", value: "predicted", keep: ["truth"] })
    : await lib.readTable(file(layout), { quiet: true });
const readSeconds = (performance.now() - start) / 1000;
const roles = layout === "classes" && { scores: models.map((name) => `${name}_score`), slices: "subject" };
const result = await lib.evaluatePredictions({ data, models, truth: "truth", ...roles });
lib.showEvaluation(result);
const seconds = (performance.now() - start) / 1000;
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
console.log(JSON.stringify({ seconds, readSeconds, cpuSeconds, peakBytes: maxRSS * 1024 }));
