import { checkpoint } from "../../core/cancellation";
import { DataError, quote } from "../../core/question";
import { gather } from "../audit/column";
import { labelsOf } from "./coding";
import { type Exam, partOf } from "./exam";
import { compare, type Contender, intervalOf, type Units, unitsOf } from "./judge";
import { MEASURES } from "./measures";
import { WHERE } from "./options";
import type { DecidingMetric, ResultComparison, SliceResult } from "./result";

const MOST_SLICES = 100;

/** Each pair, in the order given. */
export async function comparePairs(
  metric: DecidingMetric,
  contenders: Contender[],
  units: Units,
  seed: number,
): Promise<ResultComparison[]> {
  const comparisons: ResultComparison[] = [];
  for (const [k, a] of contenders.entries()) {
    for (const b of contenders.slice(k + 1)) {
      comparisons.push(compare(metric, a, b, units, seed));
      await checkpoint();
    }
  }
  return comparisons;
}

/** The deciding metric again, on the rows with each value of each column. */
export async function sliceResults(
  exam: Exam,
  columns: string[],
  metric: DecidingMetric,
  seed: number,
): Promise<SliceResult[]> {
  const slices: SliceResult[] = [];
  for (const column of columns) {
    const cells = exam.sheet.cells(column).map((cell) => cell ?? "（空）");
    const parts = gather(cells.keys(), (i) => cells[i]);
    if (parts.size > Math.min(MOST_SLICES, cells.length / 2)) {
      throw new DataError(
        WHERE,
        `"${column}" in slices has ${parts.size} values in ${cells.length} rows. Use a column of a few kinds, ${MOST_SLICES} at most.`,
        `${quote(column)}列有 ${parts.size} 种值，分得太细，没法分项来看。请选学科、难度这样只有几类的列。`,
      );
    }
    for (const value of labelsOf([...parts.keys()])) {
      const part = partOf(exam, parts.get(value)!);
      const units = unitsOf(part);
      const contenders = part.entries.flatMap((entry) => {
        const measured = MEASURES[metric](part, entry);
        return measured ? [{ name: entry.name, ...measured }] : [];
      });
      const models = contenders.map((one) => ({
        name: one.name,
        estimate: one.estimate,
        ...intervalOf(metric, one, units),
      }));
      const comparisons = await comparePairs(metric, contenders, units, seed);
      slices.push({ column, value: String(value), rows: part.truth.length, models, comparisons });
    }
  }
  return slices;
}
