import { describe, InputError } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import { positiveScores, type Scores } from "./class-scores";
import { countAtThresholds, roomForCurve } from "./threshold-counts";

const WHERE = "precisionRecallCurve";

export interface PrecisionRecallCurve {
  /** TP / (TP + FP) at each threshold, and then a last 1, which has no threshold. */
  precision: number[];
  /** TP / (TP + FN), falling from 1, and then a last 0. */
  recall: number[];
  /** Point i calls a row positive if its score is at least `thresholds[i]`. Ascending, and one shorter. */
  thresholds: number[];
}

/**
 * The P-R curve: precision and recall at every threshold, from the lowest score up. Unlike the ROC curve it
 * sinks as the positive rows grow rare. `averagePrecision` sums it up in one number.
 *
 * @example
 * const curve = precisionRecallCurve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]);
 * curve.precision; // about [0.5, 0.667, 0.5, 1, 1]
 * curve.recall; // [1, 1, 0.5, 0.5, 0]
 */
export function precisionRecallCurve<Label>(
  yTrue: readonly Label[],
  yScore: Scores,
  options: {
    /** The class that a high score stands for. Default 1, where the classes are 0 and 1, or −1 and 1. */
    posLabel?: Label;
    /** Leaves out a point whose neighbours both have its recall. Default false. */
    dropIntermediate?: boolean;
  } = {},
): PrecisionRecallCurve {
  checkOptions(WHERE, options, ["posLabel", "dropIntermediate"]);
  const { posLabel, dropIntermediate = false } = options;
  checkChoice(WHERE, "dropIntermediate", dropIntermediate, [true, false]);
  const positive = positiveScores(WHERE, yTrue, yScore, { posLabel });
  const counts = countAtThresholds(yTrue, positive);
  const { thresholds, truePositives: tp, falsePositives: fp, positives } = counts;
  if (positives === 0) {
    throw new InputError(
      WHERE,
      `no row is of class ${describe(positive.label)}, so recall is 0 ÷ 0. Give it some positive rows.`,
    );
  }

  const curve = {
    precision: roomForCurve(counts),
    recall: roomForCurve(counts),
    thresholds: roomForCurve(counts),
  };
  let count = 0;
  for (let i = thresholds.length - 1; i >= 0; i--) {
    if (dropIntermediate && tp[i - 1] === tp[i] && tp[i + 1] === tp[i]) continue;
    curve.precision[count] = tp[i] / (tp[i] + fp[i]);
    curve.recall[count] = tp[i] / positives;
    curve.thresholds[count++] = thresholds[i];
  }
  [curve.precision[count], curve.recall[count]] = [1, 0];
  curve.precision.length = curve.recall.length = count + 1;
  curve.thresholds.length = count;
  return curve;
}
