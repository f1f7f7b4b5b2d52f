import { checkpoint } from "../../core/cancellation";
import { range, sum } from "../../core/statistics";
import { poissonTail } from "../../inference/distributions";
import type { AuditTable } from "./audit-table";
import { type Column, encode, gather } from "./column";

/** Leaving columns out only makes a repeat look more likely, so this limit errs on the side of silence. */
const MAX_COLUMNS = 24;
/** A row is rare if a table of this size would hold fewer chance twins of it than this. */
const RARE = 0.05;
/** Allows for dependence among the columns that pairs of them do not show. */
const SAFETY = 3;
/** How often chance may pass for a finding, in any one test. */
export const LEVEL = 0.003;

/** One code for each distinct combination of values. */
export async function combine(columns: Int32Array[]): Promise<Int32Array> {
  let joined = columns[0];
  for (const codes of columns.slice(1)) {
    await checkpoint();
    joined = encode(Array.from(joined, (code, row) => code * codes.length + codes[row]));
  }
  return joined;
}

/** For each of `rows`, how many of them have its key. */
export function frequencies(rows: number[], keyOf: (row: number) => number): number[] {
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(keyOf(row), (counts.get(keyOf(row)) ?? 0) + 1);
  return rows.map((row) => counts.get(keyOf(row))!);
}

/** A measurement with many digits does not come up twice by chance. */
export function isPrecise({ cells, distinct }: Column, row: number): boolean {
  const cell = cells[row];
  if (typeof cell !== "number" || Number.isInteger(cell) || distinct < 0.3 * cells.length) return false;
  return Number(cell.toPrecision(7)) !== Number(cell.toPrecision(12));
}

/**
 * For each of the distinct `rows`, the probability that a new row would equal it. It is the product of each
 * value's frequency, taken among the rows that agree in the column most closely tied to it, so that a city
 * and its province do not count as two coincidences.
 */
export async function matchProbabilities(all: Column[], rows: number[]): Promise<number[]> {
  const columns = [...all].sort((a, b) => b.distinct - a.distinct).slice(0, MAX_COLUMNS);
  const sample = rows.filter((_, k) => k % Math.ceil(rows.length / 2000) === 0);
  const pair = (a: Column, b: Column) => (row: number) => a.codes[row] * b.codes.length + b.codes[row];
  const twins = (keyOf: (row: number) => number): number =>
    frequencies(sample, keyOf).reduce((total, count) => total + count - 1, 0);

  const probabilities = rows.map(() => 1);
  for (const [j, column] of columns.entries()) {
    await checkpoint();
    const ties = columns
      .slice(0, j)
      .map((other) => twins(pair(other, column)) / (twins((row) => other.codes[row]) + 10));
    const parent = columns[ties.indexOf(Math.max(...ties))] ?? column;
    const alone = frequencies(rows, (row) => column.codes[row]);
    const together = frequencies(rows, pair(parent, column));
    const given = frequencies(rows, (row) => parent.codes[row]);
    rows.forEach((row, k) => {
      const tied = j > 0 && given[k] > 1 ? (together[k] - 1) / (given[k] - 1) : 0;
      probabilities[k] *= Math.max(isPrecise(column, row) ? 1e-6 : alone[k] / rows.length, tied);
    });
  }
  return probabilities;
}

/** True if test rows are found in training far more often than training rows are found there again. */
function copiedAcross(sets: number[][], nTrain: number): boolean {
  let [train, repeated, test, matched, matchedSets] = [0, 0, 0, 0, 0];
  for (const set of sets) {
    const inTrain = set.filter((row) => row < nTrain).length;
    train += inTrain;
    test += set.length - inTrain;
    if (inTrain > 1) repeated += inTrain;
    if (inTrain > 0) matched += set.length - inTrain;
    if (inTrain > 0 && inTrain < set.length) matchedSets++;
  }
  const expected = (test * (repeated + 4)) / (train + 4);
  return matched > 2 * expected && poissonTail(matchedSets, 1.5 * expected) < LEVEL;
}

export interface Repeats {
  copies: number[][];
  coincidences: number[][];
}

/** Takes for copies the sets of equal rows that the frequencies of their values do not explain. */
export async function findSurprising(
  columns: Column[],
  rows: number[],
  { nTrain, label }: AuditTable,
): Promise<Repeats> {
  if (columns.length === 0) return { copies: [], coincidences: [] };
  const codes = await combine(columns.map((column) => column.codes));
  const filled = rows.filter((row) => columns.some(({ cells }) => cells[row] !== null));
  const sets = [...gather(filled, (row) => codes[row]).values()];
  const repeated = sets.filter((set) => set.length > 1);
  const isKey = ({ role, distinct }: Column): boolean => role === "category" && distinct === sets.length;
  // A short list of kinds, each met many times, is a category however many columns describe it.
  const fewKinds = sets.length < 0.3 * filled.length && (sets.length < 20 || columns.some(isKey));
  // So are a few columns, such as a flight's route, that repeat all the time with different outcomes.
  const mixed = repeated.filter((set) => new Set(set.flatMap((row) => label.cells[row] ?? [])).size > 1);
  const recurs =
    columns.length <= 4 &&
    sets.length < 0.7 * filled.length &&
    mixed.length > 0.25 * repeated.length &&
    mixed.length >= 20;
  if (repeated.length === 0 || fewKinds || recurs) return { copies: [], coincidences: repeated };
  if (copiedAcross(sets, nTrain)) return { copies: repeated, coincidences: [] };

  const twins = (
    await matchProbabilities(
      columns,
      sets.map(([first]) => first),
    )
  ).map((p) => p * filled.length);
  const repeatsBetween = (low: number, high: number): { seen: number; expected: number } => {
    const band = range(sets.length).filter((k) => twins[k] >= low && twins[k] < high);
    return {
      seen: band.filter((k) => sets[k].length > 1).length,
      expected: sum(band.map((k) => twins[k] / 2)),
    };
  };
  // Copies of very rare rows must not drown among the coincidences of the merely rare.
  let limit =
    [RARE, RARE / 100].find((high) => {
      const { seen, expected } = repeatsBetween(0, high);
      return poissonTail(seen, SAFETY * expected) < LEVEL;
    }) ?? 0;
  // Once there are copies, commoner rows count too, for as long as most of their repeats are beyond chance.
  while (limit > 0 && limit < 1) {
    const { seen, expected } = repeatsBetween(limit, 3 * limit);
    if (seen < 2 * expected) break;
    limit *= 3;
  }
  return {
    copies: sets.filter((set, k) => set.length > 1 && twins[k] < limit),
    coincidences: sets.filter((set, k) => set.length > 1 && twins[k] >= limit),
  };
}
