/** So few values are quickest put in order one at a time. */
const FEW = 12;

/**
 * The positions of `values` from the smallest to the largest, by bucket sort. A lesson grows nearly 100,000 small
 * trees, and with the built-in sort, which calls a function for each comparison, most of that would be sorting.
 */
export function argsort(values: Float32Array): number[] {
  const order = new Array<number>(values.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  spreadOut(values, order, 0, order.length);
  // Each position is now within a few places of its own.
  for (let i = 1; i < order.length; i++) {
    const position = order[i];
    let place = i;
    for (; place > 0 && values[order[place - 1]] > values[position]; place--) order[place] = order[place - 1];
    order[place] = position;
  }
  return order;
}

/** Deals a part of `order` into as many buckets of equal width, and each crowded bucket likewise. */
function spreadOut(values: Float32Array, order: number[], start: number, end: number): void {
  const part = order.slice(start, end);
  const n = part.length;
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < n; i++) {
    const value = values[part[i]];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low === high) return;

  const scale = (n - 0.5) / (high - low);
  const next = new Array<number>(n + 1).fill(0);
  for (let i = 0; i < n; i++) next[(((values[part[i]] - low) * scale) | 0) + 1]++;
  for (let bucket = 1; bucket < n; bucket++) next[bucket] += next[bucket - 1];
  for (let i = 0; i < n; i++) order[start + next[((values[part[i]] - low) * scale) | 0]++] = part[i];

  for (let bucket = 0, from = 0; bucket < n; from = next[bucket++]) {
    if (next[bucket] - from > FEW) spreadOut(values, order, start + from, start + next[bucket]);
  }
}
