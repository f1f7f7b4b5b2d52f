/** How an evaluation's numbers are written: with no more digits than their intervals support. */
import { formatCount } from "../../core/errors";
import type { Ends } from "../../inference/interval";
import type { PredictionsEvaluation, ResultComparison, ResultMetric } from "../../own-data/results/result";
import { numberWriter } from "../format";

// prettier-ignore
const SHARES: ResultMetric[] = ["accuracy", "balancedAccuracy", "precision", "recall", "specificity", "meanAbsolutePercentageError"];
const IN_UNITS: ResultMetric[] = ["mean", "meanAbsoluteError", "rootMeanSquaredError", "medianAbsoluteError"];

export interface Figures {
  /** For d3, and so for a chart's axis. */
  format: string;
  value(value: number): string;
  range(ends: Ends): string;
  /** 78.8%（74.5%～82.5%） */
  both(value: number, ends: Ends): string;
  /** A difference. Shares differ by percentage points, which is then its `unit`. */
  gap(value: number): string;
  gapRange(ends: Ends): string;
  unit: string;
}

export function figuresOf(
  { models, comparisons, metric: deciding }: PredictionsEvaluation,
  metric: ResultMetric = deciding,
): Figures {
  const radii = models
    .flatMap(({ intervals }) => intervals[metric] ?? [])
    .map(({ low, high }) => (high - low) / 2);
  const radius = Math.max(0, ...radii.filter(Number.isFinite)) || 0.1;
  const needed = Math.ceil(-Math.log10(radius));
  const decimals = Math.min(12, IN_UNITS.includes(metric) ? Math.max(0, needed + 1) : Math.max(3, needed));
  const isShare = SHARES.includes(metric);
  const formatOf = (places: number): string => (isShare ? `.${places - 2}%` : `.${places}f`);
  const writer = (places: number) => {
    const write = numberWriter("table", formatOf(places));
    // 0.7875 − 0.675 comes to a hair under 0.1125.
    return (number: number): string => write(Number(number.toPrecision(12)));
  };
  const [format, value] = [formatOf(decimals), writer(decimals)];
  // Two models that are much alike differ by far less than either is uncertain.
  const narrowest = Math.min(...comparisons.map(({ low, high }) => (high - low) / 2 || Infinity));
  const fine = writer(Math.max(decimals, Math.min(decimals + 4, Math.ceil(-Math.log10(narrowest)))));
  const gap = isShare ? (share: number): string => fine(share).slice(0, -1) : fine;
  const between =
    (write: (end: number) => string) =>
    ({ low, high }: Ends): string =>
      Number.isFinite(high - low) ? `${write(low)}～${write(high)}` : "无法估计";
  const range = between(value);
  const both = (estimate: number, ends: Ends): string => `${value(estimate)}（${range(ends)}）`;
  return { format, value, range, both, gap, gapRange: between(gap), unit: isShare ? "个百分点" : "" };
}

/** A p-value just under 0.05 must not be written as 0.050. */
export function writeP(p: number): string {
  if (p < 1e-6) return "< 0.000001";
  if (p < 0.001) return p.toPrecision(2);
  return p < 0.05 && p >= 0.0495 ? (Math.floor(p * 1e4) / 1e4).toFixed(4) : p.toFixed(3);
}

export function sizeOf({ rows, units, group }: PredictionsEvaluation): string {
  return `${formatCount(rows)} 个测试样本${group === undefined ? "" : `（${formatCount(units)} 组）`}`;
}

/** The same comparison, of the other model. */
export function turned(one: ResultComparison): ResultComparison {
  const verdict = one.verdict === "better" ? "worse" : one.verdict === "worse" ? "better" : one.verdict;
  return { ...one, a: one.b, b: one.a, difference: -one.difference, low: -one.high, high: -one.low, verdict };
}

/** With the model that is ahead first. */
export function leaderFirst(
  one: ResultComparison,
  { greaterIsBetter }: PredictionsEvaluation,
): ResultComparison {
  return (greaterIsBetter ? one.difference < 0 : one.difference > 0) ? turned(one) : one;
}
