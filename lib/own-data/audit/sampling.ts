import { createRandom } from "../../core/random";
import type { AuditTable } from "./audit-table";
import { gather } from "./column";

/** What counts as one independent observation: a group if there are groups, otherwise a family of copies. */
export function unitsOf({ group, size }: AuditTable, copyOf: number[]): number[] {
  return copyOf.map((first, row) => (group && group.cells[row] !== null ? size + group.codes[row] : first));
}

/** At most `limit` of `rows`, one from each family of copies. The draw is the same on every run. */
export function sampleRows(rows: number[], copyOf: number[], limit: number): number[] {
  const distinct = [...gather(rows, (row) => copyOf[row]).values()].map(([first]) => first);
  return createRandom(0).shuffle(distinct).slice(0, limit);
}

/** Deals shuffled rows into folds, a whole unit at a time. */
export function dealFolds(rows: number[], unitOf: (row: number) => number, count: number): number[][] {
  const folds = Array.from({ length: count }, (): number[] => []);
  [...gather(rows, unitOf).values()].forEach((unit, k) => unit.forEach((row) => folds[k % count].push(row)));
  return folds;
}
