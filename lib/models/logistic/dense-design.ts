import type { Tensor } from "@tensorflow/tfjs";
import type { Tf } from "../../core/tf";
import type { Design } from "./design";
import { checkMagnitude } from "./fitted-model";
import type { Block } from "./grouping";

/** The multiplications in one model's product, above which they cost more than the operations for it do. */
const LARGE_PRODUCT = 20_000;

/** Each column's median, from at most a hundred evenly spaced rows. */
function middlesOf(X: number[][]): number[] {
  const sample = X.filter((_, i) => i % Math.ceil(X.length / 100) === 0);
  return X[0].map((_, j) => Float64Array.from(sample, (row) => row[j]).sort()[sample.length >> 1]);
}

/**
 * Dense rows: a matrix for each model, stacked, and padded with rows that don't count. Each column is moved to
 * lie about zero, or float32 would blur one such as a year. Only the intercept changes with that.
 */
export function denseDesign(tf: Tf, blocks: Block[]): Design {
  const sets = blocks.flatMap((block) => block.sets);
  const [{ width, outputs }] = sets;
  const matrices = sets.map(({ X }) => X as number[][]);
  const middles = matrices.map(middlesOf);
  const height = Math.max(...matrices.map((X) => X.length));

  const numbers = new Float32Array(sets.length * height * (width + 1));
  matrices.forEach((X, m) => {
    for (let i = 0, at = m * height * (width + 1); i < X.length; i++) {
      for (let j = 0; j < width; j++) numbers[at++] = checkMagnitude(X[i][j] - middles[m][j], j);
      numbers[at++] = 1;
    }
  });
  // With a score for each class, wasm multiplies a stack far more slowly than its matrices one at a time.
  const inTurn = tf.getBackend() === "wasm" && outputs > 1 && height * width * outputs > LARGE_PRODUCT;
  const cut = (stack: Tensor): Tensor[] => (inTurn ? stack.split(sets.length) : [stack]);
  const [stack, transposed, squared] = tf.tidy(() => {
    const stack = tf.tensor3d(numbers, [sets.length, height, width + 1]);
    return [stack, stack.transpose([0, 2, 1]), stack.square()].map(cut);
  });

  /** Multiplies each model's columns by that model's matrix. They go in as rows, since (A v)ᵀ = vᵀ Aᵀ. */
  const byModel = (flipped: Tensor[]) => (columns: Tensor) => {
    const asRows = cut(columns.transpose().reshape([sets.length, outputs, -1]));
    return tf
      .concat(asRows.map((rows, m) => rows.matMul(flipped[m])))
      .reshape([sets.length * outputs, -1])
      .transpose();
  };

  return {
    X: {
      times: byModel(transposed),
      transposeTimes: byModel(stack),
      squaresTransposeTimes: byModel(squared),
    },
    height,
    width,
    copies: () => 1,
    restore: (m, columns) =>
      columns.map((column) => {
        const coef = Array.from(column.subarray(0, width));
        return { coef, intercept: coef.reduce((total, w, j) => total - w * middles[m][j], column[width]) };
      }),
    dispose: () => tf.dispose([stack, transposed, squared]),
  };
}
