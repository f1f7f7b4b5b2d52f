import { sum } from "../../core/statistics";
import type { NamedGrid, RawCell } from "./grid";
import { type DecimalMark, markOf, readNumber } from "./numbers";
import type { Source } from "./source";
import type { Statistic } from "./summary-labels";

/** Checks the arithmetic of a row that may sum up others. Zeros prove nothing, and are skipped. */
export class Checker {
  private readonly decimal: DecimalMark;

  constructor(source: Source, { rows, delimiter }: NamedGrid) {
    const marks = rows.slice(0, 50).flatMap((row) => row.map((cell) => markOf(String(cell).trim())));
    const hasCommas = marks.includes(",") && (delimiter === ";" || !marks.includes("."));
    this.decimal = source.options.decimal ?? (hasCommas ? "," : ".");
  }

  private numberOf(cell: RawCell | undefined): number | undefined {
    if (typeof cell === "string") return readNumber(cell.trim(), this.decimal);
    return typeof cell === "number" ? cell : undefined;
  }

  private columnOf(rows: RawCell[][], j: number): number[] {
    return rows.map((row) => this.numberOf(row[j])).filter((value) => value !== undefined);
  }

  /** How many numbers of `row` are the statistic of their column, as far as their digits go; and out of how many. */
  compare(row: RawCell[], others: RawCell[][], statistic: Statistic): { agree: number; of: number } {
    const result = { agree: 0, of: 0 };
    for (const [j, cell] of row.entries()) {
      const number = this.numberOf(cell);
      const values = number ? this.columnOf(others, j) : [];
      if (!number || values.length === 0) continue;
      const decimals = String(number).split(".")[1]?.length ?? 0;
      const allowed = Math.min(0.51 * 10 ** -decimals, 0.02 * Math.abs(number)) + 1e-9 * Math.abs(number);
      result.of++;
      if (statistic(values).some((expected) => Math.abs(expected - number) <= allowed)) result.agree++;
    }
    return result;
  }

  /** True if a number of `row` is above all of its column and near their sum, as a total is even if out of date. */
  towers(row: RawCell[], others: RawCell[][]): boolean {
    return row.some((cell, j) => {
      const number = this.numberOf(cell);
      if (!number || !others.every((other) => (this.numberOf(other[j]) ?? 0) < number)) return false;
      const addends = this.columnOf(others, j).filter(Boolean);
      return addends.length >= Math.max(2, Math.min(3, others.length)) && number >= 0.8 * sum(addends);
    });
  }
}
