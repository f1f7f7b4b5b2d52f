/**
 * The .632 and .632+ rules, from Efron and Tibshirani, "Improvements on Cross-Validation: The .632+
 * Bootstrap Method", JASA 92 (1997).
 */

/** The three errors that the rules combine. */
export interface Errors {
  /** The training error, which is too low. */
  apparent: number;
  /** The out-of-bag error, which is too high: each model saw only about 63.2% of the rows. */
  outOfBag: number;
  /** The error to expect if rows and labels were unrelated. */
  noInformation: number;
}

/** A fixed compromise between the error that is too low and the one that is too high. */
export function point632({ apparent, outOfBag }: Errors): number {
  return 0.368 * apparent + 0.632 * outOfBag;
}

/** How far the out-of-bag error has gone from the training error to no information, clipped to [0, 1]. */
export function relativeOverfitting({ apparent, outOfBag, noInformation }: Errors): number {
  if (outOfBag <= apparent || noInformation <= apparent) return 0;
  return Math.min(1, (outOfBag - apparent) / (noInformation - apparent));
}

/** The .632 estimate, moved towards the out-of-bag error as far as the learner overfits. */
export function point632Plus(errors: Errors): number {
  const rate = relativeOverfitting(errors);
  const gap = Math.min(errors.outOfBag, errors.noInformation) - errors.apparent;
  return point632(errors) + (gap * 0.368 * 0.632 * rate) / (1 - 0.368 * rate);
}
