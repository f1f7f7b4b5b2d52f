import { describe, InputError } from "../../core/errors";
import { checkInteger, checkOptions } from "../../core/options";

export interface ClassSeriesOptions {
  /** The name of each class, by its label from 0. By default the data's `targetNames`. */
  names?: readonly string[];
  /** The features for the two axes, from 0. Default 0 and 1. */
  x?: number;
  y?: number;
}

/**
 * A data set as the `series` of a `scatterChart`, one for each class.
 *
 * @example
 * plot(scatterChart({ title: "花瓣的长和宽", series: seriesByClass(loadIris(), { x: 2, y: 3 }) }));
 */
export function seriesByClass(
  data: { X: readonly (readonly number[])[]; y: readonly number[]; targetNames?: readonly string[] },
  options: ClassSeriesOptions = {},
): { name: string; x: number[]; y: number[] }[] {
  if (!Array.isArray(data?.X?.[0]) || data.y?.length !== data.X.length) {
    throw new InputError(
      "seriesByClass",
      `the data is ${describe(data)}. Use { X, y }, with rows of numbers.`,
    );
  }
  checkOptions("seriesByClass", options, ["names", "x", "y"]);
  const { names = data.targetNames, x = 0, y = 1 } = options;
  checkInteger("seriesByClass", "x", x, 0, data.X[0].length - 1);
  checkInteger("seriesByClass", "y", y, 0, data.X[0].length - 1);
  // A named class keeps its place, and so its colour, even where the data has none of it.
  const labels = [...new Set([...(names?.keys() ?? []), ...data.y])].sort((a, b) => a - b);
  return labels.map((label) => {
    const rows = data.X.filter((_, i) => data.y[i] === label);
    return { name: names?.[label] ?? String(label), x: rows.map((r) => r[x]), y: rows.map((r) => r[y]) };
  });
}
