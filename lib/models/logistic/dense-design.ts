import { InputError } from "../../core/errors";
import type { Tf } from "../../core/tf";
import { evaluate } from "./evaluate";
import { WHERE } from "./model";
import type { Design, Multiplier, Problem } from "./problem";

/**
 * Dense features as the solver takes them, with a column of ones added. They are centred and scaled, or
 * float32 would lose a column such as a year or a population. The penalty is scaled to match, so the answer
 * is that of the unscaled problem.
 */
export function denseDesign(X: number[][], C: number): Design {
  const n = X.length;
  const d = X[0].length;
  const means = new Float64Array(d);
  const squares = new Float64Array(d);
  for (const row of X) for (let j = 0; j < d; j++) means[j] += row[j] / n;
  for (const row of X) for (let j = 0; j < d; j++) squares[j] += (row[j] - means[j]) ** 2;
  // Counting the penalty in keeps a constant column's scale above zero.
  const scales = squares.map((square) => Math.sqrt((square + 1 / C) / n));
  const unusable = scales.findIndex((scale) => !Number.isFinite(scale));
  if (unusable >= 0) {
    const advice = "Use a C nearer 1, or features of a more usual size.";
    throw new InputError(WHERE, `column ${unusable} overflows with C = ${C}. ${advice}`);
  }

  const columns = d + 1;
  const starts = new Int32Array(n + 1);
  const indices = new Int32Array(n * columns);
  const values = new Float64Array(n * columns);
  for (let i = 0, t = 0; i < n; i++) {
    for (let j = 0; j <= d; j++, t++) {
      indices[t] = j;
      values[t] = j < d ? (X[i][j] - means[j]) / scales[j] : 1;
    }
    starts[i + 1] = t;
  }

  return {
    matrix: { rows: n, columns, starts, indices, values },
    copies: new Float64Array(columns).fill(1),
    penalty: new Float64Array(columns).map((_, j) => (j < d ? 1 / (C * scales[j] ** 2) : 0)),
    restore(weights) {
      const coef = Array.from(scales, (scale, j) => weights[j] / scale);
      return { coef, intercept: coef.reduce((total, weight, j) => total - weight * means[j], weights[d]) };
    },
  };
}

/** Products for problems that each have a dense matrix of their own: the matrices are stacked, zero-padded. */
export function denseMultiplier(tf: Tf, problems: Problem[]): Multiplier {
  const most = (size: (problem: Problem) => number): number => Math.max(...problems.map(size));
  const n = most(({ matrix }) => matrix.rows);
  const d = most(({ matrix }) => matrix.columns);
  const outputs = most((problem) => problem.outputs);
  const m = problems.length;

  const stack = new Float32Array(m * n * d);
  const flippedStack = new Float32Array(m * d * n);
  problems.forEach(({ matrix: { rows, columns, values } }, position) => {
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++) {
        stack[(position * n + i) * d + j] = flippedStack[(position * d + j) * n + i] =
          values![i * columns + j];
      }
    }
  });
  const X = tf.tensor3d(stack, [m, n, d]);
  const flipped = tf.tensor3d(flippedStack, [m, d, n]);
  const forScores = new Float32Array(m * outputs * n);
  const forWeights = new Float32Array(m * outputs * d);
  let product: Float32Array;

  return {
    put(position, { kind, vector }) {
      const [operand, length] = kind === "transposed" ? [forScores, n] : [forWeights, d];
      const size = vector.length / problems[position].outputs;
      for (let k = 0, t = 0; t < vector.length; k++) {
        for (let i = 0, start = (position * outputs + k) * length; i < size; i++)
          operand[start + i] = vector[t++];
      }
    },
    multiply(kind) {
      // The vectors are rows here: uᵀX is Xᵀu, and vᵀXᵀ is Xv.
      const [operand, length] = kind === "transposed" ? [forScores, n] : [forWeights, d];
      product = evaluate(tf, () =>
        tf.matMul(tf.tensor3d(operand, [m, outputs, length]), kind === "transposed" ? X : flipped),
      );
    },
    take(position, { kind, result }) {
      const length = kind === "transposed" ? d : n;
      const size = result.length / problems[position].outputs;
      for (let k = 0, t = 0; t < result.length; k++) {
        for (let i = 0, start = (position * outputs + k) * length; i < size; i++)
          result[t++] = product[start + i];
      }
    },
    dispose: () => tf.dispose([X, flipped]),
  };
}
