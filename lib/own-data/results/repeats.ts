/** Ids that occur more than once, and what tells their rows apart. */
import { type Question, quote } from "../../core/question";
import type { Cell } from "../read/frame-columns";
import { choicesOf, type Sheet } from "./sheet";
import { count, tally } from "./values";

/** Enough for MMLU's subjects. */
const MOST_KINDS = 100;

/** For each row, the first row with its id. A row with no id stands alone. */
export function firstRows(ids: readonly Cell[]): number[] {
  const first = new Map<Cell, number>();
  return ids.map((id, i) => {
    if (id !== null && !first.has(id)) first.set(id, i);
    return first.get(id) ?? i;
  });
}

/** Whether a row is the first, or the last, with its id. */
export function isKept(first: number[], which: "first" | "last"): (i: number) => boolean {
  if (which === "first") return (i) => first[i] === i;
  const last = new Map(first.map((row, i) => [row, i]));
  return (i) => last.get(first[i]) === i;
}

/** Of `columns`, those in which some repeat differs from its first row. */
export function differingColumns(sheet: Sheet, first: number[], columns: string[]): string[] {
  return columns.filter((column) => sheet.cells(column).some((cell, i, cells) => cell !== cells[first[i]]));
}

/** Where a column of few values, such as `filter` or `turn`, tells the repeats apart: which value is meant? */
export function askWhichRows(
  sheet: Sheet,
  first: number[],
  columns: string[],
  fact: string,
): Question | undefined {
  const ids = count(first, (row, i) => row === i);
  // A few stray repeats differ in many columns by chance.
  if (ids > 0.9 * first.length) return undefined;
  const [best] = columns
    .flatMap((column) => {
      const cells = sheet.cells(column);
      const kinds = [...tally(cells).keys()];
      if (kinds.length > Math.min(MOST_KINDS, first.length / 2)) return [];
      const pairs = new Set(cells.map((cell, i) => first[i] * (MOST_KINDS + 1) + kinds.indexOf(cell!))).size;
      return pairs >= Math.min(first.length, 2 * ids) ? [{ column, kinds, pairs }] : [];
    })
    .sort(
      (a, b) =>
        b.pairs / b.kinds.length - a.pairs / a.kinds.length || a.kinds.join().length - b.kinds.join().length,
    );
  if (!best) return undefined;
  return {
    option: "where",
    about: best.column,
    text: `${fact}，区别在${quote(best.column)}列。评估其中的哪一种？`,
    choices: [...choicesOf(best.kinds), { label: "都要", value: best.kinds }],
  };
}
