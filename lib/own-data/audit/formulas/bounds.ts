import { mean } from "../../../core/statistics";
import type { Formula, Input } from "./sample";

const MIN_ROWS = 20;
/** A few rows may be mistyped. */
const HOLDS = 0.99;
/** Limits that are set beforehand, such as ±10% of yesterday's price, say no more than the baseline does. */
const MAX_LEFT = 0.8;

/**
 * Two columns between which a series always lies, as a closing price lies between the day's low and high.
 * No forecast is that sure, so they were measured along with it. `misses` are the baseline's errors.
 */
export function findBounds(inputs: Input[], y: number[], misses: number[]): Formula | undefined {
  if (y.length < MIN_ROWS) return undefined;
  const [lows, highs] = [1, -1].map((sign) =>
    inputs.filter(
      ({ values }) => mean(y.map((value, i) => Number(sign * (value - values[i]) >= 0))) >= HOLDS,
    ),
  );
  const pairs = lows.flatMap((low) =>
    highs.map((high) => ({
      names: [low.name, high.name],
      error: mean(y.map((value, i) => Math.abs(value - (low.values[i] + high.values[i]) / 2))),
      how: "取中点",
      areBounds: true,
    })),
  );
  return pairs.sort((a, b) => a.error - b.error).find(({ error }) => error < MAX_LEFT * mean(misses));
}
