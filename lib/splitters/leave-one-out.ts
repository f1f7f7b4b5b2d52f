import { InputError } from "../core/errors";
import { checkOptions } from "../core/options";
import { range } from "../core/statistics";
import type { Splitter } from "../core/types";
import { defineSplitter, holdOutEachFold } from "./define-splitter";

/**
 * Leave-one-out: k-fold cross-validation with one row in each fold. Nothing about it is random and every
 * model sees all rows but one, at the cost of one fit for each row.
 *
 * @example
 * leaveOneOut().getNSplits(loadIris()); // 150
 */
export function leaveOneOut(options: Record<string, never> = {}): Required<Splitter> {
  checkOptions("leaveOneOut", options, []);
  return defineSplitter("leaveOneOut", ({ X: { length: nRows } }) => {
    if (nRows === 1)
      throw new InputError("leaveOneOut", "the data has only 1 row. A split needs at least 2.");
    return { nSplits: nRows, splits: () => holdOutEachFold(range(nRows), nRows) };
  });
}
