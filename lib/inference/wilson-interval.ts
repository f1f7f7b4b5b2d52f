import { checkInteger, checkOptions } from "../core/options";
import { normalCriticalValue } from "./distributions";
import { checkConfidenceLevel, type Ends, type Interval } from "./interval";

const WHERE = "wilsonInterval";

/** The formula, for a `share` of `n` observations. */
export function wilson(share: number, n: number, level = 0.95): Ends {
  const z = normalCriticalValue(level);
  const centre = (share * n + z ** 2 / 2) / (n + z ** 2);
  const radius = (z * Math.sqrt(n * share * (1 - share) + z ** 2 / 4)) / (n + z ** 2);
  return { low: share === 0 ? 0 : centre - radius, high: share === 1 ? 1 : centre + radius };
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
  const estimate = successes / n;
  return {
    kind: "interval",
    method: "wilson",
    estimate,
    ...wilson(estimate, n, confidenceLevel),
    confidenceLevel,
  };
}
