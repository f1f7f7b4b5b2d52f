import { sigmoid } from "./sigmoid";
import { addScaled, dot, multiply } from "./vectors";

/** The first and second derivatives of the total loss along a line. */
export interface Bend {
  slope: number;
  curvature: number;
}

/** The cross-entropy loss of each row, as a function of the row's scores, which start at zero. */
export interface Loss {
  /** The first derivative: the predicted probability, less 1 for the true class. */
  readonly residuals: Float64Array;
  /** The second derivative p(1 − p), averaged over the classes. */
  readonly curvatures: Float64Array;
  /** Adds `length` · `change` to the scores and updates the rest. Gives the derivatives along `change` there. */
  move(length: number, change: Float64Array): Bend;
  /** How the residuals change, to first order, when the scores change. */
  respond(change: Float64Array, result: Float64Array): void;
}

/** Two classes: one score a row, and p = 1 / (1 + e^−score) is the probability of the second class. */
export class BinaryLoss implements Loss {
  private readonly scores: Float64Array;
  readonly residuals: Float64Array;
  readonly curvatures: Float64Array;

  constructor(private readonly codes: Int32Array) {
    this.scores = new Float64Array(codes.length);
    this.residuals = new Float64Array(codes.length);
    for (let i = 0; i < codes.length; i++) this.residuals[i] = 0.5 - codes[i];
    this.curvatures = new Float64Array(codes.length).fill(0.25);
  }

  move(length: number, change: Float64Array): Bend {
    const { codes, scores, residuals, curvatures } = this;
    let slope = 0;
    let curvature = 0;
    for (let i = 0; i < codes.length; i++) {
      const rate = change[i];
      const code = codes[i];
      const p = sigmoid((scores[i] += length * rate));
      slope += (residuals[i] = p - code) * rate;
      curvature += (curvatures[i] = p * (1 - p)) * rate * rate;
    }
    return { slope, curvature };
  }

  respond(change: Float64Array, result: Float64Array): void {
    multiply(result, this.curvatures, change);
  }
}

/** More classes: one score for each, and the probabilities are proportional to e^score (the softmax). */
export class SoftmaxLoss implements Loss {
  private readonly scores: Float64Array;
  readonly residuals: Float64Array;
  readonly curvatures: Float64Array;
  private readonly probabilities: Float64Array;
  private readonly response: Float64Array;

  constructor(
    private readonly codes: Int32Array,
    private readonly classes: number,
  ) {
    const perScore = (): Float64Array => new Float64Array(classes * codes.length);
    this.scores = perScore();
    this.residuals = perScore();
    this.probabilities = perScore();
    this.response = perScore();
    this.curvatures = new Float64Array(codes.length);
    this.update();
  }

  move(length: number, change: Float64Array): Bend {
    addScaled(this.scores, this.scores, length, change);
    this.update();
    this.respond(change, this.response);
    return { slope: dot(this.residuals, change), curvature: dot(this.response, change) };
  }

  private update(): void {
    const { codes, classes, scores, residuals, curvatures, probabilities: p } = this;
    const n = codes.length;
    for (let i = 0; i < n; i++) {
      let top = -Infinity;
      let total = 0;
      let curvature = 0;
      for (let t = i; t < p.length; t += n) top = Math.max(top, scores[t]);
      for (let t = i; t < p.length; t += n) total += p[t] = Math.exp(scores[t] - top);
      for (let t = i; t < p.length; t += n) {
        residuals[t] = p[t] /= total;
        curvature += p[t] * (1 - p[t]);
      }
      residuals[codes[i] * n + i] -= 1;
      curvatures[i] = curvature / classes;
    }
  }

  respond(change: Float64Array, result: Float64Array): void {
    const p = this.probabilities;
    const n = this.codes.length;
    for (let i = 0; i < n; i++) {
      let average = 0;
      for (let t = i; t < p.length; t += n) average += p[t] * change[t];
      for (let t = i; t < p.length; t += n) result[t] = p[t] * (change[t] - average);
    }
  }
}
