/** Dense rows as sparse ones. */
export const toSparse = (X: number[][]) =>
  X.map((row) => ({
    indices: row.flatMap((value, j) => (value === 0 ? [] : [j])),
    values: row.filter((value) => value !== 0),
    size: row.length,
  }));

/** The largest difference between two nested arrays of numbers; NaN if their sizes differ. */
export function largestGap(a, b): number {
  const [left, right] = [a.flat(Infinity), b.flat(Infinity)];
  if (left.length !== right.length || left.length === 0) return NaN;
  return left.reduce((most, value, i) => Math.max(most, Math.abs(value - right[i])), 0);
}
