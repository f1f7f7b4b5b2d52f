import { StepFinder } from "./conjugate-gradient";
import { BinaryLoss, type Loss, SoftmaxLoss } from "./loss";
import type { Problem, Solving } from "./problem";
import { addPenalty, addScaled, dot, largest, penaltyDot, times, transposeTimes } from "./vectors";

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
 * the minimum of the objective's quadratic approximation; shorten the step if it overshoots.
 */
export function* newton(problem: Problem, { tol, maxIter }: Stopping): Solving<Solution> {
  const { matrix, rows, codes, outputs, penalty } = problem;
  const loss = outputs === 1 ? new BinaryLoss(codes) : new SoftmaxLoss(codes, outputs);
  const finder = new StepFinder(problem, loss);
  const weights = new Float64Array(outputs * matrix.columns);
  let gradient: Float64Array = new Float64Array(weights.length);
  let scores: Float64Array = new Float64Array(outputs * rows.length);
  const presence = !matrix.values;
  loss.moveTo(scores);

  for (let nIter = 0; ; nIter++) {
    if (presence && tol >= FLOAT32_TOL) {
      yield { transposed: true, vector: loss.residuals, result: gradient };
    } else {
      loss.moveTo((scores = times(matrix, rows, weights)));
      gradient = transposeTimes(matrix, rows, loss.residuals);
    }
    addPenalty(gradient, penalty, weights);

    // scikit-learn's test: no entry of the mean loss's gradient exceeds tol.
    const size = largest(gradient) / rows.length;
    if (!(size > tol) || nIter === maxIter) return { weights, nIter, converged: size <= tol };

    // Rough steps are cheapest overall. Real-valued features take finer ones: their products round
    // differently on each backend, and a finer step depends less on that.
    const roughness = presence ? Math.max(0.01, Math.min(0.3, Math.sqrt(1000 * size))) : 0.01;
    yield* finder.find(gradient, roughness, presence ? 0.8 * tol * rows.length : 0);
    advance(weights, scores, finder, loss, penalty);
  }
}

/**
 * Takes the step, halved until it surely lowers the objective: either the objective still slopes downward at
 * its end, or no score moves far enough for the quadratic approximation to fail.
 */
function advance(
  weights: Float64Array,
  scores: Float64Array,
  { step, scoreStep }: StepFinder,
  loss: Loss,
  penalty: Float64Array,
): void {
  const reach = largest(scoreStep);
  let length = 1;
  for (let move = 1; ; move = -(length /= 2)) {
    addScaled(weights, move, step);
    addScaled(scores, move, scoreStep);
    loss.moveTo(scores);
    const slope = dot(loss.residuals, scoreStep) + penaltyDot(penalty, weights, step);
    if (!(slope > 0) || length * reach <= 0.75) return;
  }
}
