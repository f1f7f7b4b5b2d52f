import { mean, range } from "../../core/statistics";
import { type AuditTable, errorOf, targetOf } from "./audit-table";
import { type Column, encode, gather } from "./column";
import { typical } from "./one-column-model";

/** The oldest forecast there is: tomorrow will be like today. */
export interface Previous {
  /** For each row, the target at the latest earlier time in its series; null where there is none. */
  values: (number | null)[];
  /** The row that each value was taken from; null where there is none, or it stands for several. */
  sources: (number | null)[];
  /** The columns that say which series a row belongs to, if the table holds several. */
  within: string[];
  /** True if most rows share their time with others of their series, whose typical label then stands for all. */
  isPooled: boolean;
}

/** Each row's series: the same number for the same values in `columns`. */
function seriesOf(columns: Column[], size: number): Int32Array {
  return encode(range(size).map((row) => columns.map(({ codes }) => codes[row]).join()));
}

/** True for a share's name or a shop's number: one row for each of them, at most of the times. */
function namesSeries(columns: Column[], { time, size }: AuditTable): boolean {
  if (columns.length === 0 || columns.some(({ distinct }) => distinct * time!.distinct > 2 * size))
    return false;
  const count = (list: Column[]): number => new Set(seriesOf(list, size)).size;
  return count(columns) * time!.distinct <= 2 * size && count([...columns, time!]) >= 0.98 * size;
}

/**
 * The previous value of the label. A table may be one series, or one for each group, share or shop: of these
 * readings, the one that forecasts best is taken. Rows of one time never see each other's labels.
 * For new groups, the groups are dealt into two halves and each sees only the other's, so none sees its own.
 */
export function findPrevious(table: AuditTable, forNewGroups = false): Previous | undefined {
  const { time, group, label, features, size, task } = table;
  if (!time) return undefined;
  const at = (row: number): number => time.numbers![row]!;
  const rows = range(size).filter((row) => at(row) !== null && label.cells[row] !== null);
  if (rows.length === 0) return undefined;
  rows.sort((a, b) => at(a) - at(b));
  const target = targetOf(table);
  const guessFrom = (some: number[]): number =>
    typical(
      some.map((row) => target[row]),
      task === "classification",
    );
  const otherwise = guessFrom(rows);

  const halfOf = (row: number): number => (forNewGroups && group ? group.codes[row] % 2 : 0);
  const halfSeenBy = (row: number): number => (forNewGroups && group ? 1 - halfOf(row) : 0);

  function within(columns: Column[]): Previous & { error: number } {
    const series = seriesOf(columns, size);
    const values = new Array<number | null>(size).fill(null);
    const sources = [...values];
    let moments = 0;
    for (const own of gather(rows, (row) => series[row]).values()) {
      const last = new Map<number, [value: number, source: number | null]>();
      for (const together of gather(own, at).values()) {
        for (const row of together) [values[row], sources[row]] = last.get(halfSeenBy(row)) ?? [null, null];
        for (const [half, some] of gather(together, halfOf))
          last.set(half, [guessFrom(some), some.length === 1 ? some[0] : null]);
        moments++;
      }
    }
    const error = mean(rows.map((row) => errorOf(table, target[row], values[row] ?? otherwise)));
    return {
      values,
      sources,
      within: columns.map(({ name }) => name),
      isPooled: moments < rows.length / 1.5,
      error,
    };
  }

  const categories = [...(group ? [group] : []), ...features.filter(({ role }) => role === "category")];
  const keys = time.distinct > size / 1.5 ? [] : [...features.map((column) => [column]), categories];
  const readings = [[], ...(group ? [[group]] : []), ...keys.filter((key) => namesSeries(key, table))];
  return readings
    .filter((key) => !(forNewGroups && key.includes(group!)))
    .map(within)
    .reduce((best, one) => (one.error < best.error ? one : best));
}
