import type { Tf } from "../../core/tf";
import { evaluate } from "./evaluate";
import {
  absoluteSum,
  gridShift,
  largestShare,
  readScores,
  readWeights,
  writeScores,
  writeWeights,
} from "./operands";
import type { Multiplier, Problem, Product } from "./problem";
import { sparseTensor } from "./sparse-tensor";

/**
 * Products for problems that train on different rows of one sparse matrix. Each problem's vector is a column
 * of the dense operand, with zeros at the rows that it holds out.
 *
 * With presence features a product is only sums. Each vector is first rounded to a grid on which those sums
 * are exact in float32, in any order. So every backend gives the same bits, in a batch or alone.
 */
export function sparseMultiplier(tf: Tf, problems: Problem[]): Multiplier {
  const { matrix, copies } = problems[0];
  const onGrid = !matrix.values;
  const longestRows = onGrid ? longestTrainingRows(problems) : [];
  const tensor = sparseTensor(tf, matrix);
  let buffer = new Float32Array(0);

  return {
    dispose: () => tf.dispose(tensor.parts),
    multiply(transposed, requests) {
      // One slot for each output of each request.
      const slots: ({ position: number } & Omit<Product, "transposed">)[] = [];
      for (const [position, { vector, result, magnitude }] of requests) {
        const n = problems[position].rows.length;
        const [from, to] = transposed ? [n, matrix.columns] : [matrix.columns, n];
        if (vector.length === from) slots.push({ position, vector, result, magnitude });
        else {
          for (let k = 0; k * from < vector.length; k++) {
            const part = (whole: Float64Array, size: number) => whole.subarray(k * size, (k + 1) * size);
            slots.push({ position, vector: part(vector, from), result: part(result, to) });
          }
        }
      }

      const width = slots.length;
      const height = transposed ? matrix.rows : matrix.columns;
      if (buffer.length < height * width) buffer = new Float32Array(height * width);
      const operand = buffer.subarray(0, height * width);
      if (transposed) operand.fill(0);
      slots.forEach(({ position, vector, magnitude }, slot) => {
        if (transposed) {
          const shift = onGrid ? gridShift(magnitude ?? absoluteSum(vector)) : 0;
          writeScores(vector, shift, problems[position].rows, operand, width, slot);
        } else {
          const shift = onGrid ? gridShift(longestRows[position] * largestShare(vector, copies)) : 0;
          writeWeights(vector, shift, copies, operand, width, slot);
        }
      });

      const product = evaluate(tf, () => tensor.matMul(tf.tensor2d(operand, [height, width]), transposed));
      slots.forEach(({ position, result }, slot) => {
        if (transposed) readWeights(product, width, slot, result);
        else readScores(product, width, slot, problems[position].rows, result);
      });
    },
  };
}

/** For each problem, the most features that one of its training rows has. */
function longestTrainingRows(problems: Problem[]): number[] {
  const { rows, starts, indices } = problems[0].matrix;
  const { copies } = problems[0];
  const lengths = new Int32Array(rows);
  for (let i = 0; i < rows; i++)
    for (let t = starts[i]; t < starts[i + 1]; t++) lengths[i] += copies[indices[t]];
  return problems.map((problem) => {
    let longest = 0;
    for (let i = 0; i < problem.rows.length; i++) longest = Math.max(longest, lengths[problem.rows[i]]);
    return longest;
  });
}
