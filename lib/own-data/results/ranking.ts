/** AUC and average precision, with what each row adds to them. Each costs one sort. */
import { countAtThresholds } from "../../metrics/threshold-counts";
import { type Measured, perRow, totalOf } from "./measured";

export function areProbabilities(scores: number[]): boolean {
  return scores.every((score) => score >= 0 && score <= 1);
}

/** The counts at each threshold, and which threshold each row's score is. */
function rank(isPositive: boolean[], scores: number[]) {
  const counts = countAtThresholds(isPositive, { label: true, scores });
  const steps = perRow(scores.length, (i) => {
    const score = scores[i];
    let low = 0;
    let high = counts.thresholds.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (counts.thresholds[middle] > score) low = middle + 1;
      else high = middle;
    }
    return low;
  });
  return { ...counts, steps };
}

/** A row's placement is the share of the other class that it is in order with (DeLong et al. 1988). */
export function rocAucOf(isPositive: boolean[], scores: number[]): Measured | undefined {
  const { truePositives: tp, falsePositives: fp, positives, negatives, steps } = rank(isPositive, scores);
  if (positives === 0 || negatives === 0) return undefined;
  const above = (counts: Int32Array, k: number): number => (counts[k] + (k > 0 ? counts[k - 1] : 0)) / 2;
  const placements = steps.map((k, i) =>
    isPositive[i] ? 1 - above(fp, k) / negatives : above(tp, k) / positives,
  );
  const estimate = totalOf(steps.length, (i) => (isPositive[i] ? placements[i] : 0)) / positives;
  const values = placements.map(
    (share, i) => estimate + ((share - estimate) * scores.length) / (isPositive[i] ? positives : negatives),
  );
  const rarer = positives <= negatives;
  return {
    estimate,
    values,
    restsOn: (row) => isPositive[row] === rarer,
    trials: 4 / (1 / positives + 1 / negatives),
  };
}

/** A positive row brings its own precision, and every row moves the precision of the positive rows below it. */
export function averagePrecisionOf(isPositive: boolean[], scores: number[]): Measured | undefined {
  const { truePositives: tp, falsePositives: fp, positives, negatives, steps } = rank(isPositive, scores);
  if (positives === 0 || negatives === 0) return undefined;
  const precision = (k: number): number => tp[k] / (tp[k] + fp[k]);
  const [raises, lowers] = [new Float64Array(tp.length + 1), new Float64Array(tp.length + 1)];
  let estimate = 0;
  for (let k = tp.length - 1; k >= 0; k--) {
    const found = tp[k] - (k > 0 ? tp[k - 1] : 0);
    estimate += found * precision(k);
    raises[k] = raises[k + 1] + (found * (1 - precision(k))) / (tp[k] + fp[k]);
    lowers[k] = lowers[k + 1] + (found * precision(k)) / (tp[k] + fp[k]);
  }
  estimate /= positives;
  const values = steps.map(
    (k, i) =>
      estimate +
      ((isPositive[i] ? precision(k) - estimate + raises[k] : -lowers[k]) * scores.length) / positives,
  );
  return { estimate, values, restsOn: (row) => isPositive[row], trials: positives };
}
