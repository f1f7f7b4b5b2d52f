import { mean, sum } from "../../core/statistics";

/**
 * A metric as the mean of one value for each row: a hit, an error or, for a metric such as F1 or AUC, the
 * estimate plus how far that row moves it (the delta method). So one interval and one paired test serve every
 * metric, groups included, and nothing is resampled.
 */
export interface Measured {
  estimate: number;
  values: number[];
  /** The rows that it rests on, where those are only some: the positive ones, for recall. */
  restsOn?: (row: number) => boolean;
  /** For a metric from 0 to 1: the most independent trials that it can be worth. */
  trials?: number;
  /** True if it is a plain count of successes among those trials. */
  isCount?: boolean;
  /** For a median, the numbers that it is of. `values` then mark the lower half (Woodruff 1952). */
  medianOf?: number[];
  /** For a root mean square, the squares. */
  squares?: number[];
}

export function meanOf(values: number[]): Measured {
  return { estimate: mean(values), values };
}

/** One total over another. Undefined for 0 ÷ 0. */
export function ratioOf(above: number[], below: number[]): Measured | undefined {
  const total = sum(below);
  if (total === 0) return undefined;
  const estimate = sum(above) / total;
  const values = above.map((part, i) => estimate + ((part - estimate * below[i]) * above.length) / total);
  return { estimate, values, restsOn: (row) => below[row] > 0 };
}
