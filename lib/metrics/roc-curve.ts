import { describe, InputError } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import { positiveScores, type Scores } from "./class-scores";
import { countAtThresholds, roomForCurve } from "./threshold-counts";

const WHERE = "rocCurve";

export interface RocCurve {
  /** The false positive rate, FP / (FP + TN), rising from 0 to 1. */
  fpr: number[];
  /** The true positive rate, TP / (TP + FN). */
  tpr: number[];
  /** Point i calls a row positive if its score is at least `thresholds[i]`. The first is Infinity. */
  thresholds: number[];
}

/**
 * The ROC curve: as the threshold falls, the share of the positive rows found against the share of the negative
 * rows wrongly taken. Rows with equal scores make one slanting step. The area under it is `rocAuc`.
 *
 * @example
 * const { fpr, tpr } = rocCurve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]);
 * [fpr, tpr]; // [[0, 0, 0.5, 0.5, 1], [0, 0.5, 0.5, 1, 1]]
 */
export function rocCurve<Label>(
  yTrue: readonly Label[],
  yScore: Scores,
  options: {
    /** The class that a high score stands for. Default 1, where the classes are 0 and 1, or −1 and 1. */
    posLabel?: Label;
    /** Leaves out a point that lies midway between its neighbours. Default true; the shape is the same. */
    dropIntermediate?: boolean;
  } = {},
): RocCurve {
  checkOptions(WHERE, options, ["posLabel", "dropIntermediate"]);
  const { posLabel, dropIntermediate = true } = options;
  checkChoice(WHERE, "dropIntermediate", dropIntermediate, [true, false]);
  const counts = countAtThresholds(yTrue, positiveScores(WHERE, yTrue, yScore, { posLabel }));
  const { thresholds, truePositives: tp, falsePositives: fp, positives, negatives } = counts;
  if (positives === 0 || negatives === 0) {
    throw new InputError(
      WHERE,
      `every row is of class ${describe(yTrue[0])}, so the ${positives === 0 ? "true" : "false"} positive rate ` +
        "is 0 ÷ 0. Give it rows of both classes.",
    );
  }

  const isMidway = (i: number): boolean =>
    tp[i - 1] + tp[i + 1] === 2 * tp[i] && fp[i - 1] + fp[i + 1] === 2 * fp[i];
  const curve = { fpr: roomForCurve(counts), tpr: roomForCurve(counts), thresholds: roomForCurve(counts) };
  [curve.fpr[0], curve.tpr[0], curve.thresholds[0]] = [0, 0, Infinity];
  let count = 1;
  for (let i = 0; i < thresholds.length; i++) {
    if (dropIntermediate && i > 0 && i < thresholds.length - 1 && isMidway(i)) continue;
    curve.fpr[count] = fp[i] / negatives;
    curve.tpr[count] = tp[i] / positives;
    curve.thresholds[count++] = thresholds[i];
  }
  curve.fpr.length = curve.tpr.length = curve.thresholds.length = count;
  return curve;
}
