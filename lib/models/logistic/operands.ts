/** Copies a solver's vectors to and from tfjs's float32 arrays, four numbers at a time as in vectors.ts. */

type Floats = Float64Array;

/**
 * `x + shift − shift` rounds x to a multiple of a power of two, the smallest with which every sum up to
 * `bound` fits float32's 24 bits. It works because a float64 as large as `shift` has no finer digits.
 */
export function gridShift(bound: number): number {
  return 1.5 * 2 ** (52 - 24 + Math.ceil(Math.log2(1.1 * bound)));
}

/** Rounds the weight of each feature, and sets `result` to each column's total over its copies. */
export function roundWeights(result: Floats, perFeature: Floats, shift: number, copies: Floats): void {
  let j = 0;
  for (const end = result.length - 3; j < end; j += 4) {
    const p = (perFeature[j] + shift - shift) * copies[j];
    const q = (perFeature[j + 1] + shift - shift) * copies[j + 1];
    const r = (perFeature[j + 2] + shift - shift) * copies[j + 2];
    const s = (perFeature[j + 3] + shift - shift) * copies[j + 3];
    result[j] = p;
    result[j + 1] = q;
    result[j + 2] = r;
    result[j + 3] = s;
  }
  for (; j < result.length; j++) result[j] = (perFeature[j] + shift - shift) * copies[j];
}

/** Gives each of the matrix's rows its training rows' total: zero if it is held out. */
export function writeScores(from: Floats, rows: Int32Array, to: Float32Array): void {
  to.fill(0);
  let i = 0;
  for (const end = from.length - 3; i < end; i += 4) {
    to[rows[i]] += from[i];
    to[rows[i + 1]] += from[i + 1];
    to[rows[i + 2]] += from[i + 2];
    to[rows[i + 3]] += from[i + 3];
  }
  for (; i < from.length; i++) to[rows[i]] += from[i];
}

export function readScores(from: Float32Array, rows: Int32Array, to: Floats): void {
  let i = 0;
  for (const end = to.length - 3; i < end; i += 4) {
    const p = from[rows[i]];
    const q = from[rows[i + 1]];
    const r = from[rows[i + 2]];
    const s = from[rows[i + 3]];
    to[i] = p;
    to[i + 1] = q;
    to[i + 2] = r;
    to[i + 3] = s;
  }
  for (; i < to.length; i++) to[i] = from[rows[i]];
}
