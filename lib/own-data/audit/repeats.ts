import { sum } from "../../core/statistics";
import type { AuditTable } from "./audit-table";
import { combine, findSurprising, frequencies, isPrecise, matchProbabilities, type Repeats } from "./chance";
import { type Column, gather } from "./column";

/** A column with no more values than this says little about which row it is. */
const COARSE = 100;
const MAX_COLUMNS = 12;
/** So many pairs of rows would have agreed in the other columns, were a column not worked out from them. */
const MISSING_PAIRS = 5;

/** The columns without those that the others fix, as height and weight fix BMI. Those are no further evidence. */
async function withoutDerived(columns: Column[], rows: number[]): Promise<Column[]> {
  async function distinctRows(some: Column[]): Promise<number[]> {
    const codes = await combine(some.map((column) => column.codes));
    return [...gather(rows, (row) => codes[row]).values()].map(([first]) => first);
  }
  const distinct = await distinctRows(columns);
  let key = columns;
  for (const column of [...columns].sort((a, b) => b.distinct - a.distinct)) {
    const fewer = key.filter((other) => other !== column);
    if (fewer.length > 1 && (await distinctRows(fewer)).length === distinct.length) key = fewer;
  }
  const pairs = (sum(await matchProbabilities(key, distinct)) * distinct.length) / 2;
  return pairs >= MISSING_PAIRS ? key : columns;
}

/** A copy has its original's label, while strangers differ about as often as any two rows do. */
function areStrangers(sets: number[][], rows: number[], { cells, codes }: Column): boolean {
  const labelled = rows.filter((row) => cells[row] !== null);
  const chanceOfDiffering = 1 - sum(frequencies(labelled, (row) => codes[row])) / labelled.length ** 2;
  const differing = sets.filter(([a, b]) => cells[a] !== null && cells[b] !== null && codes[a] !== codes[b]);
  return differing.length > 0.4 * chanceOfDiffering * sets.length;
}

/**
 * The sets of `rows` that are equal in all `columns`, parted into copies and coincidences. Two patients of
 * the same sex, blood group and city are a coincidence; two with the same ten measurements are not. Coarse
 * columns can depend on each other in ways that their frequencies hide, so they are given a second look.
 */
export async function findRepeats(columns: Column[], rows: number[], table: AuditTable): Promise<Repeats> {
  const first = await findSurprising(columns, rows, table);
  const fine = columns.filter(({ distinct }) => distinct > COARSE);
  if (first.copies.length === 0 || fine.length > 2 || columns.some(({ role }) => role === "id")) return first;

  const key = columns.length <= MAX_COLUMNS ? await withoutDerived(columns, rows) : columns;
  const { copies, coincidences } =
    key.length < columns.length ? await findSurprising(key, rows, table) : first;
  const doubtful = copies.filter(([row]) => !columns.some((column) => isPrecise(column, row)));
  const cleared = new Set(areStrangers(doubtful, rows, table.label) ? doubtful : []);
  return { copies: copies.filter((set) => !cleared.has(set)), coincidences: [...coincidences, ...cleared] };
}
