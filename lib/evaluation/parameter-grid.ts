import { describe, formatCount, InputError } from "../core/errors";
import { compareLabels } from "../core/labels";

const MAX_CANDIDATES = 100_000;

/** The values to try for each parameter. */
export type ParamGrid<Params> = { [Name in keyof Params]: readonly Params[Name][] };

/** Every combination of the values, in scikit-learn's order: names sorted, the last one changing fastest. */
export function listCandidates<Params>(where: string, grid: ParamGrid<Params>): Params[] {
  const isObject = typeof grid === "object" && grid !== null && !Array.isArray(grid);
  const entries: [string, unknown][] = isObject ? Object.entries(grid) : [];
  if (entries.length === 0) {
    throw new InputError(
      where,
      `paramGrid is ${describe(grid)}. List the values to try, as in { nNeighbors: [1, 5] }.`,
    );
  }
  let candidates: object[] = [{}];
  for (const [name, values] of entries.sort(([a], [b]) => compareLabels(a, b))) {
    if (!Array.isArray(values) || values.length === 0) {
      throw new InputError(
        where,
        `paramGrid.${name} is ${describe(values)}. Use an array of at least one value.`,
      );
    }
    if (candidates.length * values.length > MAX_CANDIDATES) {
      throw new InputError(
        where,
        `paramGrid has more than ${formatCount(MAX_CANDIDATES)} combinations. Try fewer values.`,
      );
    }
    candidates = candidates.flatMap((params) => values.map((value) => ({ ...params, [name]: value })));
  }
  return candidates as Params[];
}
