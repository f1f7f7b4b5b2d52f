/**
 * Vector arithmetic in float64. tfjs has only float32, which can't tell whether a fit has converged.
 *
 * Each function's last loop is its definition. The loop before it does the same four numbers at a time, reading
 * all four before it writes any, which V8 runs two to three times as fast.
 */
const { abs } = Math;

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    total += a[i] * b[i] + a[i + 1] * b[i + 1] + (a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3]);
  }
  for (; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The largest size of an entry; NaN if one is NaN. */
export function largest(a: Float64Array): number {
  let most = 0;
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    if (abs(a[i]) <= most && abs(a[i + 1]) <= most && abs(a[i + 2]) <= most && abs(a[i + 3]) <= most)
      continue;
    most = Math.max(most, abs(a[i]), abs(a[i + 1]), abs(a[i + 2]), abs(a[i + 3]));
  }
  for (; i < a.length; i++) most = Math.max(most, abs(a[i]));
  return most;
}

/** result = a + scale · b. The result may be `a` or `b` itself. */
export function addScaled(result: Float64Array, a: Float64Array, scale: number, b: Float64Array): void {
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    const p = a[i] + scale * b[i];
    const q = a[i + 1] + scale * b[i + 1];
    const r = a[i + 2] + scale * b[i + 2];
    const s = a[i + 3] + scale * b[i + 3];
    result[i] = p;
    result[i + 1] = q;
    result[i + 2] = r;
    result[i + 3] = s;
  }
  for (; i < a.length; i++) result[i] = a[i] + scale * b[i];
}

/** result = a · b, entry by entry. */
export function multiply(result: Float64Array, a: Float64Array, b: Float64Array): void {
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    const p = a[i] * b[i];
    const q = a[i + 1] * b[i + 1];
    const r = a[i + 2] * b[i + 2];
    const s = a[i + 3] * b[i + 3];
    result[i] = p;
    result[i + 1] = q;
    result[i + 2] = r;
    result[i + 3] = s;
  }
  for (; i < a.length; i++) result[i] = a[i] * b[i];
}

/** result += a · b, entry by entry. Gives the dot product of the new result with b. */
export function addProduct(result: Float64Array, a: Float64Array, b: Float64Array): number {
  let total = 0;
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    const p = result[i] + a[i] * b[i];
    const q = result[i + 1] + a[i + 1] * b[i + 1];
    const r = result[i + 2] + a[i + 2] * b[i + 2];
    const s = result[i + 3] + a[i + 3] * b[i + 3];
    total += p * b[i] + q * b[i + 1] + (r * b[i + 2] + s * b[i + 3]);
    result[i] = p;
    result[i + 1] = q;
    result[i + 2] = r;
    result[i + 3] = s;
  }
  for (; i < a.length; i++) total += (result[i] += a[i] * b[i]) * b[i];
  return total;
}

/** Σ a · b · c */
export function weightedDot(a: Float64Array, b: Float64Array, c: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i] * c[i];
  return total;
}
