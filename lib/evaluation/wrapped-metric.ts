/** A function that calls a metric of scores may be given other scores than it thinks. Its result then looks right. */
import { describe, InputError } from "../core/errors";
import { NoScores } from "../metrics/class-scores";
import type { Scoring } from "../metrics/metric";
import { classesFor, scoredLast } from "./score";

/** Called on no rows, a metric of scores names itself and its positive class. */
async function innerMetric(metric: Scoring<unknown>, labels?: unknown[]): Promise<NoScores | undefined> {
  try {
    await (metric as (...args: unknown[]) => unknown)([], [], { labels });
  } catch (error) {
    if (error instanceof NoScores) return error;
  }
  return undefined;
}

/** Refuses one that would be given predicted labels, or the other class's probabilities. */
export async function checkWrapped(where: string, metric: Scoring<unknown>, y: unknown[]): Promise<void> {
  const unsaid = metric.needs === undefined && (await innerMetric(metric));
  if (unsaid) {
    throw new InputError(
      where,
      `the scoring function calls ${unsaid.metric}, which scores probabilities, but it would be given predicted ` +
        'labels. Write defineMetric(yourFunction, { needs: "probabilities" }), or needs: "labels" if you mean those.',
    );
  }
  const classes = classesFor(where, [metric], y);
  if (classes?.length !== 2) return;
  const [negative, positive] = scoredLast(where, metric, classes);
  const inner = await innerMetric(metric, [negative, positive]);
  if (!inner || (inner.posLabel ?? 1) !== negative) return;
  throw new InputError(
    where,
    `the scoring function is given the probabilities of ${describe(positive)}, but its call of ${inner.metric} takes ` +
      `them for those of ${describe(negative)}. Give the same posLabel to defineMetric and to ${inner.metric}.`,
  );
}
