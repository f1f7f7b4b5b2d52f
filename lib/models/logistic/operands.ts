/** Copies a solver's vectors to and from column `slot` of a tensor that is `width` columns wide. */

type Floats = Float64Array;

/**
 * `x + shift − shift` rounds x to a multiple of a power of two, the smallest with which every sum up to
 * `bound` fits float32's 24 bits. It works because a float64 as large as `shift` has no finer digits.
 */
export function gridShift(bound: number): number {
  return 1.5 * 2 ** (52 - 24 + Math.ceil(Math.log2(1.1 * bound)));
}

export function absoluteSum(vector: Float64Array): number {
  let total = 0;
  for (let i = 0; i < vector.length; i++) total += Math.abs(vector[i]);
  return total;
}

export function largestShare(weights: Float64Array, copies: Float64Array): number {
  let most = 0;
  for (let j = 0; j < weights.length; j++) {
    if (Math.abs(weights[j]) > most * copies[j]) most = Math.abs(weights[j]) / copies[j];
  }
  return most;
}

export function writeWeights(
  from: Floats,
  shift: number,
  copies: Floats,
  to: Float32Array,
  width: number,
  slot: number,
): void {
  for (let j = 0; j < from.length; j++) {
    to[j * width + slot] = from[j] = (from[j] / copies[j] + shift - shift) * copies[j];
  }
}

export function readWeights(from: Float32Array, width: number, slot: number, to: Floats): void {
  for (let j = 0; j < to.length; j++) to[j] = from[j * width + slot];
}

// The two loops over rows are the hottest in a batch, and go four rows at a time.

export function writeScores(
  from: Floats,
  shift: number,
  rows: Int32Array,
  to: Float32Array,
  width: number,
  slot: number,
): void {
  let i = 0;
  for (const end = from.length - 3; i < end; i += 4) {
    to[rows[i] * width + slot] += from[i] + shift - shift;
    to[rows[i + 1] * width + slot] += from[i + 1] + shift - shift;
    to[rows[i + 2] * width + slot] += from[i + 2] + shift - shift;
    to[rows[i + 3] * width + slot] += from[i + 3] + shift - shift;
  }
  for (; i < from.length; i++) to[rows[i] * width + slot] += from[i] + shift - shift;
}

export function readScores(
  from: Float32Array,
  width: number,
  slot: number,
  rows: Int32Array,
  to: Floats,
): void {
  let i = 0;
  for (const end = to.length - 3; i < end; i += 4) {
    to[i] = from[rows[i] * width + slot];
    to[i + 1] = from[rows[i + 1] * width + slot];
    to[i + 2] = from[rows[i + 2] * width + slot];
    to[i + 3] = from[rows[i + 3] * width + slot];
  }
  for (; i < to.length; i++) to[i] = from[rows[i] * width + slot];
}
