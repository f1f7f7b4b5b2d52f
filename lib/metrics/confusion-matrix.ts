import { describe, formatCount, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkOptions } from "../core/options";
import { checkClassLabels, checkClassPair } from "./metric";

const WHERE = "confusionMatrix";
const MAX_CLASSES = 2000;

export interface ConfusionMatrix<Label> {
  kind: "confusionMatrix";
  labels: Label[];
  /** `matrix[i][j]` counts the rows of class `labels[i]` that were predicted as `labels[j]`. */
  matrix: number[][];
}

/** Refuses a `labels` option that is not a list of different classes of the type of `first`. */
export function checkLabelList(where: string, labels: readonly unknown[], first: unknown): void {
  if (!Array.isArray(labels) || labels.length === 0 || new Set(labels).size < labels.length) {
    throw new InputError(where, `labels is ${describe(labels)}. Use an array that names each class once.`);
  }
  checkClassLabels(where, "labels", labels, first);
}

/**
 * Counts which class was taken for which: a row for each true class, a column for each predicted one, so
 * the diagonal is what was right. `labels` chooses and orders the classes; by default all, ascending.
 *
 * @example
 * const [[tn, fp], [fn, tp]] = confusionMatrix([0, 0, 1, 1], [0, 1, 1, 1]).matrix; // [[1, 1], [0, 2]]
 */
export function confusionMatrix<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: {
    /** The classes to count, in order. */
    labels?: readonly Label[];
  } = {},
): ConfusionMatrix<Label> {
  checkOptions(WHERE, options, ["labels"]);
  return countPairs(WHERE, yTrue, yPred, options.labels);
}

/** The confusion matrix, for a function named `where` that rests on it. */
export function countPairs<Label>(
  where: string,
  yTrue: readonly Label[],
  yPred: readonly Label[],
  labels: readonly Label[] | undefined,
): ConfusionMatrix<Label> {
  checkClassPair(where, yTrue, yPred);
  if (labels === undefined) labels = encodeLabels(where, [...yTrue, ...yPred]).classes;
  checkLabelList(where, labels, yTrue[0]);
  if (labels.length > MAX_CLASSES) {
    throw new InputError(
      where,
      `there are ${formatCount(labels.length)} classes, but the limit is ${formatCount(MAX_CLASSES)}. ` +
        "Name those you want in labels, or for quantities use meanSquaredError.",
    );
  }
  const position = new Map(labels.map((label, i) => [label, i]));
  if (!yTrue.some((label) => position.has(label))) {
    throw new InputError(
      where,
      `labels is ${describe(labels)}, but yTrue has none of them. Check the spelling.`,
    );
  }

  const matrix = labels.map(() => labels.map(() => 0));
  for (let i = 0; i < yTrue.length; i++) {
    const [row, column] = [position.get(yTrue[i]), position.get(yPred[i])];
    if (row !== undefined && column !== undefined) matrix[row][column]++;
  }
  return { kind: "confusionMatrix", labels: [...labels], matrix };
}
