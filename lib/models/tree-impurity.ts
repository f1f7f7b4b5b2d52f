/** How mixed a node is, from its count of each class and their total. A pure node scores 0. */
export type Impurity = (counts: Int32Array, total: number) => number;

/** The Gini index, 1 − Σ p²: the chance that two rows drawn from the node differ in class. */
export function gini(counts: Int32Array, total: number): number {
  let squares = 0;
  for (let c = 0; c < counts.length; c++) squares += counts[c] * counts[c];
  return 1 - squares / (total * total);
}

/** The entropy in bits, −Σ p log₂ p. */
export function entropy(counts: Int32Array, total: number): number {
  let bits = 0;
  for (let c = 0; c < counts.length; c++) {
    const share = counts[c] / total;
    if (share > 0) bits -= share * (Math.log(share) / Math.LN2);
  }
  return bits;
}
