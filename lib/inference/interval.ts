/** What all intervals share, and Student's, which every t-test and standard error here leads to. */
import { describe, InputError } from "../core/errors";
import { tCriticalValue, tTwoSided } from "./distributions";

export interface Ends {
  low: number;
  high: number;
}

/** An estimate, with the range of true values that the data leaves plausible. */
export interface Interval extends Ends {
  kind: "interval";
  method: "wilson" | "bootstrap";
  estimate: number;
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
 * The interval between two ends, unless only rounding parts them. A sample that does not vary says nothing of
 * how far another might, so it rules out no value: its interval is from −Infinity to Infinity.
 */
export function between(low: number, high: number): Ends {
  return high - low > 1e-12 * Math.abs(high) ? { low, high } : { low: -Infinity, high: Infinity };
}

/** Student's interval around an estimate, and the two-sided test of whether the true value is 0. */
export function student(
  estimate: number,
  standardError: number,
  degreesOfFreedom: number,
  level = 0.95,
): Ends & { t: number; pValue: number } {
  const t = estimate === 0 ? 0 : estimate / standardError;
  const radius = tCriticalValue(level, degreesOfFreedom) * standardError;
  return { ...between(estimate - radius, estimate + radius), t, pValue: tTwoSided(t, degreesOfFreedom) };
}
