/** Intervals and paired tests of measured metrics. */
import { encodeLabels } from "../../core/labels";
import { quantile } from "../../core/statistics";
import { normalCriticalValue } from "../../inference/distributions";
import { holm } from "../../inference/holm";
import { allowForMissed } from "../../inference/huge-errors";
import type { Ends } from "../../inference/interval";
import {
  heldToTest,
  ofAccuracy,
  ofGains,
  ofMean,
  type Support,
  type Totals,
} from "../../inference/paired-difference";
import { effectiveCount } from "../../inference/units";
import { wilson } from "../../inference/wilson-interval";
import type { Exam } from "./exam";
import { type Measured, perRow, totalOf } from "./measured";
import { LOSSES } from "./measures";
import { WHERE } from "./options";
import type { ResultComparison, ResultMetric } from "./result";

const LEVEL = 0.95;
const ALPHA = 0.05;

export type Contender = Measured & { name: string };

/** The independent observations: the size of each and, where rows are grouped, each row's unit. */
export interface Units {
  sizes: Float64Array;
  of?: number[];
}

export function unitsOf({ truth, groups }: Exam): Units {
  const encoded = groups && encodeLabels(WHERE, groups);
  if (!encoded || encoded.classes.length === truth.length)
    return { sizes: new Float64Array(truth.length).fill(1) };
  const sizes = new Float64Array(encoded.classes.length);
  for (const unit of encoded.codes) sizes[unit]++;
  return { sizes, of: encoded.codes };
}

function addUp(values: Float64Array, { sizes, of }: Units): Totals {
  if (!of) return { totals: values, sizes };
  const totals = new Float64Array(sizes.length);
  for (let i = 0; i < values.length; i++) totals[of[i]] += values[i];
  return { totals, sizes };
}

function supportOf({ restsOn, values }: Measured, units: Units): Support {
  if (!restsOn) return { count: units.sizes.length, worth: effectiveCount(units.sizes) };
  const { totals } = addUp(
    perRow(values.length, (i) => Number(restsOn(i))),
    units,
  );
  return { count: totalOf(totals.length, (k) => Math.sign(totals[k])), worth: effectiveCount(totals) };
}

/** Student's interval. A share gets Wilson's, for as many independent trials as would be that precise. */
export function intervalOf(metric: ResultMetric, measured: Measured, units: Units): Ends {
  const { estimate, values, trials, isCount, medianOf, reach } = measured;
  if (medianOf) {
    const { low, high } = intervalOf(metric, { ...measured, estimate: 0.5, medianOf: undefined }, units);
    return { low: quantile(medianOf, low), high: quantile(medianOf, high) };
  }
  if (isCount && !units.of) return wilson(estimate, trials!);
  const [support, totals] = [supportOf(measured, units), addUp(values, units)];
  const { low, high } = allowForMissed(ofMean(totals, support, LEVEL), totals, support, reach);
  if (trials === undefined) {
    return {
      low: LOSSES.includes(metric) ? Math.max(0, low) : low,
      high: metric === "r2" ? Math.min(1, high) : high,
    };
  }
  const standardError = (high - low) / 2 / normalCriticalValue(LEVEL);
  // Where nothing varies, as at 100%, each unit is worth one trial.
  const worth = (estimate * (1 - estimate)) / standardError ** 2 || support.worth;
  return wilson(estimate, Math.min(trials, worth));
}

/** One paired test. Its verdict waits for `decide`, which knows how many there are. */
export function compare(
  metric: ResultMetric,
  a: Contender,
  b: Contender,
  units: Units,
  seed: number,
): ResultComparison {
  const gains = perRow(a.values.length, (i) => {
    // √x − √y = (x − y) / (√x + √y), so two roots are tested exactly as their squared errors are.
    if (a.squares && b.squares) return (a.squares[i] - b.squares[i]) / (a.estimate + b.estimate || 1);
    const gain = a.values[i] - b.values[i];
    return Math.abs(gain) > 1e-12 * Math.abs(a.values[i]) ? gain : 0;
  });
  const [difference, totals] = [a.estimate - b.estimate, addUp(gains, units)];
  const [fewer] = [a, b].map((one) => supportOf(one, units)).sort((x, y) => x.count - y.count);
  const tested =
    metric === "accuracy" ? ofAccuracy(totals, LEVEL, seed) : ofGains(totals, fewer, LEVEL, seed);
  const held = heldToTest(allowForMissed(tested, totals, fewer, a.reach ?? b.reach), difference, LEVEL);
  return { a: a.name, b: b.name, difference, ...held, uncorrectedPValue: held.pValue, verdict: "undecided" };
}

/** Corrects a family of comparisons for its size, in place, and gives each its verdict. */
export function decide(family: ResultComparison[], greaterIsBetter: boolean, waiting: Set<string>): void {
  holm(family.map(({ uncorrectedPValue }) => uncorrectedPValue)).forEach((pValue, k) => {
    const one = family[k];
    one.pValue = pValue;
    if (waiting.has(one.a) || waiting.has(one.b)) one.verdict = "withheld";
    else if (pValue < ALPHA) one.verdict = one.difference > 0 === greaterIsBetter ? "better" : "worse";
  });
}
