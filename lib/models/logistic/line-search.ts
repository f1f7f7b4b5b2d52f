import type { StepFinder } from "./conjugate-gradient";
import type { Bend, Loss } from "./loss";
import { addScaled, dot, largest, weightedDot } from "./vectors";

/** A step that ends with more than this share of its starting slope left is extended. */
const STEEP = 0.1;

/** Scores that move no further than this keep the objective close to its quadratic approximation. */
const SAFE_MOVE = 0.75;

/**
 * Moves the weights and the loss along the step that has been found. The loss flattens as the scores grow, so
 * early steps fall short: those go further, by Newton's method along the line.
 */
export function searchLine(
  weights: Float64Array,
  gradient: Float64Array,
  { step, scoreStep }: StepFinder,
  loss: Loss,
  penalty: Float64Array,
): void {
  /**
   * Goes `length` steps, halved until that surely lowers the objective: either the objective still slopes
   * downward at the end, or the move is a safe one. Gives the derivatives there, unless it had to halve.
   */
  function advance(length: number): Bend | undefined {
    for (let move = length; ; move = -(length /= 2)) {
      addScaled(weights, weights, move, step);
      const bend = loss.move(move, scoreStep);
      bend.slope += weightedDot(penalty, weights, step);
      if (!(bend.slope > 0) || length * largest(scoreStep) <= SAFE_MOVE) return move > 0 ? bend : undefined;
    }
  }

  const end = advance(1);
  if (!(end && end.slope < 0 && end.slope < STEEP * dot(gradient, step))) return;
  const curvature = end.curvature + weightedDot(penalty, step, step);
  if (curvature > 0) advance(Math.min(1, -end.slope / curvature));
}
