import type { Tensor } from "@tensorflow/tfjs";
import { firstIdenticalRows, packRows, type SparseMatrix, transpose } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";
import type { Design } from "./design";
import { checkMagnitude, WHERE } from "./fitted-model";
import type { Block } from "./grouping";
import { type SparseProduct, sparseProduct } from "./sparse-product";

/**
 * Sparse rows: a matrix for each block, which has each row once however many of its models train on it. The blocks
 * are parts of one block-diagonal matrix, so that one product serves them all.
 */
export function sparseDesign(tf: Tf, blocks: Block[]): Design {
  const parts = blocks.map(mergeEqualColumns);
  const height = Math.max(...blocks.map(({ rows }) => rows.length));
  const width = Math.max(...parts.map(({ distinct }) => distinct.length));

  const byColumn = interleave(parts, height, width);
  const squares = byColumn.values && { ...byColumn, values: byColumn.values.map((value) => value ** 2) };
  const times = sparseProduct(tf, transpose(byColumn));
  const transposeTimes = sparseProduct(tf, byColumn);
  const squaresTransposeTimes = squares && sparseProduct(tf, squares);

  /** A row of the batch has the blocks side by side. Cut into a row for each, they are interleaved too. */
  const byBlock = (product: SparseProduct) => (dense: Tensor) => {
    if (blocks.length === 1) return product(dense);
    const columns = dense.shape[1]!;
    return product(dense.reshape([-1, columns / blocks.length])).reshape([-1, columns]);
  };

  return {
    X: {
      times: byBlock(times),
      transposeTimes: byBlock(transposeTimes),
      squaresTransposeTimes: squaresTransposeTimes && byBlock(squaresTransposeTimes),
    },
    height,
    width,
    copies: (b, j) => parts[b].copies[j] ?? 1,
    restore: (b, columns) =>
      columns.map((column) => {
        const { merged, copies } = parts[b];
        const coef = new Array<number>(merged.length);
        for (let j = 0; j < merged.length; j++) coef[j] = column[merged[j]] / copies[merged[j]];
        return { coef, intercept: column[width] };
      }),
    dispose: () => tf.dispose([times.parts, transposeTimes.parts, squaresTransposeTimes?.parts]),
  };
}

interface Part {
  /** The block's Xᵀ, and those of its columns that differ from all before them. */
  all: SparseMatrix;
  distinct: number[];
  /** Which distinct column each column equals, and how many equal each of those. */
  merged: number[];
  copies: number[];
}

/**
 * Equal columns get equal weights, so one can stand for them all. Most word pairs of real text occur once, and
 * this removes two thirds of the columns.
 */
function mergeEqualColumns({ rows, sets }: Block): Part {
  const X = packRows(WHERE, rows, sets[0].width);
  X.values?.forEach((value, t) => checkMagnitude(value, X.indices[t]));
  const part: Part = { all: transpose(X), distinct: [], merged: [], copies: [] };
  const { distinct, merged, copies } = part;
  firstIdenticalRows(part.all).forEach((original, j) => {
    merged.push(original === j ? distinct.push(j) - 1 : merged[original]);
    copies[merged[j]] = (copies[merged[j]] ?? 0) + 1;
  });
  return part;
}

/** Xᵀ of all n blocks, with the ones added. Row or column i of block b has the number i · n + b. */
function interleave(parts: Part[], height: number, width: number): SparseMatrix {
  const n = parts.length;
  const starts = new Int32Array(n * (width + 1) + 1);
  const indices = new Int32Array(parts.reduce((total, { all }) => total + all.indices.length, n * height));
  const values = parts.some(({ all }) => all.values) ? new Float64Array(indices.length).fill(1) : undefined;

  let size = 0;
  for (let row = 0; row < n * (width + 1); row++) {
    const [j, b] = [Math.floor(row / n), row % n];
    const { all, distinct } = parts[b];
    if (j === width) for (let i = 0; i < height; i++) indices[size++] = i * n + b;
    else if (j < distinct.length) {
      for (let t = all.starts[distinct[j]]; t < all.starts[distinct[j] + 1]; t++, size++) {
        indices[size] = all.indices[t] * n + b;
        if (all.values) values![size] = all.values[t];
      }
    }
    starts[row + 1] = size;
  }
  const entries = { indices: indices.subarray(0, size), values: values?.subarray(0, size) };
  return { rows: n * (width + 1), columns: n * height, starts, ...entries };
}
