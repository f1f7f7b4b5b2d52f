import { findColumn } from "../../core/column-names";
import type { DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { DataError, quote } from "../../core/question";
import { range } from "../../core/statistics";
import { type Cell, cellsOf, placeInChinese, placeOf, toCell } from "../read/frame-columns";
import { type Notice, noticesOf } from "../read/notices";
import { readRows } from "../read/read-table";
import { mapTexts, tally, valueOf } from "./values";

/** For each column, the value that a row must have, or a list of those that it may. */
export type Where = Record<string, string | number | boolean | readonly (string | number | boolean)[]>;

/** What is needed of a DataFrame or a file. Places are in English, and spots in Chinese. */
interface Table {
  columns: string[];
  index: (string | number)[];
  notices: Notice[];
  cells(column: string): Cell[];
  place(row: number): string;
  spot(row: number): string;
}

export function tableOf(frame: DataFrame): Table {
  return {
    columns: frame.columns,
    index: frame.index,
    notices: noticesOf(frame),
    cells: (column) => cellsOf(frame, column),
    place: (row) => placeOf(frame, row),
    spot: (row) => placeInChinese(frame, row),
  };
}

/** A file kept as columns, which take far less memory than a DataFrame's rows. */
export async function tableIn(path: string, asText?: string[]): Promise<Table> {
  const { source, grid } = await readRows(path, { asText });
  const { names, lines, index } = grid;
  const columns = names.map((_, j) => grid.rows.map((row) => toCell(row[j])));
  grid.rows = [];
  return {
    columns: names,
    index: lines.map((line, row) => (index ? index[line - 1] : row)),
    notices: source.notices,
    cells: (column) => columns[names.indexOf(column)],
    place: (row) => source.place(lines[row]),
    spot: (row) => source.lineInChinese(lines[row]),
  };
}

/** Some of the rows of a table. */
export class Sheet {
  private readonly read = new Map<string, Cell[]>();

  constructor(
    /** The function that errors name. */
    readonly caller: string,
    readonly table: Table,
    readonly rows = range(table.index.length),
  ) {}

  get columns(): string[] {
    return this.table.columns;
  }

  /** The real name of the column that an option names. */
  find(option: string, name: unknown): string {
    return findColumn(this.caller, option, name, this.columns);
  }

  cells(column: string): Cell[] {
    if (!this.read.has(column)) {
      const all = this.table.cells(column);
      this.read.set(column, all.length === this.rows.length ? all : this.rows.map((row) => all[row]));
    }
    return this.read.get(column)!;
  }

  values(column: string): Cell[] {
    return mapTexts(this.cells(column), valueOf);
  }

  /** Where row `i` is, in English. */
  place(i: number): string {
    return this.table.place(this.rows[i]);
  }

  /** The same in Chinese. */
  spot(i: number): string {
    return this.table.spot(this.rows[i]);
  }

  keep(holds: (i: number) => boolean): Sheet {
    return this.rows.every((_, i) => holds(i)) ? this : this.at(range(this.rows.length).filter(holds));
  }

  at(positions: number[]): Sheet {
    return new Sheet(
      this.caller,
      this.table,
      positions.map((i) => this.rows[i]),
    );
  }

  /** The rows that `where` picks. */
  pick(where: Where): Sheet {
    return Object.entries(where).reduce<Sheet>((sheet, [name, given]) => {
      const column = sheet.find("a key of where", name);
      const wanted = new Set([given].flat().map((one) => valueOf(String(one))));
      const values = sheet.values(column);
      const picked = sheet.keep((i) => wanted.has(values[i]));
      if (picked.rows.length > 0) return picked;
      const present = [...tally(sheet.cells(column)).keys()].slice(0, 100);
      throw new DataError(
        this.caller,
        `no row has ${describe(given)} in "${column}". It holds ${describe(present)}.`,
        `${quote(column)}列没有${quote(given)}，只有${listed(present)}。请从中选一个。`,
        {
          option: "where",
          about: column,
          text: `取${quote(column)}是哪个值的行？`,
          choices: choicesOf(present),
        },
      );
    }, this);
  }
}

export function checkRecord(caller: string, option: string, value: unknown, example: string): void {
  if (value === undefined || (typeof value === "object" && value !== null && !Array.isArray(value))) return;
  throw new InputError(caller, `${option} is ${describe(value)}. Use an object, such as ${example}.`);
}

/** Names in a Chinese sentence. */
export function listed(names: readonly unknown[], most = 6): string {
  return names.slice(0, most).map(quote).join("、") + (names.length > most ? "等" : "");
}

export function choicesOf(values: readonly (string | number)[]): { label: string; value: unknown }[] {
  return values.map((value) => ({ label: String(value), value }));
}
