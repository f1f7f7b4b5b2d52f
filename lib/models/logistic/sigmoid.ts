const REACH = 16;
const STEPS = 64;

const exactly = (x: number): number => 1 / (1 + Math.exp(-x));

/** The sigmoid at every multiple of 1 / STEPS from −REACH to REACH. */
const TABLE = Float64Array.from({ length: 2 * REACH * STEPS + 1 }, (_, k) => exactly(k / STEPS - REACH));

/** 1 / (1 + e^−x) to 13 decimals in half the time: a Taylor series from the nearest entry of a table. */
export function sigmoid(x: number): number {
  if (!(x > -REACH && x < REACH)) return exactly(x);
  const k = (x * STEPS + (REACH * STEPS + 0.5)) | 0;
  const r = x - (k / STEPS - REACH);
  const p = TABLE[k];
  const slope = p * (1 - p);
  const half = 0.5 - p;
  return p + slope * r * (1 + r * (half + r * (1 / 6 - slope + r * half * (1 / 12 - slope))));
}
