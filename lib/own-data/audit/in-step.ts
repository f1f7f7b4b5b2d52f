import { mean } from "../../core/statistics";
import type { Column } from "./column";
import type { Previous } from "./previous";

/** Each value's place among them all, from −½ to ½. Equal values share one. */
export function ranksOf(values: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const places = new Map<number, [number, number]>();
  sorted.forEach((value, k) => places.set(value, [places.get(value)?.[0] ?? k, k + 1]));
  return values.map((value) => mean(places.get(value)!) / values.length - 0.5);
}

/** Spearman's correlation. */
export function correlation(first: number[], second: number[]): number {
  const [a, b] = [ranksOf(first), ranksOf(second)];
  const product = (x: number[], y: number[]): number => mean(x.map((value, i) => value * y[i]));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b)) || 0;
}

/**
 * True for a column that rises and falls with a series on the same day, as the day's high or the adjusted
 * price does with the close. Yesterday's price is as near to the label, but moves a day later.
 */
export function movesInStep(column: Column, label: Column, rows: number[], { sources }: Previous): boolean {
  const [x, y] = [column.numbers, label.numbers];
  if (!x || !y) return false;
  const known = rows.filter((row) => sources[row] !== null && x[row] !== null && x[sources[row]] !== null);
  if (known.length === 0) return false;
  const levels = (values: typeof x): number[] => known.map((row) => values[row]!);
  const changes = (values: typeof x): number[] => known.map((row) => values[row]! - values[sources[row]!]!);
  const beyondChance = 3.5 / Math.sqrt(known.length);
  const goesWithChange = (values: number[], least: number): boolean =>
    correlation(values, changes(y)) >= Math.max(least, beyondChance);
  if (correlation(levels(x), levels(y)) < 0.95) return goesWithChange(changes(x), 0.9);
  const leads = known.map((row) => x[row]! - y[sources[row]!]!);
  return goesWithChange(changes(x), 0.5) || goesWithChange(leads, 0.6);
}
