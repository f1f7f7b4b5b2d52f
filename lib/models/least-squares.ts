import { checkpoint } from "../core/cancellation";
import { argmax, range } from "../core/statistics";

export function dot(a: ArrayLike<number>, b: ArrayLike<number>, from = 0): number {
  let total = 0;
  for (let i = from; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** A Householder reflection, which turns `column` from row `k` on into a multiple of the k-th axis. */
function reflection(column: Float64Array, k: number): (vector: Float64Array) => void {
  const normal = column.slice();
  normal[k] += (column[k] < 0 ? -1 : 1) * Math.sqrt(dot(column, column, k));
  const half = dot(normal, normal, k) / 2;
  return (vector) => {
    const amount = dot(normal, vector, k) / half;
    for (let i = k; i < vector.length; i++) vector[i] -= amount * normal[i];
  };
}

/** The shortest w with `rows[i] · w = target[i]`, for independent rows. Overwrites `rows`. */
async function shortestSolution(
  rows: Float64Array[],
  target: Float64Array,
  width: number,
): Promise<Float64Array> {
  const w = new Float64Array(width);
  const reflections = [];
  for (let k = 0; k < rows.length; k++) {
    await checkpoint();
    const reflect = reflection(rows[k], k);
    for (let i = k; i < rows.length; i++) reflect(rows[i]);
    reflections.push(reflect);
    w[k] = (target[k] - dot(rows[k], w)) / rows[k][k];
  }
  for (const reflect of reflections.reverse()) reflect(w);
  return w;
}

/**
 * The shortest w that minimises |Xw − y|, by QR with column pivoting. It never forms XᵀX, which would
 * square the condition number. Whether a column adds anything is judged against that column's own size
 * (before `means` were taken from it), so units do not matter: x and x⁸ can stand side by side.
 * Overwrites `columns` and `y`.
 */
export async function leastSquares(
  columns: Float64Array[],
  y: Float64Array,
  means: number[],
): Promise<number[]> {
  const [height, width] = [y.length, columns.length];
  const sizes = columns.map((column, j) => Math.sqrt(dot(column, column) + height * means[j] ** 2) || 1);
  const noise = 4 * Number.EPSILON * Math.max(Math.sqrt(height), width, 4);

  const order = range(width);
  let rank = 0;
  for (; rank < Math.min(height, width); rank++) {
    await checkpoint();
    const left = order.slice(rank).map((j) => Math.sqrt(dot(columns[j], columns[j], rank)) / sizes[j]);
    const best = argmax(left);
    if (left[best] <= noise) break;
    [order[rank], order[rank + best]] = [order[rank + best], order[rank]];
    const reflect = reflection(columns[order[rank]], rank);
    for (let k = rank; k < width; k++) reflect(columns[order[k]]);
    reflect(y);
  }

  // R = [R₁ R₂] is now the top `rank` rows, with R₁ triangular. Solve R₁z = b by back substitution.
  const solve = (b: Float64Array): Float64Array => {
    const z = b.slice(0, rank);
    for (let k = rank - 1; k >= 0; k--) {
      const column = columns[order[k]];
      z[k] /= column[k];
      for (let i = 0; i < k; i++) z[i] -= z[k] * column[i];
    }
    return z;
  };
  let w = solve(y);
  if (rank < width) {
    // Each remaining column is a mixture of the first `rank`: share the weight out among them all.
    const rows = range(rank).map(() => new Float64Array(width));
    for (let k = 0; k < width; k++) {
      await checkpoint();
      if (k < rank) rows[k][k] = 1;
      else {
        solve(columns[order[k]]).forEach((part, i) => {
          if (Math.abs(part) * sizes[order[i]] > noise * sizes[order[k]]) rows[i][k] = part;
        });
      }
    }
    w = await shortestSolution(rows, w, width);
  }
  const coef = new Array<number>(width);
  order.forEach((j, k) => (coef[j] = w[k]));
  return coef;
}
