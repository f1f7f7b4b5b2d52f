/** The cross-entropy loss of each row, as a function of the row's scores: its first and second derivatives. */
export interface Loss {
  /** The first derivative: the predicted probability, less 1 for the true class. */
  readonly residuals: Float64Array;
  /** The second derivative p(1 − p), averaged over the classes. */
  readonly curvatures: Float64Array;
  /** Updates both for these scores. */
  moveTo(scores: Float64Array): void;
  /** How the residuals change, to first order, when the scores change. May give Σ |result|. */
  respond(change: Float64Array, result: Float64Array): number | undefined;
}

/** Two classes: one score a row, and p = 1 / (1 + e^−score) is the probability of the second class. */
export class BinaryLoss implements Loss {
  readonly residuals: Float64Array;
  readonly curvatures: Float64Array;

  constructor(private readonly codes: Int32Array) {
    this.residuals = new Float64Array(codes.length);
    this.curvatures = new Float64Array(codes.length);
  }

  moveTo(scores: Float64Array): void {
    const { codes, residuals, curvatures } = this;
    for (let i = 0; i < codes.length; i++) {
      const p = 1 / (1 + Math.exp(-scores[i]));
      residuals[i] = p - codes[i];
      curvatures[i] = p * (1 - p);
    }
  }

  respond(change: Float64Array, result: Float64Array): number {
    const { curvatures } = this;
    let magnitude = 0;
    for (let i = 0; i < curvatures.length; i++)
      magnitude += Math.abs((result[i] = curvatures[i] * change[i]));
    return magnitude;
  }
}

/** More classes: one score for each, and the probabilities are proportional to e^score (the softmax). */
export class SoftmaxLoss implements Loss {
  readonly residuals: Float64Array;
  readonly curvatures: Float64Array;
  private readonly probabilities: Float64Array;

  constructor(
    private readonly codes: Int32Array,
    private readonly classes: number,
  ) {
    this.residuals = new Float64Array(classes * codes.length);
    this.curvatures = new Float64Array(codes.length);
    this.probabilities = new Float64Array(classes * codes.length);
  }

  moveTo(scores: Float64Array): void {
    const { codes, classes, residuals, curvatures, probabilities: p } = this;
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

  respond(change: Float64Array, result: Float64Array): undefined {
    const p = this.probabilities;
    const n = this.codes.length;
    for (let i = 0; i < n; i++) {
      let average = 0;
      for (let t = i; t < p.length; t += n) average += p[t] * change[t];
      for (let t = i; t < p.length; t += n) result[t] = p[t] * (change[t] - average);
    }
  }
}
