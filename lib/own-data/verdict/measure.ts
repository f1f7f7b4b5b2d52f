import { range, sum } from "../../core/statistics";
import type { Split } from "../../core/types";
import { allowForMissed, hasHugeOnes } from "../../inference/huge-errors";
import type { Ends } from "../../inference/interval";
import { ofMean, totalsOf, type Uncertainty } from "../../inference/paired-difference";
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

/** Student's interval and test for the mean of some values, over units. `isHeavy` allows for a missed huge one. */
export function meanOver(values: number[], parts: number[][], isHeavy: boolean): Uncertainty {
  const totals = totalsOf(values, parts);
  const support = { count: parts.length, worth: effectiveCount(totals.sizes) };
  return allowForMissed(ofMean(totals, support, 0.95), totals, support, isHeavy ? 1 : 0);
}

/** All three metrics are weighted means of a score for each row: a hit, or the distance from the truth. */
export interface Measure {
  /** They add up to 1. Balanced accuracy gives each class the same total weight. */
  weights: number[];
  scoresOf(guesses: number[]): number[];
  valueOf(guesses: number[]): number;
  /** How far the value is from perfect. */
  errorOf(guesses: number[]): number;
  /** True if the scores are errors, of which a few are huge. */
  isHeavy(scores: number[]): boolean;
  /** For each row, what it adds to the lead of `scores` over `others`. */
  gainsOf(scores: number[], others: number[]): number[];
  /**
   * The value with its 95% interval, the widest that any division into units gives. Its upper end also holds
   * with one more error of `hugeMiss`, which the training rows show to be possible.
   */
  intervalOf(guesses: number[], divisions: Units[], hugeMiss?: number): Ends & { estimate: number };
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
  const isHeavy = (scores: number[]): boolean => isError && hasHugeOnes(scores.length, (i) => scores[i]);

  function intervalOf(guesses: number[], divisions: Units[], hugeMiss?: number): Ends & { estimate: number } {
    const [estimate, scores] = [valueOf(guesses), scoresOf(guesses)];
    // The estimate, plus how far each row pulls it. Where rows weigh the same, that is the row's own score.
    const values = truths.map(() => estimate);
    for (const rows of strata) {
      const centre = sum(rows.map((i) => scores[i])) / rows.length;
      for (const i of rows) values[i] += truths.length * weights[i] * (scores[i] - centre);
    }
    function over(parts: number[][]): Ends {
      const { low, high } = meanOver(values, parts, isHeavy(scores));
      if (hugeMiss === undefined) return { low, high };
      const withMiss = meanOver([...values, hugeMiss], [...parts, [values.length]], false);
      return { low, high: Math.max(high, withMiss.high) };
    }
    const intervals = divisions
      .map(({ parts }) => over(parts.length > 1 ? parts : truths.map((_, i) => [i])))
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
    isHeavy,
    errorOf: (guesses) => (isError ? valueOf(guesses) : 1 - valueOf(guesses)),
    gainsOf: (scores, others) =>
      scores.map((score, i) => (isError ? -1 : 1) * weights[i] * (score - others[i])),
    intervalOf,
  };
}
