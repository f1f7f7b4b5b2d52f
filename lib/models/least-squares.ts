import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { checkpoint } from "../core/cancellation";
import { dot } from "./dot";

/**
 * The w that minimises |Xw − y|, where X has these `columns`. Whether a column adds anything is judged against
 * its own size, before `means` were taken from it, so units do not matter: x and x⁸ can stand side by side.
 */
export async function leastSquares(columns: number[][], y: number[], means: number[]): Promise<number[]> {
  if (columns.length === 0) return [];
  const sizes = columns.map((column, j) => Math.sqrt(dot(column, column) + y.length * means[j] ** 2));
  const roundingError = 4 * Number.EPSILON * Math.max(Math.sqrt(y.length), columns.length, 4);
  const fit = await pseudoInverse(columns, y, sizes, roundingError);
  if (fit.rank === columns.length) return fit.w;

  // Many w fit equally well. Measuring all columns in one unit finds the shortest, unless it loses a small column.
  const largest = sizes.reduce((a, b) => Math.max(a, b));
  const shortest = await pseudoInverse(
    columns,
    y,
    sizes.map(() => largest),
    1e-8,
  );
  return shortest.rank === fit.rank ? shortest.w : fit.w;
}

/** With each column divided by its unit, X = USVᵀ and w = VS⁻¹Uᵀy. Singular values up to `least` count as 0. */
async function pseudoInverse(
  columns: number[][],
  y: number[],
  units: number[],
  least: number,
): Promise<{ w: number[]; rank: number }> {
  await checkpoint();
  const divisors = units.map((unit) => unit || 1);
  // Given the columns as rows it decomposes Xᵀ = VSUᵀ.
  const svd = new SingularValueDecomposition(new Matrix(columns).divColumnVector(divisors), {
    autoTranspose: true,
  });
  const { leftSingularVectors: V, diagonal: S, rightSingularVectors: U } = svd;
  const weights = S.map((s, k) => (s > least ? dot(U.getColumn(k), y) / s : 0));
  return {
    w: divisors.map((unit, j) => dot(V.getRow(j), weights) / unit),
    rank: S.filter((s) => s > least).length,
  };
}
