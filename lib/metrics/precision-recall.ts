import { describe, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkChoice, checkOptions } from "../core/options";
import { sum } from "../core/statistics";
import { checkClassPair, undefinedBecause } from "./metric";

export interface PrecisionRecallOptions<Label> {
  /** The class that counts as positive, with `average: "binary"`. Default 1. */
  posLabel?: Label;
  /**
   * "binary" scores the positive class alone. The others take each class in turn as positive: "macro" is
   * their plain mean, "weighted" weighs them by size, and "micro" adds up the counts first.
   */
  average?: "binary" | "macro" | "weighted" | "micro";
  /** A score to use for 0 ÷ 0. By default the metric is then undefined. */
  zeroDivision?: 0 | 1;
}

/** For one class: how many rows have it, how many were predicted to, and how many both. */
interface Counts {
  label: unknown;
  actual: number;
  predicted: number;
  hits: number;
}

/** A metric as a fraction of the counts, with what it means when the denominator is 0. */
interface Definition {
  name: string;
  fraction(counts: Omit<Counts, "label">): [number, number];
  emptyWhen: string;
}

function countClasses<Label>(where: string, yTrue: readonly Label[], yPred: readonly Label[]): Counts[] {
  const { classes, codes } = encodeLabels(where, [...yTrue, ...yPred]);
  const counts = classes.map((label) => ({ label, actual: 0, predicted: 0, hits: 0 }));
  for (let i = 0; i < yTrue.length; i++) {
    counts[codes[i]].actual++;
    counts[codes[yTrue.length + i]].predicted++;
    if (yTrue[i] === yPred[i]) counts[codes[i]].hits++;
  }
  return counts;
}

function positiveClass(where: string, counts: Counts[], posLabel: unknown): Counts {
  const call = `(yTrue, yPred) => ${where}(yTrue, yPred, { ${where === "fbeta" ? "beta, " : ""}`;
  const labels = counts.map(({ label }) => label);
  if (counts.length > 2) {
    throw new InputError(
      where,
      `there are ${counts.length} classes, but by default it scores two. Say how to average them: ` +
        `${call}average: "macro" }).`,
    );
  }
  const found = counts.find(({ label }) => label === posLabel);
  if (found) return found;
  if (counts.length === 1 && typeof posLabel === typeof labels[0]) {
    return { label: posLabel, actual: 0, predicted: 0, hits: 0 };
  }
  throw new InputError(
    where,
    `posLabel is ${describe(posLabel)}, but the classes are ${describe(labels)}. Say which is positive: ` +
      `${labels.map((label) => `${call}posLabel: ${describe(label)} })`).join(" or ")}.`,
  );
}

function score<Label>(
  { name, fraction, emptyWhen }: Definition,
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: PrecisionRecallOptions<Label>,
): number | undefined {
  checkClassPair(name, yTrue, yPred);
  checkOptions(name, options, ["posLabel", "average", "zeroDivision"]);
  const { posLabel = 1, average = "binary", zeroDivision } = options;
  checkChoice(name, "average", average, ["binary", "macro", "weighted", "micro"]);
  if (zeroDivision !== undefined) checkChoice(name, "zeroDivision", zeroDivision, [0, 1]);
  if (average !== "binary" && options.posLabel !== undefined) {
    throw new InputError(name, `posLabel has no effect with average: "${average}". Leave one of them out.`);
  }

  const all = countClasses(name, yTrue, yPred);
  if (average === "micro") return sum(all.map(({ hits }) => hits)) / yTrue.length;
  let [total, totalWeight] = [0, 0];
  for (const counts of average === "binary" ? [positiveClass(name, all, posLabel)] : all) {
    const weight = average === "weighted" ? counts.actual : 1;
    if (weight === 0) continue;
    const [above, below] = fraction(counts);
    const value = below > 0 ? above / below : zeroDivision;
    if (value === undefined) return undefinedBecause(name, `${emptyWhen} ${describe(counts.label)}`);
    total += weight * value;
    totalWeight += weight;
  }
  return total / totalWeight;
}

const PRECISION: Definition = {
  name: "precision",
  fraction: ({ hits, predicted }) => [hits, predicted],
  emptyWhen: "no row was predicted as class",
};
const RECALL: Definition = {
  name: "recall",
  fraction: ({ hits, actual }) => [hits, actual],
  emptyWhen: "no row is of class",
};
const F1: Definition = {
  name: "f1",
  fraction: ({ hits, actual, predicted }) => [2 * hits, actual + predicted],
  emptyWhen: "no row is of, or was predicted as, class",
};

/**
 * Of the rows predicted positive, the share that are: TP / (TP + FP). Undefined if none was predicted so.
 *
 * @example
 * precision([0, 0, 1, 1], [1, 1, 1, 1]); // 0.5
 */
export function precision<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: PrecisionRecallOptions<Label> = {},
): number | undefined {
  return score(PRECISION, yTrue, yPred, options);
}
precision.greaterIsBetter = true;
precision.needs = "labels" as const;

/**
 * Of the positive rows, the share that were found: TP / (TP + FN). Undefined if there are none.
 *
 * @example
 * recall([0, 0, 1, 1], [0, 0, 0, 1]); // 0.5
 */
export function recall<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: PrecisionRecallOptions<Label> = {},
): number | undefined {
  return score(RECALL, yTrue, yPred, options);
}
recall.greaterIsBetter = true;
recall.needs = "labels" as const;

/**
 * The harmonic mean of precision and recall, 2TP / (2TP + FP + FN). It is high only when both are.
 *
 * @example
 * f1(["ham", "spam", "spam"], ["spam", "spam", "ham"], { posLabel: "spam" }); // 0.5
 */
export function f1<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: PrecisionRecallOptions<Label> = {},
): number | undefined {
  return score(F1, yTrue, yPred, options);
}
f1.greaterIsBetter = true;
f1.needs = "labels" as const;

/**
 * Fβ, the harmonic mean of precision and recall in which recall counts `beta` times as much:
 * (1 + β²)TP / ((1 + β²)TP + β²FN + FP). With 1 it is `f1`; 0 gives precision, and Infinity recall.
 *
 * @example
 * fbeta([0, 0, 1, 1], [1, 1, 1, 1], { beta: 2 }); // about 0.833, nearer the recall of 1 than the precision of 0.5
 * const f2 = defineMetric((yTrue, yPred) => fbeta(yTrue, yPred, { beta: 2 }), { name: "F2" }); // for scoring
 */
export function fbeta<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: PrecisionRecallOptions<Label> & {
    /** Above 1 favours recall, below 1 precision. */
    beta: number;
  },
): number | undefined {
  if (options !== undefined) checkOptions("fbeta", options, ["beta", "posLabel", "average", "zeroDivision"]);
  const { beta, ...rest } = options ?? {};
  if (typeof beta !== "number" || !(beta >= 0)) {
    throw new InputError(
      "fbeta",
      `beta is ${describe(beta)}. Give a number of at least 0: (yTrue, yPred) => fbeta(yTrue, yPred, { beta: 2 }).`,
    );
  }
  const weight = beta ** 2;
  const fraction: Definition["fraction"] = ({ hits, actual, predicted }) => [
    (1 + weight) * hits,
    weight * actual + predicted,
  ];
  const definition = weight === 0 ? PRECISION : weight === Infinity ? RECALL : { ...F1, fraction };
  return score({ ...definition, name: "fbeta" }, yTrue, yPred, rest);
}
fbeta.greaterIsBetter = true;
fbeta.needs = "labels" as const;
