import type { CsvError, Options } from "csv-parse/sync";
import { packages } from "../../core/platform/packages";
import { withProgress } from "../../core/progress";
import { lineAt, type Source } from "./source";

const PIECE_LENGTH = 2 ** 16;
const MAX_SHARED = 4096;

export const ANY_WIDTH: Options = { record_delimiter: "\n", relax_column_count: true };

export interface CsvRows {
  /** The rows up to the first error. */
  rows: string[][];
  lines: number[];
  /** The line on which the row with an error starts. */
  errorLine?: number;
}

/** The rows of a piece of text up to its first error. */
function parsePiece(piece: string, options: Options): { rows: string[][]; error?: CsvError } {
  const parse = (more?: Options): string[][] =>
    packages.csvParse().parse(piece, { ...ANY_WIDTH, ...options, ...more });
  try {
    return { rows: parse() };
  } catch (thrown) {
    const error = thrown as CsvError;
    if (typeof error.records !== "number") throw error;
    return { rows: error.records > 0 ? parse({ to: error.records }) : [], error };
  }
}

/** In a column of few different values, one string stands for each. That saves a quarter of the memory. */
function sharingFields(): (field: string, column: number) => string {
  const columns: Map<string, string>[] = [];
  return (field, j) => {
    const known = (columns[j] ??= new Map());
    if (known.size > MAX_SHARED) return field;
    return known.get(field) ?? (known.set(field, field), field);
  };
}

/** Parses the text some lines at a time, so that a long file shows progress and can be interrupted. */
export function parseRows(source: Source, text: string, options: Options): Promise<CsvRows> {
  return withProgress("读取文件", text.length, async (step) => {
    const result: CsvRows = { rows: [], lines: [] };
    const share = sharingFields();
    let [start, line, length] = [0, 1, PIECE_LENGTH];
    while (start < text.length) {
      const end = text.indexOf("\n", start + length) + 1 || text.length;
      const { rows, error } = parsePiece(text.slice(start, end), options);
      const firstLine = line;
      for (const row of rows) {
        result.rows.push(row.map(share));
        result.lines.push(line++);
        for (const field of row) if (field.includes("\n")) line += lineAt(field, Infinity) - 1;
      }
      let next = end;
      if (error) {
        // A piece may end inside a quoted field. Then the next starts with that row.
        const isCut = error.code === "CSV_QUOTE_NOT_CLOSED" && text.includes('"', end);
        if (!isCut) return { ...result, errorLine: line };
        next = start;
        for (let k = firstLine; k < line; k++) next = text.indexOf("\n", next) + 1;
      }
      length = next === start ? 2 * length : PIECE_LENGTH;
      await step(next - start);
      await source.pause();
      start = next;
    }
    return result;
  });
}
