import { range, sum } from "../../core/statistics";
import type { Split } from "../../core/types";
import type { Ends } from "../../inference/interval";
import { meanInterval } from "../../inference/mean-interval";
import { effectiveCount } from "../../inference/units";
import { wilson } from "../../inference/wilson-interval";
import type { AuditTable } from "../audit/audit-table";
import { gather } from "../audit/column";
import type { MetricName } from "./result";
import type { Units } from "./units";

/** A class is rare if the commonest has this many times its rows. */
const RARE = 3;

/** Accuracy, unless always guessing the commonest class would score well by it. */
export function chooseMetric({ task, label }: AuditTable, { train, test }: Split): MetricName {
  if (task === "regression") return "meanAbsoluteError";
  const sizesIn = (rows: number[]): number[] =>
    [...gather(rows, (row) => label.codes[row]).values()].map((same) => same.length).sort((a, b) => b - a);
  const sizes = sizesIn(train);
  const isLopsided = sizes[0] >= RARE * sizes[sizes.length - 1] || sizesIn(test)[0] >= 0.9 * test.length;
  return isLopsided ? "balancedAccuracy" : "accuracy";
}

/** All three metrics are weighted means of a score for each row: a hit, or the distance from the truth. */
export interface Measure {
  /** They add up to 1. Balanced accuracy gives each class the same total weight. */
  weights: number[];
  scoresOf(guesses: number[]): number[];
  valueOf(guesses: number[]): number;
  /** How far the value is from perfect. */
  errorOf(guesses: number[]): number;
  /** For each row, what it adds to the lead of `scores` over `others`. */
  gainsOf(scores: number[], others: number[]): number[];
  /** The value with its 95% interval, the widest that any division into units gives. */
  intervalOf(guesses: number[], divisions: Units[]): Ends & { estimate: number };
}

export function measureOn(metric: MetricName, truths: number[]): Measure {
  const isError = metric === "meanAbsoluteError";
  const strata = [
    ...gather(range(truths.length), (i) => (metric === "balancedAccuracy" ? truths[i] : 0)).values(),
  ];
  const weights = truths.map(() => 0);
  for (const rows of strata) for (const i of rows) weights[i] = 1 / (strata.length * rows.length);
  const scoresOf = (guesses: number[]): number[] =>
    truths.map((truth, i) => (isError ? Math.abs(truth - guesses[i]) : Number(truth === guesses[i])));
  const valueOf = (guesses: number[]): number => {
    const scores = scoresOf(guesses);
    return sum(strata.map((rows) => sum(rows.map((i) => scores[i])) / rows.length)) / strata.length;
  };

  function intervalOf(guesses: number[], divisions: Units[]): Ends & { estimate: number } {
    const [estimate, scores] = [valueOf(guesses), scoresOf(guesses)];
    const pulls = truths.map(() => 0);
    for (const rows of strata) {
      const centre = sum(rows.map((i) => scores[i])) / rows.length;
      for (const i of rows) pulls[i] = weights[i] * (scores[i] - centre);
    }
    const intervals = divisions
      .map(({ parts }) => meanInterval(estimate, pulls, parts.length > 1 ? parts : truths.map((_, i) => [i])))
      .filter(({ high }) => high < Infinity);
    // Near 100% the scores hardly vary, which is no certainty. Wilson's interval allows for that.
    const n = Math.round(effectiveCount(weights));
    if (!isError) intervals.push(wilson(Math.round(estimate * n) / n, n));
    if (intervals.length === 0) return { estimate, low: 0, high: Infinity };
    const [low, high] = [
      Math.min(...intervals.map(({ low }) => low)),
      Math.max(...intervals.map(({ high }) => high)),
    ];
    return { estimate, low: Math.max(0, low), high: isError ? high : Math.min(1, high) };
  }

  return {
    weights,
    scoresOf,
    valueOf,
    errorOf: (guesses) => (isError ? valueOf(guesses) : 1 - valueOf(guesses)),
    gainsOf: (scores, others) =>
      scores.map((score, i) => (isError ? -1 : 1) * weights[i] * (score - others[i])),
    intervalOf,
  };
}
