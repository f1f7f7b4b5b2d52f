import { checkpoint } from "../core/cancellation";
import { checkDataset } from "../core/dataset";
import { describe, InputError, warn } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import { mean, quantile, range } from "../core/statistics";
import type { FittedTransformer, Transformer } from "../core/types";
import { checkRows, columnsOf, compareValues, type TableRow, type TableValue } from "./table-rows";

const WHERE = "simpleImputer";

export interface SimpleImputerOptions {
  /** What stands in for a missing value. Default "mean"; a column of text needs one of the last two. */
  strategy?: "mean" | "median" | "mostFrequent" | "constant";
  /** The constant. By default 0 for numbers and "missing_value" for text. */
  fillValue?: number | string;
  /** Adds a 0/1 column for each column that had missing values in training. Default false. */
  addIndicator?: boolean;
  /** Fills a column that has no value in training with a constant. By default it is dropped. */
  keepEmptyFeatures?: boolean;
}

export interface FittedImputer<Value> extends FittedTransformer<TableRow, Value[]> {
  /** What fills each input column; null for one that is dropped. */
  readonly statistics: TableValue[];
  readonly featureNames: string[];
}

/** The smallest, if there is a tie. */
function mostFrequent(values: TableValue[]): TableValue {
  const counts = new Map<TableValue, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || compareValues(a[0], b[0]))[0][0];
}

/**
 * Fills in missing values (null or NaN) with each column's mean, median or most frequent value. That value
 * is learned, so put it in a `pipeline`, where it sees training rows alone. Rows come out as arrays.
 *
 * @example
 * const imputer = await simpleImputer().fit({ X: [[1], [3], [null]], y: [0, 1, 0] });
 * imputer.transform([[null], [5]]); // [[2], [5]]
 */
export function simpleImputer<Value extends number | string = number>(
  options: SimpleImputerOptions = {},
): Transformer<TableRow, Value[], FittedImputer<Value>> {
  checkOptions(WHERE, options, ["strategy", "fillValue", "addIndicator", "keepEmptyFeatures"]);
  const { strategy = "mean", fillValue, addIndicator = false, keepEmptyFeatures = false } = options;
  checkChoice(WHERE, "strategy", strategy, ["mean", "median", "mostFrequent", "constant"]);
  checkChoice(WHERE, "addIndicator", addIndicator, [true, false]);
  checkChoice(WHERE, "keepEmptyFeatures", keepEmptyFeatures, [true, false]);
  if (
    fillValue !== undefined &&
    (strategy !== "constant" || !(typeof fillValue === "string" || Number.isFinite(fillValue)))
  ) {
    const advice = 'Use a finite number or a text, together with strategy: "constant".';
    throw new InputError(WHERE, `fillValue is ${describe(fillValue)}. ${advice}`);
  }

  function learn(name: string, values: TableValue[]): TableValue {
    if (values.length === 0) {
      if (keepEmptyFeatures) return fillValue ?? 0;
      const advice = "Pass { keepEmptyFeatures: true } to keep it.";
      warn(WHERE, `"${name}" has no value in training, and is dropped. ${advice}`);
      return null;
    }
    const text = values.find((value) => typeof value === "string");
    if (strategy === "constant") return fillValue ?? (text === undefined ? 0 : "missing_value");
    if (strategy === "mostFrequent") return mostFrequent(values);
    if (text === undefined)
      return strategy === "mean" ? mean(values as number[]) : quantile(values as number[], 0.5);
    throw new InputError(
      WHERE,
      `"${name}" holds text (${describe(text)}), which has no ${strategy}. Use strategy "mostFrequent", ` +
        "or send this column to oneHotEncoder() with columnTransformer().",
    );
  }

  return {
    async fit(data) {
      checkDataset(WHERE, data);
      const { names, read } = columnsOf(WHERE, data);
      const statistics: TableValue[] = [];
      const marked: number[] = [];
      for (const [j, name] of names.entries()) {
        await checkpoint();
        const known = data.X.map((_, i) => read(data.X, i, j)).filter((value) => value !== null);
        statistics.push(learn(name, known));
        if (addIndicator && known.length < data.X.length) marked.push(j);
      }
      const kept = range(names.length).filter((j) => statistics[j] !== null);
      return {
        statistics: [...statistics],
        featureNames: [...kept.map((j) => names[j]), ...marked.map((j) => `missingindicator_${names[j]}`)],
        transform(X) {
          checkRows(WHERE, X);
          return X.map((_, i) => [
            ...kept.map((j) => read(X, i, j) ?? statistics[j]),
            ...marked.map((j) => (read(X, i, j) === null ? 1 : 0)),
          ]) as Value[][];
        },
      };
    },
  };
}
