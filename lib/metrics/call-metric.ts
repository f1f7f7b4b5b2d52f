/**
 * How an evaluation calls a metric, and hears more from it than a number. Its remarks travel on the metric's
 * two arguments, so they arrive from inside a student's wrapper too.
 */
import { describe, InputError, warn } from "../core/errors";
import { attach } from "../core/warn-once";
import type { Scoring } from "./metric";

/** A score, or the reason why there is none. */
export interface Outcome {
  score?: number;
  cause?: string;
}

interface CallOptions {
  /** All the classes, for a metric of probabilities. */
  labels?: readonly unknown[];
  /** Called with the name of a metric that wants scores, if the function hands these predictions to one. */
  onWantingScores?(metric: string): void;
}

type Remarks = Pick<CallOptions, "onWantingScores"> & { cause?: string };

const REMARKS = Symbol("remarks");

function remarksOn(args: readonly object[]): Remarks | undefined {
  return args.map((array) => Reflect.get(array, REMARKS)).find(Boolean);
}

/** What a metric returns where it has no value. The cause goes to the evaluation, or else to the user. */
export function undefinedBecause(where: string, args: readonly object[], cause: string): undefined {
  const remarks = remarksOn(args);
  if (remarks) remarks.cause = cause;
  else warn(where, `it is undefined, because ${cause}.`);
  return undefined;
}

/** A metric of probabilities says this first, since a function that wraps it may have been given labels. */
export function wantsScores(where: string, args: readonly object[]): void {
  remarksOn(args)?.onWantingScores?.(where);
}

/** Calls a metric on copies of the two arrays, so that it may sort or change them. */
export async function callMetric<Label>(
  scoring: Scoring<Label>,
  yTrue: readonly Label[],
  predictions: readonly unknown[],
  { labels, onWantingScores }: CallOptions = {},
): Promise<{ value: unknown; cause?: string }> {
  const remarks: Remarks = { onWantingScores };
  const args: unknown[] = [yTrue, predictions].map((array) => attach(array.slice(), REMARKS, remarks));
  if (labels) args.push({ labels: labels.slice() });
  const value = await (scoring as (...args: unknown[]) => unknown)(...args);
  return { value, cause: remarks.cause };
}

/** A metric's score. Where it has none (undefined, null, NaN or infinite), the cause in place of a warning. */
export async function scoreOrCause<Label>(
  where: string,
  scoring: Scoring<Label>,
  yTrue: readonly Label[],
  predictions: readonly unknown[],
  options?: CallOptions,
): Promise<Outcome> {
  const { value, cause } = await callMetric(scoring, yTrue, predictions, options);
  // The cause is kept even if a wrapper such as Math.sqrt has turned undefined into NaN.
  if (value === undefined || value === null || (typeof value === "number" && !Number.isFinite(value))) {
    return { cause: cause ?? `the scoring function returned ${value}` };
  }
  if (typeof value !== "number") {
    throw new InputError(where, `the scoring function returned ${describe(value)}. It must return a number.`);
  }
  return { score: value };
}
