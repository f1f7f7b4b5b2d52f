import { checkDataset, checkDenseRows } from "../core/dataset";
import { checkChoice, checkOptions } from "../core/options";
import { mean, range } from "../core/statistics";
import type { Learner, Model } from "../core/types";
import { checkQuantities } from "./check-quantities";
import { dot } from "./dot";
import { leastSquares } from "./least-squares";

const WHERE = "linearRegression";

export interface LinearRegressionOptions {
  /** False makes the fit pass through the origin. Default true. */
  fitIntercept?: boolean;
}

/** A fitted linear model: a prediction is `intercept` plus each feature times its coefficient. */
export interface LinearModel extends Model<number[], number> {
  readonly coef: number[];
  readonly intercept: number;
}

/** Subtracts the mean in place and gives it. A constant becomes exactly 0, with no rounding left over. */
function centre(values: number[]): number {
  const middle = values.every((value) => value === values[0]) ? values[0] : mean(values);
  for (let i = 0; i < values.length; i++) values[i] -= middle;
  return middle;
}

/**
 * Ordinary least squares: the linear function with the smallest squared error on the training rows. Where
 * several fit equally well (repeated columns, or more columns than rows), it takes the one with the
 * smallest coefficients. It costs about rows × columns² operations, in float64.
 *
 * @example
 * const model = await linearRegression().fit({ X: [[0], [1], [2]], y: [1, 3, 5] });
 * await model.predict([[10]]); // about [21]
 */
export function linearRegression(
  options: LinearRegressionOptions = {},
): Learner<number[], number, LinearModel> {
  checkOptions(WHERE, options, ["fitIntercept"]);
  const { fitIntercept = true } = options;
  checkChoice(WHERE, "fitIntercept", fitIntercept, [true, false]);
  return {
    task: "regression",
    async fit(data) {
      checkDataset(WHERE, data);
      const { X, y } = data;
      const width = checkDenseRows(WHERE, X);
      checkQuantities(WHERE, y, "logisticRegression");

      const columns = range(width).map((j) => X.map((row) => row[j]));
      const target = [...y];
      const columnMeans = columns.map((column) => (fitIntercept ? centre(column) : 0));
      const targetMean = fitIntercept ? centre(target) : 0;
      const coef = await leastSquares(columns, target, columnMeans);
      const intercept = targetMean - dot(coef, columnMeans);
      return {
        coef,
        intercept,
        async predict(rows) {
          checkDenseRows(WHERE, rows, width);
          return rows.map((row) => intercept + dot(coef, row));
        },
      };
    },
  };
}
