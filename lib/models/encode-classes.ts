import { describe, InputError, warn } from "../core/errors";
import { type EncodedLabels, encodeLabels } from "../core/labels";

/** Training rows of one class are fitted, since a bootstrap sample of a few rows can be so by chance. */
export function warnOfOneClass(where: string, classes: readonly unknown[]): void {
  if (classes.length > 1) return;
  const problem =
    `every training row has the label ${describe(classes[0])}, so the model can predict nothing else. ` +
    "If the rows are sorted by class, shuffle or stratify the split.";
  warn(where, problem, `${where}: one class`);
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
