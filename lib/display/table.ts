import type { DataFrame } from "../core/danfo";
import { formatCount, InputError } from "../core/errors";
import type { MimeBundle } from "../core/host";
import { checkInteger, checkOptions, suggest } from "../core/options";
import { range } from "../core/statistics";
import { commonWriter, isMissing, type NumberFormat, numberWriter, writeValue } from "./format";
import { toFrame } from "./frames";
import { type Grid, gridBundle } from "./grid";
import { show } from "./output";

export interface TableOptions<Row = Record<string, unknown>> {
  /** A line above the table. */
  caption?: string;
  /** How to write the numbers of a column: `{ 准确率: ".1%" }`. */
  format?: Record<string, NumberFormat>;
  /** A longer table shows its first and last rows, and says so. Default 40. */
  maxRows?: number;
  /** Which cells to emphasise. */
  highlight?: (row: Row, column: string) => boolean;
}

const MAX_COLUMNS = 30;
const MAX_CHARACTERS = 300;
const GAP = { text: "⋮" };

/** The indices to show of `count` rows: all of them, or the first and last few. */
export function visibleRows(count: number, maxRows: number): number[] {
  if (count <= maxRows) return range(count);
  return [...range(Math.ceil(maxRows / 2)), ...range(count - Math.floor(maxRows / 2), count)];
}

function shorten(text: string): string {
  const characters = text.length > MAX_CHARACTERS ? [...text] : [];
  if (characters.length <= MAX_CHARACTERS) return text;
  return `${characters.slice(0, MAX_CHARACTERS).join("")}…（共 ${formatCount(characters.length)} 字）`;
}

/** A table that may be too large to build: only the cells that are shown are asked for. */
export interface TableSource {
  rowCount: number;
  columns: string[];
  cell(row: number, column: number): unknown;
  /** What to put before each row; rows that are cut are numbered in any case. */
  rowName?(row: number): string | number;
}

export function sourceBundle(source: TableSource, options: TableOptions = {}): MimeBundle {
  const { caption, format = {}, maxRows = 40, highlight } = options;
  const { rowCount, columns } = source;
  const shown = visibleRows(rowCount, maxRows);
  const heads = columns.slice(0, MAX_COLUMNS);
  const values = shown.map((i) => heads.map((_, j) => source.cell(i, j)));

  const numbersIn = (j: number): number[] => values.map((row) => row[j]).filter((v) => typeof v === "number");
  const writers = heads.map((name, j) =>
    Object.hasOwn(format, name) ? numberWriter("table", format[name]) : commonWriter(numbersIn(j)),
  );
  const isFigure = (value: unknown): boolean =>
    typeof value === "string"
      ? /^([+−-]?[\d,]+(\.\d+%?|%)|—|无定义|)$/.test(value)
      : typeof value === "number" || isMissing(value);
  const grid: Grid = {
    caption: caption === undefined ? undefined : String(caption),
    heads: heads.map(shorten),
    numeric: heads.map((_, j) => values.every((row) => isFigure(row[j]))),
    rows: values.map((row) => {
      const record = Object.fromEntries(heads.map((name, j) => [name, row[j]]));
      return row.map((value, j) => ({
        text: shorten(
          typeof value === "number" && !isMissing(value) ? String(writers[j](value)) : writeValue(value),
        ),
        highlighted: highlight?.(record, heads[j]),
      }));
    }),
  };

  const isCut = shown.length < rowCount;
  if (source.rowName || isCut) {
    grid.heads.unshift("");
    grid.numeric.unshift(false);
    grid.rows.forEach((row, k) => row.unshift({ text: String(source.rowName?.(shown[k]) ?? shown[k]) }));
  }
  const notes: string[] = rowCount === 0 ? ["没有数据。"] : [];
  if (isCut) {
    const first = Math.ceil(maxRows / 2);
    grid.rows.splice(first, 0, Array(grid.heads.length).fill(GAP));
    notes.push(`共 ${formatCount(rowCount)} 行，只显示前 ${first} 行和后 ${maxRows - first} 行。`);
  }
  if (heads.length < columns.length)
    notes.push(`共 ${formatCount(columns.length)} 列，只显示前 ${heads.length} 列。`);
  return gridBundle({ ...grid, note: notes.join("") });
}

function frameSource({ columns, index, values }: DataFrame): TableSource {
  const hasOwnIndex = index.some((name, i) => name !== i);
  return {
    rowCount: values.length,
    columns: columns.map(String),
    cell: (i, j) => (values as unknown[][])[i][j],
    rowName: hasOwnIndex ? (i) => index[i] : undefined,
  };
}

/** What `table` shows, as an output. */
export function tableBundle<Row extends object>(
  data: DataFrame | readonly Row[],
  options: TableOptions<Row> = {},
): MimeBundle {
  checkOptions("table", options, ["caption", "format", "maxRows", "highlight"]);
  if (options.maxRows !== undefined) checkInteger("table", "maxRows", options.maxRows, 2, 10_000);
  const source = frameSource(toFrame("table", data));
  for (const name of Object.keys(options.format ?? {})) {
    if (source.rowCount === 0 || source.columns.includes(name)) continue;
    throw new InputError(
      "table",
      `format names the column "${name}", but there is none.${suggest(name, source.columns)} ` +
        `The columns are ${source.columns.join(", ")}.`,
    );
  }
  return sourceBundle(source, options as TableOptions);
}

/**
 * Shows a danfo DataFrame as a table. Given rows of named values, it makes the DataFrame first.
 *
 * @example
 * table([{ 方法: "留出法", 准确率: 0.96 }], { caption: "鸢尾花", format: { 准确率: ".1%" } });
 */
// A DataFrame's rows have no static type, and `any` lets a cell compare their values without a cast.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function table<Row extends object = Record<string, any>>(
  data: DataFrame | readonly Row[],
  options?: TableOptions<Row>,
): void {
  show(tableBundle(data, options));
}
