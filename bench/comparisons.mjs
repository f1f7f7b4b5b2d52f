// comparePredictions: its false alarms, its power and the coverage of its interval.
import { say } from "../lib/workbench/system/report.mjs";
import { CASES, measureRates } from "./comparison-cases.mjs";
import { lib } from "./library.mjs";
import { printTable } from "./measure.mjs";

const RUNS = 1000;

export async function comparisonRates() {
  const rows = [["Metric", "Sample", "No difference: false alarms", "A real one: found", "and covered"]];
  for (const which of CASES) {
    say(`${which.metric}, ${which.name} …`);
    const [none, real] = [await measureRates(lib, which, 0, RUNS), await measureRates(lib, which, 0.5, RUNS)];
    const shares = [none.significant, real.significant, real.covered].map((share) => lib.percent(share));
    rows.push([which.metric, which.name, ...shares]);
  }
  printTable(`comparePredictions at the 5% level, on ${RUNS} simulated samples of each kind`, rows);
}
