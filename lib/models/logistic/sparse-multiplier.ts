import type { Tf } from "../../core/tf";
import { gridShift, readScores, roundWeights, writeScores } from "./operands";
import type { Multiplier, Problem } from "./problem";
import { sparseTensor } from "./sparse-tensor";
import { largest, multiply } from "./vectors";

/**
 * Products for problems that train on different rows of one sparse matrix. Each problem's vector is a row
 * of the dense operand, with zeros for the rows that it holds out.
 *
 * With presence features X · v is only sums, and v is first rounded to a grid on which they are exact in
 * float32. Which columns are merged depends on the held-out rows too, and this keeps it from mattering.
 */
export function sparseMultiplier(tf: Tf, problems: Problem[]): Multiplier {
  const { matrix, copies } = problems[0];
  const longestRows = matrix.values ? undefined : longestTrainingRows(problems);
  const shares = copies.map((count) => 1 / count);
  const perFeature = new Float64Array(matrix.columns);

  // Each of a request's vectors takes a slot of its kind's operand. A request has at most one for each output.
  const slots = problems.reduce((total, { outputs }) => total + outputs, 0);
  const operandOf = (length: number) => ({ numbers: new Float32Array(slots * length), length, used: 0 });
  const operands = {
    plain: operandOf(matrix.columns),
    transposed: operandOf(matrix.rows),
    curved: operandOf(matrix.columns),
  };
  const firstSlot = new Int32Array(problems.length);
  /** The curvatures of each problem's rows, and those of the waiting curved products. */
  const curvaturesOf: Float32Array[] = [];
  const waitingCurvatures: Float32Array[] = [];
  let product: Float32Array;
  const tensor = sparseTensor(tf, matrix, slots);

  return {
    put(position, { kind, vector, curvatures }) {
      const { rows } = problems[position];
      const count = vector.length / (kind === "transposed" ? rows.length : matrix.columns);
      if (curvatures) writeScores(curvatures, rows, (curvaturesOf[position] = new Float32Array(matrix.rows)));
      if (kind === "curved") waitingCurvatures.push(curvaturesOf[position]);
      const operand = operands[kind];
      firstSlot[position] = operand.used;
      for (let k = 0; k < count; k++) {
        const from = count === 1 ? vector : partOf(vector, vector.length / count, k);
        const to = partOf(operand.numbers, operand.length, operand.used++);
        if (kind === "transposed") writeScores(from, rows, to);
        else {
          if (longestRows) {
            multiply(perFeature, from, shares);
            roundWeights(from, perFeature, gridShift(longestRows[position] * largest(perFeature)), copies);
          }
          to.set(from);
        }
      }
    },
    multiply(kind) {
      const operand = operands[kind];
      const vectors = operand.numbers.subarray(0, operand.used * operand.length);
      operand.used = 0;
      product =
        kind === "curved"
          ? tensor.curvedTimes(vectors, waitingCurvatures.splice(0))
          : tensor.times(vectors, kind === "transposed");
    },
    take(position, { kind, result }) {
      const { rows } = problems[position];
      const count = result.length / (kind === "plain" ? rows.length : matrix.columns);
      for (let k = 0; k < count; k++) {
        const from = partOf(
          product,
          kind === "plain" ? matrix.rows : matrix.columns,
          firstSlot[position] + k,
        );
        const to = count === 1 ? result : partOf(result, result.length / count, k);
        if (kind === "plain") readScores(from, rows, to);
        else to.set(from);
      }
    },
    dispose: tensor.dispose,
  };
}

/** The `k`-th run of `length` numbers. */
function partOf<Floats extends Float32Array | Float64Array>(
  whole: Floats,
  length: number,
  k: number,
): Floats {
  return whole.subarray(k * length, (k + 1) * length) as Floats;
}

/** For each problem, the most features that one of its training rows has. */
function longestTrainingRows(problems: Problem[]): number[] {
  const { rows, starts, indices } = problems[0].matrix;
  const { copies } = problems[0];
  const lengths = new Int32Array(rows);
  for (let i = 0; i < rows; i++)
    for (let t = starts[i]; t < starts[i + 1]; t++) lengths[i] += copies[indices[t]];
  const most = lengths.reduce((a, b) => Math.max(a, b));
  return problems.map(({ rows: train }) => {
    let longest = 0;
    for (let i = 0; i < train.length && longest < most; i++) longest = Math.max(longest, lengths[train[i]]);
    return longest;
  });
}
