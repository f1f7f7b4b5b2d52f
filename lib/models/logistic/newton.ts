import { StepFinder } from "./conjugate-gradient";
import { searchLine } from "./line-search";
import { BinaryLoss, SoftmaxLoss } from "./loss";
import type { Problem, Solving } from "./problem";
import { transposeTimes } from "./products";
import { addProduct, largest } from "./vectors";

export interface Stopping {
  tol: number;
  maxIter: number;
}

export interface Solution {
  weights: Float64Array;
  nIter: number;
  converged: boolean;
}

/** Below this `tol`, float32's rounding would hide the gradient, so the gradient is taken in float64. */
const FLOAT32_TOL = 1e-5;

/**
 * Newton's method. From zero weights, it repeats: take the gradient; stop if it is small; find the step to
 * the minimum of the objective's quadratic approximation; adjust the step's length.
 */
export function* newton(problem: Problem, { tol, maxIter }: Stopping): Solving<Solution> {
  const { matrix, rows, codes, outputs, penalty } = problem;
  const loss = outputs === 1 ? new BinaryLoss(codes) : new SoftmaxLoss(codes, outputs);
  const finder = new StepFinder(problem, loss);
  const weights = new Float64Array(outputs * matrix.columns);
  let gradient: Float64Array = new Float64Array(weights.length);
  const presence = !matrix.values;

  for (let nIter = 0; ; nIter++) {
    if (presence && tol >= FLOAT32_TOL) {
      yield { kind: "transposed", vector: loss.residuals, result: gradient };
    } else {
      gradient = transposeTimes(matrix, rows, loss.residuals);
    }
    addProduct(gradient, penalty, weights);

    // scikit-learn's test: no entry of the mean loss's gradient exceeds tol.
    const size = largest(gradient) / rows.length;
    if (!(size > tol) || nIter === maxIter) return { weights, nIter, converged: size <= tol };

    // Rough steps are cheapest overall. Real-valued features take finer ones: their products round
    // differently on each backend, and a finer step depends less on that.
    const roughness = presence ? Math.max(0.01, Math.min(0.3, Math.sqrt(30 * size))) : 0.01;
    yield* finder.find(gradient, roughness, presence ? 0.8 * tol * rows.length : 0);
    searchLine(weights, gradient, finder, loss, penalty);
  }
}
