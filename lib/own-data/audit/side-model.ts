import { checkpoint } from "../../core/cancellation";
import { range } from "../../core/statistics";
import type { Column } from "./column";
import { termsOf } from "./terms";

const BINS = 8;

/** A column as a model sees it: for each row, a list of marks (its category, its bin, or its words). */
export type Marks = Map<number, (string | number)[]>;

/** A number's mark is its bin, cut at the quantiles of both sides together. */
export async function markRows(column: Column, rows: number[]): Promise<Marks> {
  const { role, cells, codes, numbers, distinct } = column;
  const binned = numbers && distinct > 2 * BINS;
  const sorted = Float64Array.from(binned ? rows.flatMap((row) => numbers[row] ?? []) : []).sort();
  const cuts = range(1, BINS).map((k) => sorted[Math.floor((k * sorted.length) / BINS)]);
  // A value that fills a whole quantile, such as a 0, gets a bin to itself.
  const binOf = (value: number): number =>
    cuts.filter((cut) => cut < value).length +
    cuts.filter((cut, k) => cut === value && cuts[k + 1] === cut).length / BINS;
  const marks: Marks = new Map();
  for (const row of rows) {
    if (marks.size % 256 === 0) await checkpoint();
    if (role === "text") marks.set(row, [...termsOf(String(cells[row] ?? "").slice(0, 1000))]);
    else marks.set(row, [binned ? (numbers[row] === null ? -1 : binOf(numbers[row])) : codes[row]]);
  }
  return marks;
}

/** How many training rows and how many test rows have each mark. */
export function countMarks(
  marks: Marks,
  rows: number[],
  nTrain: number,
): Map<string | number, [number, number]> {
  const counts = new Map<string | number, [number, number]>();
  for (const row of rows) {
    for (const mark of marks.get(row)!) {
      if (!counts.has(mark)) counts.set(mark, [0, 0]);
      counts.get(mark)![row < nTrain ? 0 : 1]++;
    }
  }
  return counts;
}

/** Naive Bayes, fitted on `fitted`: for each of `scored`, the evidence that it is a test row. */
export function scoreSides(marks: Marks, fitted: number[], scored: number[], nTrain: number): number[] {
  const counts = countMarks(marks, fitted, nTrain);
  const tested = fitted.filter((row) => row >= nTrain).length / fitted.length;
  // Each count is padded with two rows that divide as all rows do, so a rare mark says little.
  const weightOf = (mark: string | number): number => {
    const [train, test] = counts.get(mark) ?? [0, 0];
    return Math.log((test / tested + 2) / (train / (1 - tested) + 2)) || 0;
  };
  return scored.map((row) => {
    const list = marks.get(row)!;
    return list.reduce((total: number, mark) => total + weightOf(mark), 0) / Math.sqrt(list.length || 1);
  });
}
