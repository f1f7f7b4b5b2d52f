import { InputError } from "../core/errors";
import { createRandom } from "../core/random";
import { metricName, type Scoring } from "../metrics/metric";
import { classesFor, score } from "./score";

/** The probability left to each other class. It is not 0, so that a logarithm of it is finite. */
const DOUBT = 1e-9;

/**
 * Whether a high score is good. A plain function does not say, so it is shown perfect predictions and
 * shuffled ones. If it does not tell those apart, the user is asked.
 */
export async function greaterIsBetter(
  where: string,
  metric: Scoring<unknown>,
  y: unknown[],
): Promise<boolean> {
  if (metric.greaterIsBetter !== undefined) return metric.greaterIsBetter;
  const classes = classesFor(where, [metric], y);
  async function scoreOf(labels: unknown[]): Promise<number> {
    const sureOf = (guess: unknown): number[] =>
      classes!.map((label) => (label === guess ? 1 - DOUBT * (classes!.length - 1) : DOUBT));
    const [value] = await score(where, [metric], y, {
      labels,
      classes,
      probabilities: classes && labels.map(sureOf),
    });
    return value ?? NaN;
  }
  const [perfect, poor] = [await scoreOf(y), await scoreOf(createRandom(0).shuffle([...y]))];
  if (Math.abs(perfect - poor) > 1e-9 * Math.max(1, Math.abs(poor))) return perfect > poor;
  throw new InputError(
    where,
    `it can't tell whether a greater ${metricName(metric)} is better or worse. Say which: ` +
      "scoring: defineMetric(yourFunction, { greaterIsBetter: false }), or true.",
  );
}
