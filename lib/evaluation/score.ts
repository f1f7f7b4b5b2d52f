import { describe, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { positiveOf } from "../metrics/class-scores";
import { metricName, type Scoring } from "../metrics/metric";
import type { Predictions } from "./predictions";

/** Undefined where the metric has no value. */
export type Score = number | undefined;

/** The classes, ascending, if one of the metrics scores probabilities. */
export function classesFor(
  where: string,
  metrics: Scoring<unknown>[],
  y: readonly unknown[],
): unknown[] | undefined {
  return metrics.some(({ needs }) => needs === "probabilities") ? encodeLabels(where, y).classes : undefined;
}

/** Two classes as [negative, positive]. Unless they are 0 and 1, or −1 and 1, the metric has to say which. */
export function positiveLast(where: string, metric: Scoring<unknown>, classes: unknown[]): unknown[] {
  const name = metricName(metric) === "score" ? "yourFunction" : metric.name;
  const write = (option: string): string => `scoring: defineMetric(${name}, ${option})`;
  const positive = positiveOf(where, classes, metric.posLabel, write);
  return [...classes.filter((label) => label !== positive), positive];
}

/** The same for a model, which has both classes' probabilities: a symmetric metric may be given either. */
export function scoredLast(where: string, metric: Scoring<unknown>, classes: unknown[]): unknown[] {
  return metric.isSymmetric && metric.posLabel === undefined ? classes : positiveLast(where, metric, classes);
}

/** Scores a model's predictions by each metric in turn. */
export async function score(
  where: string,
  metrics: Scoring<unknown>[],
  yTrue: unknown[],
  predictions: Predictions,
): Promise<Score[]> {
  const scores: Score[] = [];
  for (const metric of metrics) {
    const { yPred, labels } = inputOf(where, metric, predictions);
    scores.push(await applyMetric(where, metric, yTrue, yPred, labels));
  }
  return scores;
}

/** A metric of probabilities gets those of the positive class or, with more than two classes, whole rows. */
function inputOf(
  where: string,
  metric: Scoring<unknown>,
  { labels, probabilities = [], classes = [] }: Predictions,
) {
  if (metric.needs !== "probabilities") return { yPred: labels! };
  if (classes.length > 2) return { yPred: probabilities.map((row) => row.slice()), labels: classes };
  const ordered = scoredLast(where, metric, classes);
  const column = classes.indexOf(ordered.at(-1));
  return { yPred: probabilities.map((row) => row[column]), labels: ordered };
}

/** Calls a metric on copies of the arrays, so that it may sort or change them. NaN and infinity are no value. */
export async function applyMetric(
  where: string,
  metric: Scoring<unknown>,
  yTrue: readonly unknown[],
  yPred: readonly unknown[],
  labels?: unknown[],
): Promise<Score> {
  const options = labels ? [{ labels: labels.slice() }] : [];
  const value = await (metric as (...args: unknown[]) => unknown)(yTrue.slice(), yPred.slice(), ...options);
  if (value === undefined || value === null) return undefined;
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  throw new InputError(where, `the scoring function returned ${describe(value)}. It must return a number.`);
}
