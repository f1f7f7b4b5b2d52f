import { describe, InputError } from "./errors";

/** Orders numbers by size and strings by code point, as NumPy does, whatever the machine's locale. */
export function compareLabels(a: unknown, b: unknown): number {
  if (typeof a !== "string" || typeof b !== "string") return Number(a) - Number(b);
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** The distinct labels, ascending, and each row's position among them. */
export interface EncodedLabels<Label> {
  classes: Label[];
  codes: number[];
}

/** Numbers the distinct values of `labels`, which must be all finite numbers or all strings. */
export function encodeLabels<Label>(
  where: string,
  labels: readonly Label[],
  name = "y",
): EncodedLabels<Label> {
  // Numbered first as they are met, so that each row is looked up only once.
  const met = new Map<Label, number>();
  const codes = new Array<number>(labels.length);
  for (let i = 0; i < labels.length; i++)
    codes[i] = met.get(labels[i]) ?? met.set(labels[i], met.size).size - 1;
  const classes = [...met.keys()];
  for (const label of classes) {
    const at = (): string => `${name}[${labels.findIndex((l) => Object.is(l, label))}] is ${describe(label)}`;
    if (typeof label !== "string" && !Number.isFinite(label)) {
      throw new InputError(where, `${at()}. Use a finite number or a string, or remove the row.`);
    }
    if (typeof label !== typeof labels[0]) {
      throw new InputError(
        where,
        `${at()}, but ${name}[0] is ${describe(labels[0])}. Use numbers or strings, not both.`,
      );
    }
  }
  classes.sort(compareLabels);
  const ranks = new Array<number>(classes.length);
  classes.forEach((label, rank) => (ranks[met.get(label)!] = rank));
  for (let i = 0; i < codes.length; i++) codes[i] = ranks[codes[i]];
  return { classes, codes };
}

/** Refuses training labels that are all the same, for a method that has no answer on them. */
export function checkTwoClasses(where: string, classes: readonly unknown[]): void {
  if (classes.length >= 2) return;
  throw new InputError(
    where,
    `every training row has the label ${describe(classes[0])}, but it needs at least 2 classes. ` +
      "If the rows are sorted by class, shuffle or stratify the split.",
  );
}
