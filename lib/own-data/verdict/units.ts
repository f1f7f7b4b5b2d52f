import { range } from "../../core/statistics";
import type { AuditTable } from "../audit/audit-table";
import { gather } from "../audit/column";
import { unitsOf } from "../audit/sampling";

/** With fewer units than this, winning every one is not enough for p < 0.05. */
export const MIN_UNITS = 6;

/** A division of the test rows into parts that count as independent. A part lists positions among those rows. */
export interface Units {
  /** In Chinese, to follow a count. */
  name: string;
  parts: number[][];
}

/** The test rows of each time, earliest first. */
export function momentsOf({ time }: AuditTable, rows: number[]): number[][] {
  if (!time) return [];
  return [...gather(range(rows.length), (k) => time.numbers![rows[k]]!)]
    .sort(([a], [b]) => a - b)
    .map(([, part]) => part);
}

/**
 * The ways in which test rows hang together. Rows of one group, and copies, are one unit. So are the rows
 * of a stretch of time, since a good or bad spell lasts. A result must hold whichever way is taken.
 */
export function divideIntoUnits(table: AuditTable, copyOf: number[], rows: number[]): Units[] {
  const unitOf = unitsOf(table, copyOf);
  const parts = [...gather(range(rows.length), (k) => unitOf[rows[k]]).values()];
  const own = { name: table.group ? "组" : table.time ? "个测试样本" : "个独立的测试样本", parts };
  const moments = momentsOf(table, rows);
  if (moments.length < MIN_UNITS) return [own];
  const count = Math.min(moments.length, 30, Math.max(20, Math.round(Math.sqrt(moments.length))));
  const stretches = gather(range(moments.length), (k) => Math.floor((k * count) / moments.length));
  return [
    { name: "个时段", parts: [...stretches.values()].map((list) => list.flatMap((k) => moments[k])) },
    own,
  ];
}
