/** For each threshold, how many positive and how many negative rows score at least that much. */
export interface ThresholdCounts {
  /** Every distinct score, from the highest down. */
  thresholds: Float64Array;
  truePositives: Int32Array;
  falsePositives: Int32Array;
  /** How many rows there are of each kind. */
  positives: number;
  negatives: number;
}

/**
 * Lowers the threshold from the highest score to the lowest, and counts the rows that it has passed. Rows with
 * equal scores are passed together. The ROC and P-R curves are two views of these counts. It costs one sort.
 */
export function countAtThresholds<Label>(
  yTrue: readonly Label[],
  { label, scores }: { label: Label; scores: readonly number[] },
): ThresholdCounts {
  const n = scores.length;
  // The positive rows' scores fill one array from the front, and the negative rows' from the back.
  const both = new Float64Array(n);
  let [positives, negatives] = [0, 0];
  for (let i = 0; i < n; i++) both[yTrue[i] === label ? positives++ : n - ++negatives] = scores[i];
  const ofPositives = both.subarray(0, positives).sort().reverse();
  const ofNegatives = both.subarray(positives).sort().reverse();

  const thresholds = new Float64Array(n);
  const [truePositives, falsePositives] = [new Int32Array(n), new Int32Array(n)];
  let count = 0;
  for (let tp = 0, fp = 0; tp + fp < n; count++) {
    const threshold = Math.max(ofPositives[tp] ?? -Infinity, ofNegatives[fp] ?? -Infinity);
    while (ofPositives[tp] === threshold) tp++;
    while (ofNegatives[fp] === threshold) fp++;
    thresholds[count] = threshold;
    truePositives[count] = tp;
    falsePositives[count] = fp;
  }
  return {
    thresholds: thresholds.subarray(0, count),
    truePositives: truePositives.subarray(0, count),
    falsePositives: falsePositives.subarray(0, count),
    positives,
    negatives,
  };
}
