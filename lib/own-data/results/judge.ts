/** Intervals and paired tests of measured metrics. */
import { quantile } from "../../core/statistics";
import { normalCriticalValue } from "../../inference/distributions";
import { holm } from "../../inference/holm";
import type { Ends } from "../../inference/interval";
import { heldToTest, ofAccuracy, ofGains, ofMean } from "../../inference/paired-difference";
import { effectiveCount, listUnits } from "../../inference/units";
import { wilson } from "../../inference/wilson-interval";
import type { Exam } from "./exam";
import type { Measured } from "./measured";
import { LOSSES } from "./measures";
import { WHERE } from "./options";
import type { ResultComparison, ResultMetric } from "./result";

const LEVEL = 0.95;
const ALPHA = 0.05;

export type Contender = Measured & { name: string };

/** The rows of each independent observation. */
export function unitsOf({ truth, groups }: Exam): number[][] {
  const isOne = truth.length < 2 || groups?.every((group) => group === groups[0]);
  return isOne ? [truth.map((_, i) => i)] : listUnits(WHERE, truth.length, groups);
}

/** The units cut down to the rows that a metric rests on. */
function informativeUnits(units: number[][], { restsOn, values }: Measured): number[][] {
  if (!restsOn) return units;
  const holding = units.filter((unit) => unit.some(restsOn));
  return units.length === values.length ? holding : holding.map((unit) => unit.filter(restsOn));
}

/** Student's interval. A share gets Wilson's, for as many independent trials as would be that precise. */
export function intervalOf(metric: ResultMetric, measured: Measured, units: number[][]): Ends {
  const { estimate, values, trials, isCount, medianOf } = measured;
  if (medianOf) {
    const { low, high } = intervalOf(metric, { ...measured, estimate: 0.5, medianOf: undefined }, units);
    return { low: quantile(medianOf, low), high: quantile(medianOf, high) };
  }
  if (isCount && units.length === values.length) return wilson(estimate, trials!);
  const informative = informativeUnits(units, measured);
  const { low, high } = ofMean(values, units, informative, LEVEL);
  if (trials === undefined) {
    return {
      low: LOSSES.includes(metric) ? Math.max(0, low) : low,
      high: metric === "r2" ? Math.min(1, high) : high,
    };
  }
  const standardError = (high - low) / 2 / normalCriticalValue(LEVEL);
  // Where nothing varies, as at 100%, each unit is worth one trial.
  const worth =
    (estimate * (1 - estimate)) / standardError ** 2 ||
    effectiveCount(informative.map((unit) => unit.length));
  return wilson(estimate, Math.min(trials, worth));
}

/** One paired test. Its verdict waits for `decide`, which knows how many there are. */
export function compare(
  metric: ResultMetric,
  a: Contender,
  b: Contender,
  units: number[][],
  seed: number,
): ResultComparison {
  const gains = a.values.map((value, i) => {
    // √x − √y = (x − y) / (√x + √y), so two roots are tested exactly as their squared errors are.
    if (a.squares && b.squares) return (a.squares[i] - b.squares[i]) / (a.estimate + b.estimate || 1);
    const gain = value - b.values[i];
    return Math.abs(gain) > 1e-12 * Math.abs(value) ? gain : 0;
  });
  const difference = a.estimate - b.estimate;
  const [fewer] = [a, b].map((one) => informativeUnits(units, one)).sort((x, y) => x.length - y.length);
  const tested =
    metric === "accuracy" ? ofAccuracy(gains, units, LEVEL, seed) : ofGains(gains, units, fewer, LEVEL, seed);
  const held = heldToTest(tested, difference, LEVEL);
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
