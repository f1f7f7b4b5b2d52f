import { hasHugeOnes } from "../../inference/huge-errors";

/**
 * A metric as the mean of one value for each row: a hit, an error or, for a metric such as F1 or AUC, the
 * estimate plus how far that row moves it (the delta method). So one interval and one paired test serve every
 * metric, groups included, and nothing is resampled.
 */
export interface Measured {
  estimate: number;
  values: Float64Array;
  /** The rows that it rests on, where those are only some: the positive ones, for recall. */
  restsOn?: (row: number) => boolean;
  /** For a metric from 0 to 1: the most independent trials that it can be worth. */
  trials?: number;
  /** True if it is a plain count of successes among those trials. */
  isCount?: boolean;
  /** For a median, the numbers that it is of. `values` then mark the lower half (Woodruff 1952). */
  medianOf?: Float64Array;
  /** For a root mean square, the squares. */
  squares?: Float64Array;
  /** Where a few losses are huge: how many times as far out as the farthest value a missed one may lie. */
  reach?: number;
}

/** A number for each row. A million rows leave no room for lists of them that are used once. */
export type OfRow = (row: number) => number;

export function perRow(rows: number, valueAt: OfRow): Float64Array {
  const values = new Float64Array(rows);
  for (let i = 0; i < rows; i++) values[i] = valueAt(i);
  return values;
}

export function totalOf(rows: number, valueAt: OfRow): number {
  let total = 0;
  for (let i = 0; i < rows; i++) total += valueAt(i);
  return total;
}

export function meanOf(rows: number, valueAt: OfRow): Measured {
  const values = perRow(rows, valueAt);
  return { estimate: values.reduce((total, value) => total + value, 0) / rows, values };
}

/** The mean of a loss that has no upper limit. */
export function meanLossOf(rows: number, lossAt: OfRow): Measured {
  const measured = meanOf(rows, lossAt);
  const isHeavy = measured.values.every((loss) => loss >= 0) && hasHugeOnes(rows, (i) => measured.values[i]);
  return { ...measured, reach: isHeavy ? 1 : undefined };
}

/** One total over another, which is its `trials`. Undefined for 0 ÷ 0. */
export function ratioOf(rows: number, above: OfRow, below: OfRow): Measured | undefined {
  const trials = totalOf(rows, below);
  if (trials === 0) return undefined;
  const estimate = totalOf(rows, above) / trials;
  const values = perRow(rows, (i) => estimate + ((above(i) - estimate * below(i)) * rows) / trials);
  return { estimate, values, trials, restsOn: (row) => below(row) > 0 };
}
