import { range } from "../core/statistics";

/**
 * The positions of `values` from the smallest to the largest, by merge sort. The built-in sort calls a function
 * for each comparison, which makes a small tree a quarter slower to grow, and a lesson grows nearly 100,000.
 */
export function argsort(values: number[]): number[] {
  const n = values.length;
  let [order, merged] = [range(n), range(n)];
  for (let run = 1; run < n; run *= 2) {
    for (let start = 0; start < n; start += 2 * run) {
      const middle = Math.min(start + run, n);
      const end = Math.min(middle + run, n);
      for (let place = start, a = start, b = middle; place < end; place++) {
        const takeFirst = b === end || (a < middle && values[order[a]] <= values[order[b]]);
        merged[place] = takeFirst ? order[a++] : order[b++];
      }
    }
    [order, merged] = [merged, order];
  }
  return order;
}
