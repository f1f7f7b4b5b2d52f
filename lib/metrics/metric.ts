import { describe, InputError, warn } from "../core/errors";
import type { Awaitable, OneOf } from "../core/loose-types";
import type { ClassLabel } from "../core/types";

/** What a metric says of itself. `defineMetric` gives a function of your own these properties. */
export interface Traits<Need extends string = OneOf<"labels" | "probabilities">> {
  /**
   * What its second argument is: predicted "labels" (the default), or "probabilities". With two classes
   * those are of the positive one; with more, a row for each row, and a third argument `{ labels }` names
   * the columns.
   */
  readonly needs?: Need;
  /** False for an error, where the smallest score is the best. */
  readonly greaterIsBetter?: boolean;
  /** The positive one of two classes. Default 1, where the classes are 0 and 1, or −1 and 1. */
  readonly posLabel?: unknown;
  /** True if it gives the same for the probabilities of either class, so that an evaluation need not ask. */
  readonly isSymmetric?: boolean;
  /** True if it is the share of rows predicted exactly, which has a test and an interval of its own. */
  readonly isAccuracy?: boolean;
}

/** A way to score predictions: any function of the true labels and the predictions, undefined where it has no value. */
export interface Metric<
  Label = ClassLabel,
  Score extends number | undefined = number | undefined,
> extends Traits<"labels" | "probabilities"> {
  (yTrue: Label[], yPred: Label[]): Score;
}

/** A function of (yTrue, yScore, { labels }) that scores probabilities. */
export interface ProbabilityMetric extends Traits {
  // No call signature: a second one in `Scoring` would leave the parameters of an inline function untyped.
  readonly needs: "probabilities";
  readonly name: string;
}

/** As `Metric`, but it may be async. */
interface ScoringFunction<Label, Score> extends Traits {
  (yTrue: Label[], yPred: Label[]): Awaitable<Score>;
}

/** What the `scoring` option takes. */
export type Scoring<Label, Score extends number | undefined = number | undefined> =
  ScoringFunction<Label, Score> | ProbabilityMetric;

/** A metric's name, for results and messages. A function written in place is called "score". */
export function metricName({ name }: { name: string }): string {
  return name && name !== "scoring" ? name : "score";
}

/** What a metric returns where it has no value. */
export function undefinedBecause(where: string, cause: string): undefined {
  warn(where, `it is undefined, because ${cause}.`);
  return undefined;
}

/** Refuses anything but two arrays of one length, with at least one row. */
export function checkPair(where: string, yTrue: unknown, yPred: unknown, second = "yPred"): void {
  const lengthOf = (name: string, values: unknown): number => {
    if (Array.isArray(values) || ArrayBuffer.isView(values)) return (values as unknown[]).length;
    throw new InputError(where, `${name} is ${describe(values)}. Use an array, with one value for each row.`);
  };
  const [rows, predictions] = [lengthOf("yTrue", yTrue), lengthOf(second, yPred)];
  if (rows !== predictions) {
    throw new InputError(
      where,
      `yTrue has ${rows} values, but ${second} has ${predictions}. Give one of each for every row.`,
    );
  }
  if (rows === 0) throw new InputError(where, "there are no rows to score. Give it at least one.");
}

/** Refuses values that are not all finite numbers. */
export function checkFinite(where: string, name: string, values: readonly unknown[]): void {
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) continue;
    throw new InputError(where, `${name}[${i}] is ${describe(values[i])}. Use finite numbers.`);
  }
}

/** Refuses values that are not all class labels of the type of `first`: whole numbers, or strings. */
export function checkClassLabels(
  where: string,
  name: string,
  values: readonly unknown[],
  first: unknown,
): void {
  const strings = typeof first === "string";
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (strings ? typeof value === "string" : Number.isInteger(value)) continue;
    const found = `${name}[${i}] is ${describe(value)}`;
    if (typeof value === "string" || Number.isInteger(value)) {
      throw new InputError(
        where,
        `${found}, but yTrue[0] is ${describe(first)}. Use numbers or strings, not both.`,
      );
    }
    const advice = Number.isFinite(value)
      ? " For quantities use meanSquaredError or r2, and for probabilities rocAuc."
      : "";
    throw new InputError(where, `${found}, but a class must be a whole number or a string.${advice}`);
  }
}

/** Refuses anything but true and predicted class labels for the same rows. */
export function checkClassPair(where: string, yTrue: readonly unknown[], yPred: readonly unknown[]): void {
  checkPair(where, yTrue, yPred);
  checkClassLabels(where, "yTrue", yTrue, yTrue[0]);
  checkClassLabels(where, "yPred", yPred, yTrue[0]);
}
