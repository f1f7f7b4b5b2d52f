import { checkpoint } from "../core/cancellation";
import { checkDataset, checkNumericRows } from "../core/dataset";
import { checkOptions, checkPositive } from "../core/options";
import { mean, sum } from "../core/statistics";
import type { Learner, Model, NumericRow } from "../core/types";
import { warn } from "../core/errors";
import { checkQuantities } from "./check-quantities";
import { dot } from "./dot";

const WHERE = "ridge";
const TOLERANCE = 1e-9;
const MAX_STEPS = 5000;

export interface RidgeOptions {
  /** How strongly large coefficients are penalised. Default 1. */
  alpha?: number;
}

export interface RidgeModel extends Model<NumericRow, number> {
  readonly coef: number[];
  readonly intercept: number;
}

/** The sum of the rows, each times its factor: Xᵀf. With `power` 2, of their squares. */
function weightedSum(X: NumericRow[], factors: number[], width: number, power: 1 | 2 = 1): Float64Array {
  const total = new Float64Array(width);
  X.forEach((row, i) => {
    const dense = Array.isArray(row);
    for (let k = 0; k < (dense ? row : row.indices).length; k++) {
      const value = dense ? row[k] : (row.values?.[k] ?? 1);
      total[dense ? k : row.indices[k]] += factors[i] * (power === 2 ? value * value : value);
    }
  });
  return total;
}

function centred(values: number[]): number[] {
  const middle = sum(values) / values.length;
  return values.map((value) => value - middle);
}

/**
 * Solves (XᵀX + αI)w = Xᵀy for centred X and y by conjugate gradients. Centring the products, not X, keeps
 * sparse rows sparse; dividing by the diagonal makes the columns' units matter little. A matrix decomposition
 * would need every zero written out: 8 GB for 20,000 texts with 50,000 words.
 */
async function solve(X: NumericRow[], y: number[], width: number, alpha: number): Promise<Float64Array> {
  const ones = y.map(() => 1);
  const totals = weightedSum(X, ones, width);
  const diagonal = weightedSum(X, ones, width, 2).map(
    (s, j) => Math.max(0, s - totals[j] ** 2 / y.length) + alpha,
  );
  const weights = new Float64Array(width);
  const residual = weightedSum(X, centred(y), width);
  let direction = residual.map((r, j) => r / diagonal[j]);
  let size = dot(residual, direction);
  const goal = size * TOLERANCE ** 2;
  for (let steps = 0; size > goal; steps++) {
    if (steps === MAX_STEPS) {
      warn(WHERE, "it did not converge. Scale the features, or raise alpha.");
      break;
    }
    await checkpoint();
    const image = weightedSum(X, centred(X.map((row) => dot(row, direction))), width);
    for (let j = 0; j < width; j++) image[j] += alpha * direction[j];
    const length = size / dot(direction, image);
    for (let j = 0; j < width; j++) {
      weights[j] += length * direction[j];
      residual[j] -= length * image[j];
    }
    const scaled = residual.map((r, j) => r / diagonal[j]);
    const previous = size;
    size = dot(residual, scaled);
    direction = scaled.map((s, j) => s + (size / previous) * direction[j]);
  }
  return weights;
}

/**
 * Ridge regression: least squares plus `alpha` times the sum of the squared coefficients. The penalty keeps
 * the fit stable with more columns than rows, so it suits words and one-hot categories, dense or sparse.
 *
 * @example
 * const model = await ridge({ alpha: 2 }).fit({ X: [[0], [1], [2]], y: [1, 3, 5] });
 * model.coef; // [1], where least squares gives 2
 */
export function ridge(options: RidgeOptions = {}): Learner<NumericRow, number, RidgeModel> {
  checkOptions(WHERE, options, ["alpha"]);
  const { alpha = 1 } = options;
  checkPositive(WHERE, "alpha", alpha);
  return {
    task: "regression",
    async fit(data) {
      checkDataset(WHERE, data);
      const { X, y } = data;
      const width = checkNumericRows(WHERE, X);
      checkQuantities(WHERE, y, "logisticRegression");
      const weights = await solve(X, y, width, alpha);
      const intercept = mean(X.map((row, i) => y[i] - dot(row, weights)));
      return {
        coef: Array.from(weights),
        intercept,
        async predict(rows) {
          checkNumericRows(WHERE, rows, width);
          return rows.map((row) => intercept + dot(row, weights));
        },
      };
    },
  };
}
