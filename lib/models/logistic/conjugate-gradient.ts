import type { Loss } from "./loss";
import type { Problem, Solving } from "./problem";
import { times, transposeTimes } from "./products";
import { addProduct, addScaled, largest } from "./vectors";

const MAX_STEPS = 250;

/**
 * With presence features the preconditioner counts only this share of the loss's curvature, which leaves rare
 * words with like scales and saves iterations.
 */
const PRESENCE_SHARE = 0.05;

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
  private response?: Float64Array;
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
    this.step = perWeight();
    this.remainder = perWeight();
    this.direction = perWeight();
    this.work = perWeight();
    this.scoreStep = new Float64Array(outputs * rows.length);
    this.means = new Float64Array(matrix.columns);
    this.scales = new Float64Array(matrix.columns);
  }

  /**
   * Sets `step` and `scoreStep`. It stops when the equation's error has shrunk by the factor `roughness`, or
   * when it expects no entry of the next gradient to exceed `enough`.
   */
  *find(gradient: Float64Array, roughness: number, enough: number): Solving<void> {
    const { step, remainder, direction, work, loss, problem } = this;
    // The curvature of presence features changes most in the first step, and slowly after it.
    const taken = this.stepsFound++;
    if (taken === 0 || taken % 5 === 1 || problem.matrix.values) yield* this.measureColumns();
    step.fill(0);
    addScaled(remainder, step, -1, gradient);
    let error = this.precondition(remainder, direction);
    const goal = roughness ** 2 * error;

    for (let i = 0; i < MAX_STEPS && error > goal; i++) {
      if (problem.outputs === 1 && !problem.matrix.values) {
        yield {
          kind: "curved",
          vector: direction,
          result: work,
          curvatures: i === 0 ? loss.curvatures : undefined,
        };
      } else {
        yield { kind: "plain", vector: direction, result: this.scoreStep };
        loss.respond(this.scoreStep, (this.response ??= this.scoreStep.slice()));
        yield { kind: "transposed", vector: this.response, result: work };
      }
      const curvature = addProduct(work, problem.penalty, direction); // work = H · direction
      if (!(curvature > 0)) break;
      const distance = error / curvature;
      addScaled(step, step, distance, direction);
      addScaled(remainder, remainder, -distance, work);
      if (largest(remainder) < enough) break;

      const previous = error;
      error = this.precondition(remainder, work);
      if (error > goal) addScaled(direction, work, error / previous, direction);
    }
    // With real values, float32 could blur the scores enough to mislead the line search.
    if (problem.matrix.values) this.scoreStep.set(times(problem.matrix, problem.rows, step));
    else yield { kind: "plain", vector: step, result: this.scoreStep };
  }

  /** Each column's mean and variance over the training rows, weighted by their curvature. */
  private *measureColumns(): Solving<void> {
    const { means: sums, loss, problem } = this;
    if (!problem.matrix.values) {
      yield { kind: "transposed", vector: loss.curvatures, result: sums };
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
        const entry = vector[start + j];
        const mean = means[j];
        const value = (entry - mean * level) * scales[j];
        result[start + j] = value;
        intercept -= mean * value;
        product += entry * value;
      }
      result[start + last] = intercept;
      product += level * intercept;
    }
    return product;
  }
}
