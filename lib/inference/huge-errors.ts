/** Errors that are rare and huge: how to tell that there are some, and how to allow for them. */
import { sum } from "../core/statistics";
import { ofMean, type Support, type Totals, type Uncertainty } from "./paired-difference";

/** The root mean square of some errors over their mean. For normal errors it is 1.25. */
const HEAVY_TAILS = 1.45;

/** True if a few of these errors, none below 0, are far larger than the rest. */
export function hasHugeOnes(rows: number, errorAt: (row: number) => number): boolean {
  let [total, squares] = [0, 0];
  for (let i = 0; i < rows; i++) {
    const error = errorAt(i);
    total += error;
    squares += error ** 2;
  }
  return Math.sqrt(rows * squares) > HEAVY_TAILS * total;
}

function append(values: Float64Array, last: number): Float64Array {
  const longer = new Float64Array(values.length + 1).fill(last);
  longer.set(values);
  return longer;
}

/**
 * Where huge errors are rare, a test set often has too few of them, and looks better and surer than it should.
 * So each end of the 95% interval, and the test, must also hold with one more unit, `reach` times as far out
 * on that side as the farthest one.
 */
export function allowForMissed(
  seen: Uncertainty,
  { totals, sizes }: Totals,
  support: Support,
  reach = 0,
): Uncertainty {
  if (reach === 0) return seen;
  const centre = sum(totals) / sum(sizes);
  const offsets = totals.map((total, k) => total - centre * sizes[k]);
  const [below, above] = [-1, 1].map((side) => {
    const far = offsets.reduce((best, offset, k) => (side * offset > side * offsets[best] ? k : best), 0);
    const total = centre * sizes[far] + reach * offsets[far];
    return ofMean({ totals: append(totals, total), sizes: append(sizes, sizes[far]) }, support, 0.95);
  });
  return {
    low: Math.min(seen.low, below.low),
    high: Math.max(seen.high, above.high),
    pValue: Math.max(seen.pValue, (centre > 0 ? below : above).pValue),
  };
}
