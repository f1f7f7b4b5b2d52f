import { mean, range } from "../../../core/statistics";
import { combineTerms, leastSquares, selectTerms, standardise, type Term } from "./least-squares";
import type { Formula, Input } from "./sample";

/** A formula leaves at most this share of the baseline's error. */
export const MAX_LEFT = 0.05;
/** A few rows may be mistyped, so the worst fifth is neither fitted nor counted. */
const KEPT = 0.8;
/** A formula fits a row that it misses by at most this many times its typical error. */
const FITS = 8;
const MIN_ROWS = 20;
const MAX_PAIRED = 20;
const MAX_TRIPLED = 8;

const OF_TWO: ((a: number, b: number) => number)[] = [
  (a, b) => a * b,
  (a, b) => a / b,
  (a, b) => b / a,
  (a, b) => a / (a + b),
];

/** A number worked out from one to three columns. */
interface Part {
  names: string[];
  values: number[];
}

/** The mean of all but the largest errors. */
function typicalError(errors: number[]): number {
  return (
    mean(
      Float64Array.from(errors)
        .sort()
        .subarray(0, Math.ceil(KEPT * errors.length)),
    ) || mean(errors)
  );
}

function partOf(inputs: Input[], compute: (...values: number[]) => number): Part {
  const values = inputs[0].values.map((_, i) => compute(...inputs.map((input) => input.values[i])));
  return { names: inputs.map(({ name }) => name), values };
}

/** Each column, each product, ratio and share of two, and among few columns each product of three. */
function productsOf(inputs: Input[]): Part[] {
  const paired = inputs.slice(0, MAX_PAIRED);
  const pairs = paired.flatMap((a, j) => paired.slice(0, j).map((b) => [a, b]));
  const triples = pairs.flatMap(([a, b]) =>
    inputs.length > MAX_TRIPLED ? [] : inputs.slice(0, inputs.indexOf(b)).map((c) => [a, b, c]),
  );
  return [
    ...inputs.map((input) => partOf([input], (a) => a)),
    ...pairs.flatMap((pair) => OF_TWO.map((compute) => partOf(pair, compute))),
    ...triples.map((triple) => partOf(triple, (a, b, c) => a * b * c)),
  ];
}

/**
 * Fits the target as a weighted sum of at most `most` parts on half of the rows. If the error on the other
 * half is within `allowed`, gives the parts that the fit cannot do without.
 */
function fitParts(
  parts: Part[],
  y: number[],
  inLogs: boolean,
  most: number,
  allowed: number,
): Formula | undefined {
  const half = y.length >> 1;
  const terms = [new Float64Array(y.length).fill(1), ...parts.map(({ values }) => standardise(values))];
  const target = Float64Array.from(y, (value) => (inLogs ? Math.log(value > 0 ? value : 1) : value));
  /** Weight 1 for the rows of the first half but the worst. */
  function without(badness: number[]): Term {
    const limit = Float64Array.from(badness.slice(0, half)).sort()[Math.floor(KEPT * half)];
    return target.map((_, i) => Number(i < half && badness[i] <= limit));
  }
  // A wild value would pull the first fit to itself, so that fit is of the rows that have none.
  const spreads = [standardise([...target]), ...terms.slice(1)];
  let weights = without(y.map((_, i) => Math.max(...spreads.map((term) => Math.abs(term[i])))));
  function missesOf(chosen: number[]): number[] {
    const used = chosen.map((j) => terms[j]);
    const fit = combineTerms(used, leastSquares(used, target, weights));
    return y.map((value, i) => Math.abs(value - (inLogs ? Math.exp(fit[i]) : fit[i])) || 0);
  }
  const errorOf = (chosen: number[]): number => typicalError(missesOf(chosen).slice(half));

  let chosen: number[] = [];
  for (let round = 0; round < 3; round++) {
    chosen = selectTerms(terms, target, weights, Math.min(most, half / 2));
    weights = without(missesOf(chosen));
  }
  const least = errorOf(chosen);
  if (!(least <= allowed)) return undefined;
  for (const j of chosen.slice(1).reverse()) {
    const fewer = chosen.filter((other) => other !== j);
    if (errorOf(fewer) <= 1.5 * least + 1e-3 * allowed) chosen = fewer;
  }
  const names = [...new Set(chosen.slice(1).flatMap((j) => parts[j - 1].names))];
  const fits = missesOf(chosen).filter((miss) => miss <= FITS * least + 1e-3 * allowed);
  return {
    names,
    error: mean(fits),
    fitted: fits.length / y.length,
    how: inLogs ? "相乘或相除" : "四则运算",
  };
}

/** Rounding the result leaves an error of about a quarter of its last digit, however exact the formula. */
function roundingError(y: number[]): number {
  const isMultiple = (step: number): boolean =>
    y.every((value) => Math.abs(value / step - Math.round(value / step)) < 1e-6);
  return (
    0.28 *
    (range(5)
      .map((digits) => 10 ** -digits)
      .find(isMultiple) ?? 0)
  );
}

/** A quantity that is a sum, difference, product or ratio of columns. `misses` are the baseline's errors. */
export function findArithmetic(inputs: Input[], y: number[], misses: number[]): Formula | undefined {
  if (inputs.length === 0 || y.length < MIN_ROWS) return undefined;
  const baseline = typicalError(misses);
  if (baseline === 0) return undefined;
  const allowed = Math.max(MAX_LEFT * baseline, Math.min(0.1 * baseline, roundingError(y)));
  const plain = inputs.map((input) => partOf([input], (a) => a));
  // In logarithms, a product or ratio of any number of columns, with any powers, is a sum.
  const logs = inputs.map((input) => partOf([input], (a) => Math.log(Math.abs(a))));
  return (
    fitParts(plain, y, false, 40, allowed) ??
    fitParts(logs, y, true, 8, allowed) ??
    fitParts(productsOf(inputs), y, false, 8, allowed)
  );
}
