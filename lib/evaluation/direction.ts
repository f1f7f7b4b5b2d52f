import { InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { createRandom } from "../core/random";
import { callMetric } from "../metrics/call-metric";
import type { Scoring } from "../metrics/metric";
import { asScores, metricName } from "./scorer";

/** The probability left to each other class. It is not 0, so that a logarithm of it is finite. */
const DOUBT = 1e-9;

/** The metric's value for a model that predicts `guesses`, and is sure of them. It may be infinite, or NaN. */
async function scoreOf<Label>(where: string, scoring: Scoring<Label>, y: Label[], guesses: Label[]) {
  const labels = scoring.needs === "probabilities" ? encodeLabels(where, y).classes : undefined;
  const sureOf = (guess: Label): number[] =>
    labels!.map((label) => (label === guess ? 1 - DOUBT * (labels!.length - 1) : DOUBT));
  const { value } = await callMetric(scoring, y, labels ? asScores(guesses.map(sureOf)) : guesses, {
    labels,
  });
  return typeof value === "number" ? value : NaN;
}

/**
 * Whether a high score is good. A plain function does not say, so it is shown perfect predictions and
 * shuffled ones. `means` are the candidates' scores.
 */
export async function greaterIsBetter<Label>(
  where: string,
  scoring: Scoring<Label>,
  y: Label[],
  means: number[],
): Promise<boolean> {
  if (scoring.greaterIsBetter !== undefined) return scoring.greaterIsBetter;
  if (means.every((mean) => mean === means[0])) return true; // Either answer would choose the same.

  const shuffled = createRandom(0)
    .permutation(y.length)
    .map((row) => y[row]);
  const nearlyRight = y.map((label, row) => (row % 4 === 0 ? shuffled[row] : label));
  const poor = await scoreOf(where, scoring, y, shuffled);
  let good = await scoreOf(where, scoring, y, y);
  if (Number.isNaN(good)) good = await scoreOf(where, scoring, y, nearlyRight); // It divides by the errors.
  const rounding = 1e-9 * means.reduce((largest, mean) => Math.max(largest, Math.abs(mean)), 0);
  if (Math.abs(good - poor) > rounding) return good > poor;

  // It ignores order, as a gap between two averages does. The candidates are then the poor predictions.
  if (means.every((mean) => mean <= good)) return true;
  if (means.every((mean) => mean >= good)) return false;
  throw new InputError(
    where,
    `it can't tell whether a greater ${metricName(scoring)} is better or worse. Say which: ` +
      "scoring: defineMetric(yourFunction, { greaterIsBetter: false }), or true.",
  );
}
