/** The small dense fits that the search for formulas makes by the hundred. A term has a value for each row. */

import { Matrix, solve } from "ml-matrix";
import { dot } from "../../../models/dot";

export type Term = Float64Array;

/** The values less their mean, over their standard deviation. What is not a finite number becomes 0. */
export function standardise(values: readonly number[]): Term {
  const known = values.filter(Number.isFinite);
  const centre = known.reduce((total, value) => total + value, 0) / known.length;
  const spread = Math.sqrt(known.reduce((total, value) => total + (value - centre) ** 2, 0) / known.length);
  return Float64Array.from(values, (value) => (Number.isFinite(value) ? (value - centre) / spread || 0 : 0));
}

/** Each row's Σ coefficient × term. */
export function combineTerms(terms: Term[], coefficients: number[]): Term {
  const total = new Float64Array(terms[0].length);
  terms.forEach((term, j) => term.forEach((value, i) => (total[i] += coefficients[j] * value)));
  return total;
}

/** The coefficients that minimise Σ weight × (target − fit)² + penalty × Σ coefficient². */
export function leastSquares(terms: Term[], target: Term, weights: Term, penalty = 1e-9): number[] {
  const weighted = terms.map((term) => term.map((value, i) => value * weights[i]));
  const products = weighted.map((term, j) =>
    terms.map((other, k) => dot(term, other) + (j === k ? penalty : 0)),
  );
  return solve(products, Matrix.columnVector(weighted.map((term) => dot(term, target)))).getColumn(0);
}

/**
 * Forward selection on the rows whose weight is 1: takes the term that explains most of what is left of the
 * target, removes its part from the target and from the other terms, and goes on. The first is always taken.
 */
export function selectTerms(terms: Term[], target: Term, weights: Term, most: number): number[] {
  const [left, ...rest] = [target, ...terms].map((term) => term.map((value, i) => value * weights[i]));
  const chosen: number[] = [];
  for (let next = 0; next >= 0 && chosen.push(next) <= most;) {
    const taken = rest[next].slice();
    for (const term of [left, ...rest]) {
      const part = dot(term, taken) / dot(taken, taken);
      for (let i = 0; i < term.length; i++) term[i] -= part * taken[i];
    }
    const gains = rest.map((term) => (dot(term, term) < 1e-9 ? 0 : dot(term, left) ** 2 / dot(term, term)));
    const best = gains.reduce((a, b) => Math.max(a, b));
    next = best > 0 ? gains.indexOf(best) : -1;
  }
  return chosen;
}
