import { InputError } from "../core/errors";
import { type EncodedLabels, encodeLabels } from "../core/labels";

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
