import { range, sum } from "../core/statistics";

/** One candidate's cross-validation. */
export interface Candidate<Params> {
  params: Params;
  scores: (number | undefined)[];
  mean: number | undefined;
  std: number | undefined;
  nUndefined: number;
}

/**
 * A sum in NumPy's order: halves while there are over 128 values, then eight running totals. On small data
 * candidates often tie but for rounding, and rounding as NumPy does picks the winner scikit-learn picks.
 */
function pairwiseSum(values: number[]): number {
  if (values.length < 8) return sum(values);
  if (values.length > 128) {
    const half = 8 * Math.floor(values.length / 16);
    return pairwiseSum(values.slice(0, half)) + pairwiseSum(values.slice(half));
  }
  const whole = values.length - (values.length % 8);
  const [a, b, c, d, e, f, g, h] = range(8).map((lane) =>
    sum(values.filter((_, i) => i < whole && i % 8 === lane)),
  );
  return sum([a + b + (c + d) + (e + f + (g + h)), ...values.slice(whole)]);
}

/**
 * The index of the best mean score; the earliest, if there is a tie. A candidate whose score is undefined
 * on more folds loses, since its mean leaves those folds out.
 */
export function bestCandidate(candidates: Candidate<unknown>[], greaterIsBetter: boolean): number {
  const merits = candidates.map(({ scores }) => {
    const defined = scores.filter((score) => score !== undefined);
    return ((greaterIsBetter ? 1 : -1) * pairwiseSum(defined)) / defined.length;
  });
  let best = 0;
  candidates.forEach(({ nUndefined }, i) => {
    const extraUndefined = nUndefined - candidates[best].nUndefined;
    if (extraUndefined < 0 || (extraUndefined === 0 && merits[i] > merits[best])) best = i;
  });
  return best;
}
