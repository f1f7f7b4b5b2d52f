import type { Loss } from "./loss";
import type { Problem, Solving } from "./problem";
import { addPenalty, addScaled, scaleAndAdd, transposeTimes } from "./vectors";

const MAX_STEPS = 250;

/**
 * With presence features the preconditioner counts only this share of the loss's curvature, which leaves rare
 * words with like scales and saves iterations.
 */
const PRESENCE_SHARE = 0.15;

/**
 * Solves Newton's equation  H · step = −gradient  by preconditioned conjugate gradients. The Hessian
 * H = Xᵀ · curvature · X + penalty is never formed: each iteration needs only X · v and Xᵀ · u.
 */
export class StepFinder {
  /** The change in the weights, and the change in the rows' scores that it causes. */
  readonly step: Float64Array;
  readonly scoreStep: Float64Array;
  private readonly remainder: Float64Array;
  private readonly direction: Float64Array;
  private readonly work: Float64Array;
  private readonly scoreChange: Float64Array;
  private readonly response: Float64Array;
  /** Each column's mean, and the reciprocal of H's diagonal once that mean is taken out. */
  private readonly means: Float64Array;
  private readonly scales: Float64Array;
  private stepsFound = 0;

  constructor(
    private readonly problem: Problem,
    private readonly loss: Loss,
  ) {
    const { outputs, matrix, rows } = problem;
    const perWeight = (): Float64Array => new Float64Array(outputs * matrix.columns);
    const perScore = (): Float64Array => new Float64Array(outputs * rows.length);
    this.step = perWeight();
    this.remainder = perWeight();
    this.direction = perWeight();
    this.work = perWeight();
    this.scoreStep = perScore();
    this.scoreChange = perScore();
    this.response = perScore();
    this.means = new Float64Array(matrix.columns);
    this.scales = new Float64Array(matrix.columns);
  }

  /**
   * Sets `step` and `scoreStep`. It stops when the equation's error has shrunk by the factor `roughness`, or
   * when it expects no entry of the next gradient to exceed `enough`.
   */
  *find(gradient: Float64Array, roughness: number, enough: number): Solving<void> {
    const { step, scoreStep, remainder, direction, work, scoreChange, response, loss } = this;
    // The curvature of presence features changes slowly enough to be measured at every other step.
    if (this.stepsFound++ % 2 === 0 || this.problem.matrix.values) yield* this.measureColumns();
    step.fill(0);
    scoreStep.fill(0);
    remainder.fill(0);
    addScaled(remainder, -1, gradient);
    let error = this.precondition(remainder, direction);
    const goal = roughness ** 2 * error;

    for (let i = 0; i < MAX_STEPS && error > goal; i++) {
      yield { transposed: false, vector: direction, result: scoreChange };
      const magnitude = loss.respond(scoreChange, response);
      yield { transposed: true, vector: response, result: work, magnitude };
      const curvature = addPenalty(work, this.problem.penalty, direction); // work = H · direction
      if (!(curvature > 0)) return;
      const distance = error / curvature;
      addScaled(scoreStep, distance, scoreChange);
      if (this.move(distance) < enough) return;

      const previous = error;
      error = this.precondition(remainder, work);
      if (error > goal) scaleAndAdd(direction, error / previous, work);
    }
  }

  /** Goes along `direction`, with H · direction in `work`. Gives the largest entry of the new remainder. */
  private move(distance: number): number {
    const { step, remainder, direction, work } = this;
    let most = 0;
    for (let j = 0; j < step.length; j++) {
      step[j] += distance * direction[j];
      const size = Math.abs((remainder[j] -= distance * work[j]));
      if (size > most) most = size;
    }
    return most;
  }

  /** Each column's mean and variance over the training rows, weighted by their curvature. */
  private *measureColumns(): Solving<void> {
    const { means: sums, loss, problem } = this;
    if (!problem.matrix.values) {
      yield { transposed: true, vector: loss.curvatures, result: sums };
      this.setScales(sums, sums); // 0 and 1 are their own squares
    } else {
      const moment = (squared: boolean) =>
        transposeTimes(problem.matrix, problem.rows, loss.curvatures, squared);
      this.setScales(moment(false), moment(true));
    }
  }

  private setScales(sums: Float64Array, squares: Float64Array): void {
    const { means, scales } = this;
    const { penalty, copies, matrix } = this.problem;
    const share = matrix.values ? 1 : PRESENCE_SHARE;
    const intercept = means.length - 1;
    const total = sums[intercept] + 1e-12;
    for (let j = 0; j < intercept; j++) {
      const mean = sums[j] / total;
      const spread = Math.max(squares[j] - mean * sums[j], 1e-9 * squares[j]);
      scales[j] = copies[j] / (copies[j] * penalty[j] + share * spread);
      means[j] = mean;
    }
    scales[intercept] = 1 / (share * total);
  }

  /** A cheap guess at H⁻¹ · vector, as if the centred columns were uncorrelated. Gives vector · result. */
  private precondition(vector: Float64Array, result: Float64Array): number {
    const { means, scales } = this;
    const last = means.length - 1;
    let product = 0;
    for (let start = 0; start < vector.length; start += means.length) {
      const level = vector[start + last];
      let intercept = level * scales[last];
      for (let j = 0; j < last; j++) {
        const value = (vector[start + j] - means[j] * level) * scales[j];
        result[start + j] = value;
        intercept -= means[j] * value;
        product += vector[start + j] * value;
      }
      result[start + last] = intercept;
      product += level * intercept;
    }
    return product;
  }
}
