import { range } from "../../../core/statistics";
import { gather } from "../column";
import { isNearlyExact, runsThroughCrowd } from "./drawn-line";
import { combineTerms, leastSquares, selectTerms, standardise, type Term } from "./least-squares";
import type { Formula, Input } from "./sample";

const MAX_COLUMNS = 20;
const NEWTON_STEPS = 12;
/** A row this far on the wrong side is taken for a slip of the pen, and no longer pulls at the line. */
const SLIP = 4;

/** Logistic regression with hardly any penalty, by reweighted least squares. `sides` are +1, −1, or 0 to skip. */
function fitLine(terms: Term[], sides: Term): number[] {
  let coefficients = terms.map(() => 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const scores = combineTerms(terms, coefficients);
    const right = scores.map((score, i) => 1 / (1 + Math.exp(-sides[i] * score)));
    const weights = right.map((p, i) => (sides[i] === 0 || sides[i] * scores[i] < -SLIP ? 0 : p * (1 - p)));
    const target = scores.map((score, i) => (weights[i] > 0 ? score + sides[i] / right[i] : 0));
    coefficients = leastSquares(terms, target, weights, 1e-4);
  }
  return coefficients;
}

/** True if each class fills a stretch of the score of its own, as grades do. */
function ranksAllClasses(scores: Term, y: number[]): boolean {
  const order = range(y.length).sort((a, b) => scores[a] - scores[b]);
  return order.filter((row, k) => k > 0 && y[row] !== y[order[k - 1]]).length <= 0.1 * y.length;
}

/** Draws a line between the two largest classes, then leaves out the columns that it does not need. */
function findLine(inputs: Input[], y: number[]): Omit<Formula, "how"> | undefined {
  const [first, second] = [...gather(range(y.length), (i) => y[i]).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (!second || inputs.length < 2) return undefined;
  const sides = Float64Array.from(y, (code) => Number(code === y[first[0]]) - Number(code === y[second[0]]));
  const terms = [sides.map(() => 1), ...inputs.map(({ values }) => standardise(values))];
  function fit(chosen: number[]) {
    const used = chosen.map((j) => terms[j]);
    const coefficients = fitLine(used, sides);
    const scores = combineTerms(used, coefficients);
    const mistakes = scores.filter((score, i) => sides[i] !== 0 && !(sides[i] * score > 0)).length;
    return { chosen, coefficients, scores, mistakes };
  }

  let line = fit(selectTerms(terms, sides, sides.map(Math.abs), MAX_COLUMNS));
  if (line.mistakes > 0.06 * second.length) return undefined;
  while (line.chosen.length > 2) {
    const sizes = line.coefficients.slice(1).map(Math.abs);
    const weakest = 1 + sizes.indexOf(Math.min(...sizes));
    const fewer = fit(line.chosen.filter((_, k) => k !== weakest));
    if (fewer.mistakes > line.mistakes + 2 + Math.sqrt(line.mistakes)) break;
    line = fewer;
  }
  const { chosen, scores, mistakes } = line;
  const names = chosen.slice(1).map((j) => inputs[j - 1].name);
  const isRule =
    names.length >= 2 &&
    isNearlyExact(mistakes, names.length, second.length) &&
    runsThroughCrowd(
      scores.filter((_, i) => sides[i] !== 0),
      0,
    ) &&
    ranksAllClasses(scores, y);
  return isRule ? { names, error: mistakes / (first.length + second.length) } : undefined;
}

/** A class that says whether a weighted sum of columns, or their product or ratio, passes a mark. */
export function findThreshold(inputs: Input[], y: number[]): Formula | undefined {
  const sum = findLine(inputs, y);
  if (sum) return { ...sum, how: "加减之后和一个界限比较" };
  const positive = inputs.filter(
    ({ values }) => values.filter((value) => value <= 0).length <= 0.02 * y.length,
  );
  const logs = positive.map((input) => ({ ...input, values: input.values.map(Math.log) }));
  const product = findLine(logs, y);
  return product && { ...product, how: "乘除之后和一个界限比较" };
}
