import { std } from "../../../core/statistics";

/**
 * Whether so few mistakes show a rule, where `minority` rows are not of the commonest class. Each fitted
 * number can hide a mistake, and the count is uncertain by twice its square root.
 */
export function isNearlyExact(mistakes: number, fitted: number, minority: number): boolean {
  if (mistakes === 0) return minority >= 12 * fitted;
  return mistakes + 2 * Math.sqrt(mistakes) + fitted <= 0.06 * minority;
}

/**
 * Two species can be told apart without a mistake because there is a gap between them. A line that someone
 * drew, such as a pass mark, runs through the crowd: many rows lie just on either side of it.
 */
export function runsThroughCrowd(values: ArrayLike<number>, cut: number): boolean {
  const reach = 0.3 * std(values);
  const distances = Array.from(values, (value) => value - cut);
  const below = distances.filter((distance) => distance < 0).length;
  const near = distances.filter((distance) => Math.abs(distance) <= reach).length;
  return near >= 0.2 * Math.min(below, values.length - below);
}
