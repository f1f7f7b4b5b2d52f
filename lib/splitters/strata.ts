import { describe, formatCount, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";

const MOST_NAMED = 5;

/** One class and its rows. */
export interface Stratum {
  label: unknown;
  rows: number[];
}

/** The rows of each class, classes ascending. */
export function findStrata(where: string, y: readonly unknown[]): Stratum[] {
  const { classes, codes } = encodeLabels(where, y);
  if (classes.length === 1) {
    throw new InputError(
      where,
      `every row has the label ${describe(classes[0])}, but stratifying needs at least 2 classes. ` +
        "Check that y holds the labels.",
    );
  }
  const strata = classes.map((label): Stratum => ({ label, rows: [] }));
  codes.forEach((code, row) => strata[code].rows.push(row));
  return strata;
}

/** For a message: `class "a" has only 1 row, class "b" has only 2 rows`. */
export function describeSmall(strata: readonly Stratum[]): string {
  const named = strata
    .slice(0, MOST_NAMED)
    .map(
      ({ label, rows }) =>
        `class ${describe(label)} has only ${rows.length} row${rows.length > 1 ? "s" : ""}`,
    );
  const others = strata.length - named.length;
  return named.join(", ") + (others > 0 ? ` (and likewise ${formatCount(others)} more)` : "");
}
