import { describe, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { range } from "../core/statistics";

/** What counts as one independent observation: each row by itself, or the rows of each group. At least two. */
export function listUnits(where: string, rows: number, groups: readonly unknown[] | undefined): number[][] {
  if (groups !== undefined && (!Array.isArray(groups) || groups.length !== rows)) {
    throw new InputError(
      where,
      `groups is ${describe(groups)}. Use an array with one for each of the ${rows} rows.`,
    );
  }
  const units = groups ? rowsByGroup(where, groups) : range(rows).map((row) => [row]);
  if (units.length >= 2) return units;
  throw new InputError(
    where,
    `there is only one ${groups ? "group" : "row"} to resample. It needs at least 2.`,
  );
}

/** How many equal observations these are worth, where a few large ones count as few (Kish's effective number). */
export function effectiveCount(sizes: ArrayLike<number>): number {
  let [total, squares] = [0, 0];
  for (let k = 0; k < sizes.length; k++) {
    total += sizes[k];
    squares += sizes[k] ** 2;
  }
  return total ** 2 / (squares || 1);
}

function rowsByGroup(where: string, groups: readonly unknown[]): number[][] {
  const { classes, codes } = encodeLabels(where, groups, "groups");
  const units = classes.map((): number[] => []);
  codes.forEach((code, row) => units[code].push(row));
  return units;
}
