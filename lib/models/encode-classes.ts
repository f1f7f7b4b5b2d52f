import { describe, InputError } from "../core/errors";
import { checkTwoClasses, type EncodedLabels, encodeLabels } from "../core/labels";
import type { Dataset } from "../core/types";
import { evaluationOf, warnOnce } from "../core/warn-once";

/**
 * Refuses training rows of one class, for a learner that could fit them. Within an evaluation it only warns:
 * a bootstrap sample of a few rows can hold one class by chance, and must not end the run.
 */
export function checkOneClass(where: string, data: Dataset, classes: readonly unknown[]): void {
  if (!evaluationOf(data)) return checkTwoClasses(where, classes);
  if (classes.length > 1) return;
  const problem =
    `in one split every training row has the label ${describe(classes[0])}, so its model can predict nothing else. ` +
    "If the rows are sorted by class, shuffle or stratify the split.";
  warnOnce(data, "one class", where, problem);
}

/** As `encodeLabels`, but refuses quantities given as classes, and names the `regressor` to use for them. */
export function encodeClasses<Label>(
  where: string,
  y: readonly Label[],
  regressor: string,
): EncodedLabels<Label> {
  const labels = encodeLabels(where, y);
  const fraction = labels.classes.find((label) => typeof label === "number" && !Number.isInteger(label));
  if (fraction === undefined) return labels;
  throw new InputError(
    where,
    `y[${y.indexOf(fraction)}] is ${fraction}, but a class must be a whole number or a string. ` +
      `To predict a quantity, use ${regressor}().`,
  );
}
