import { describe, InputError } from "../core/errors";
import { checkInteger, checkOptions } from "../core/options";
import { normalCriticalValue } from "./distributions";

const WHERE = "wilsonInterval";

/** An estimate, with the range of true values that the data leaves plausible. */
export interface Interval {
  kind: "interval";
  method: "wilson" | "bootstrap";
  estimate: number;
  low: number;
  high: number;
  confidenceLevel: number;
}

/** Refuses a confidence level that is not strictly between 0 and 1. */
export function checkConfidenceLevel(where: string, level: unknown): void {
  if (typeof level === "number" && level > 0 && level < 1) return;
  throw new InputError(
    where,
    `confidenceLevel is ${describe(level)}. Use a number between 0 and 1, such as 0.95.`,
  );
}

/**
 * A confidence interval for a share, such as one model's accuracy on `n` independent test rows (Wilson
 * 1927). Unlike p ± 1.96 √(p(1 − p)/n) it stays within [0, 1], and does not shrink to a point at 100%.
 *
 * @example
 * const { low, high } = wilsonInterval(45, 50); // about [0.786, 0.957], for 45 of 50 right
 */
export function wilsonInterval(
  successes: number,
  n: number,
  options: {
    /** Default 0.95. */
    confidenceLevel?: number;
  } = {},
): Interval {
  checkInteger(WHERE, "n (the number of rows)", n, 1);
  // accuracy × n is a count but for rounding.
  if (typeof successes === "number" && Math.abs(successes - Math.round(successes)) < 1e-6) {
    successes = Math.round(successes);
  }
  checkInteger(WHERE, "successes (a count, not a share)", successes, 0, n);
  checkOptions(WHERE, options, ["confidenceLevel"]);
  const { confidenceLevel = 0.95 } = options;
  checkConfidenceLevel(WHERE, confidenceLevel);

  const z = normalCriticalValue(confidenceLevel);
  const centre = (successes + z ** 2 / 2) / (n + z ** 2);
  const radius = (z * Math.sqrt((successes * (n - successes)) / n + z ** 2 / 4)) / (n + z ** 2);
  return {
    kind: "interval",
    method: "wilson",
    estimate: successes / n,
    low: successes === 0 ? 0 : centre - radius,
    high: successes === n ? 1 : centre + radius,
    confidenceLevel,
  };
}
