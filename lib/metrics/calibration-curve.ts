import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { range } from "../core/statistics";
import { checkProbabilities, positiveScores, type Scores } from "./class-scores";

const WHERE = "calibrationCurve";
const MAX_BINS = 1000;

/** One entry for each bin that holds a row, from the lowest probabilities up. */
export interface CalibrationCurve {
  /** The share of the bin's rows that are positive. */
  probTrue: number[];
  /** The mean probability that they were given. */
  probPred: number[];
  /** How many rows the bin holds. A point that rests on few is noisy. */
  counts: number[];
}

/** The quantiles of `values` at several shares, from one sort. */
function quantiles(values: readonly number[], shares: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return shares.map((share) => {
    // By way of a percentage, as scikit-learn goes, so that a row on an edge falls on the same side.
    const position = ((share * 100) / 100) * (sorted.length - 1);
    const below = Math.floor(position);
    return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
  });
}

/**
 * The points of a reliability diagram: puts the rows into bins by predicted probability, and sets each bin's
 * mean probability beside the share of its rows that really are positive. For a calibrated model the two are
 * equal. A probability on the edge between two bins goes into the lower one.
 *
 * @example
 * const { probTrue, probPred } = calibrationCurve([0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.8, 1], { nBins: 2 });
 * [probTrue, probPred]; // about [[0.333, 1], [0.2, 0.9]]
 */
export function calibrationCurve<Label>(
  yTrue: readonly Label[],
  yProb: Scores,
  options: {
    /** The class that the probabilities are of. Default 1, where the classes are 0 and 1, or −1 and 1. */
    posLabel?: Label;
    /** Default 5. */
    nBins?: number;
    /** "uniform" (the default) makes bins of equal width, "quantile" bins with equally many rows. */
    strategy?: "uniform" | "quantile";
  } = {},
): CalibrationCurve {
  checkOptions(WHERE, options, ["posLabel", "nBins", "strategy"]);
  const { posLabel, nBins = 5, strategy = "uniform" } = options;
  checkInteger(WHERE, "nBins", nBins, 1, MAX_BINS);
  checkChoice(WHERE, "strategy", strategy, ["uniform", "quantile"]);
  const { label, scores } = positiveScores(WHERE, yTrue, yProb, { posLabel }, "yProb");
  checkProbabilities(WHERE, [{ scores }]);

  const shares = range(1, nBins).map((k) => k * (1 / nBins));
  const edges = strategy === "uniform" ? shares : quantiles(scores, shares);
  const bins = range(nBins).map(() => ({ rows: 0, positives: 0, predicted: 0 }));
  for (let i = 0; i < scores.length; i++) {
    let k = 0;
    while (k < edges.length && scores[i] > edges[k]) k++;
    bins[k].rows++;
    bins[k].positives += +(yTrue[i] === label);
    bins[k].predicted += scores[i];
  }
  const filled = bins.filter(({ rows }) => rows > 0);
  return {
    probTrue: filled.map(({ positives, rows }) => positives / rows),
    probPred: filled.map(({ predicted, rows }) => predicted / rows),
    counts: filled.map(({ rows }) => rows),
  };
}
