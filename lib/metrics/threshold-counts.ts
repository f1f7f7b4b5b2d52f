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
  // Each class's scores, negated so that sorting puts the highest first. An Infinity marks the end of each.
  const byClass = [new Float64Array(n + 1), new Float64Array(n + 1)];
  const sizes = [0, 0];
  for (let i = 0; i < n; i++) {
    const side = +(yTrue[i] === label);
    byClass[side][sizes[side]++] = -scores[i];
  }
  const [negatives, positives] = sizes;
  const [ofNegatives, ofPositives] = byClass.map((all, side) =>
    all
      .subarray(0, sizes[side] + 1)
      .fill(Infinity, -1)
      .sort(),
  );

  const thresholds = new Float64Array(n);
  const [truePositives, falsePositives] = [new Int32Array(n), new Int32Array(n)];
  let count = 0;
  for (let tp = 0, fp = 0; tp + fp < n; count++) {
    const next = Math.min(ofPositives[tp], ofNegatives[fp]);
    while (ofPositives[tp] === next) tp++;
    while (ofNegatives[fp] === next) fp++;
    thresholds[count] = -next;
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

/** An array for one coordinate of a curve, to be cut to size: a million pushes would take as long as the sort. */
export function roomForCurve({ thresholds }: ThresholdCounts): number[] {
  return new Array<number>(thresholds.length + 1);
}
