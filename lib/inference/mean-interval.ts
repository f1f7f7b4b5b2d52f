import { sum } from "../core/statistics";
import { type Ends, student } from "./interval";

/**
 * Student's 95% interval for a weighted mean of rows that hang together. `pulls` says how far each row pulls the
 * mean up or down, and the standard error comes from how far each unit does as a whole.
 */
export function meanInterval(estimate: number, pulls: number[], units: number[][]): Ends {
  const squares = sum(units.map((unit) => sum(unit.map((row) => pulls[row])) ** 2));
  const degrees = Math.max(1, units.length - 1);
  return student(estimate, Math.sqrt((squares * units.length) / degrees), degrees);
}
