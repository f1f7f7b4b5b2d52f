import type { CsvError, Options } from "csv-parse";
import { packages } from "../../core/platform/packages";
import { withProgress } from "../../core/progress";
import { isBlank, lineAt, mostCommon, type Grid, type Source } from "./source";

const CHUNK_BYTES = 2 ** 17;
const DELIMITERS = ["\t", ";", ",", "|"];
const ANY_WIDTH: Options = { record_delimiter: "\n", relax_column_count: true };

/** The delimiter that cuts the most lines into the same number of fields. */
function guessDelimiter(text: string, path: string): string {
  const { parse } = packages.csvParseSync();
  const sample = text.slice(0, 2 ** 16).trim();
  const agreement = (delimiter: string, quote: boolean): number => {
    const lenient = {
      ...ANY_WIDTH,
      relax_quotes: true,
      skip_records_with_error: true,
      skip_empty_lines: true,
    };
    const widths = parse(sample, { ...lenient, delimiter, quote, to: 60 }).map((row) => row.length);
    const usual = mostCommon(widths) ?? 1;
    const share = usual > 1 ? widths.filter((width) => width === usual).length / widths.length : 0;
    if (widths[0] > 1) return share + (widths[0] === usual ? 0.5 : 0.1);
    // Below a title, the header and a row must agree. One column of text with some ";" in it does not.
    return share >= 0.5 && share * widths.length >= 2 ? share : 0;
  };
  // A tab-separated file may have stray quotes, which hide its delimiters from a parser that obeys them.
  const scores = DELIMITERS.map((d) => Math.max(agreement(d, true), d === "\t" ? agreement(d, false) : 0));
  const best = Math.max(...scores);
  if (best > 0) return DELIMITERS[scores.indexOf(best)];
  if (agreement("，", true) === 1.5) return "，";
  return /\.csv$/i.test(path) ? "," : "\t";
}

/** The rows up to the first error, the line of the row that has it, and the error. */
async function parseRows(source: Source, bytes: Uint8Array, options: Options) {
  const { parse } = packages.csvParse();
  const parser = parse({ ...ANY_WIDTH, ...options });
  const result = {
    rows: [] as string[][],
    lines: [] as number[],
    line: 1,
    error: undefined as CsvError | undefined,
  };
  parser.on("error", (error: CsvError) => (result.error = error));
  parser.on("data", (row: string[]) => {
    result.rows.push(row);
    result.lines.push(result.line++);
    for (const field of row) if (field.includes("\n")) result.line += lineAt(field, Infinity) - 1;
  });
  const closed = new Promise((resolve) => parser.on("close", resolve));
  await new Promise((resolve) => parser.on("resume", resolve));
  await withProgress("读取文件", bytes.length, async (step) => {
    for (let at = 0; at < bytes.length && !result.error; at += CHUNK_BYTES) {
      await new Promise((resolve) => parser.write(bytes.subarray(at, at + CHUNK_BYTES), resolve));
      await step(CHUNK_BYTES);
      await source.pause();
    }
  });
  parser.end();
  await closed;
  return result;
}

function isRectangular(rows: string[][]): boolean {
  const widths = rows.filter((row) => !row.every(isBlank)).map((row) => row.length);
  const usual = mostCommon(widths) ?? 0;
  return widths.slice(widths.indexOf(usual)).every((width) => width === usual);
}

/** Cuts delimited text into fields, so that a stray quote never swallows the rows after it. */
export async function readDelimited(source: Source, text: string): Promise<Grid> {
  // Excel's way to name the delimiter. The line is emptied, not removed, so that line numbers hold.
  const declared = /^"?sep=(.)"?(?=\n)/i.exec(text);
  if (declared) text = text.slice(declared[0].length);
  const { quotes, delimiter = declared?.[1] ?? guessDelimiter(text, source.path) } = source.options;
  const bytes = new TextEncoder().encode(text);
  const read = async (options: Options) => ({
    ...(await parseRows(source, bytes, { delimiter, ...options })),
    delimiter,
  });
  if (quotes === false) return read({ quote: false });

  const strict = await read({ trim: delimiter.trim() !== "" });
  const quotedHeader = /^"[^"\n]*"\t"/.test(text);
  if (delimiter === "\t" && quotes === undefined && (strict.error || !quotedHeader)) {
    // Two stray quotes on different lines make one well-formed field that holds whole rows.
    const holdsRows = (field: string): boolean => field.includes("\n") && field.includes("\t");
    const merged = strict.rows.findIndex((row) => row.some(holdsRows));
    if (!strict.error && merged === -1) return strict;
    const plain = await read({ quote: false });
    if (isRectangular(plain.rows)) {
      const doubt =
        "took the quotes as ordinary characters. Pass { quotes: true } if they join lines into one field.";
      if (!strict.error) source.warn(doubt, strict.lines[merged]);
      return plain;
    }
  }
  if (!strict.error) return strict;

  // A quote inside a field (a 10" pizza) is harmless. One that opens a field and runs over lines is not.
  const relaxed = await read({ relax_quotes: true });
  const runaway = relaxed.rows.findIndex((row) => row.some((f) => f.startsWith('"') && f.includes("\n")));
  if (!relaxed.error && runaway === -1) return relaxed;
  throw source.error(
    'a field opens with " and is not closed properly. Close it and write "" for a quote inside it, or ' +
      "pass { quotes: false } if quotes are ordinary characters in this file.",
    runaway === -1 ? relaxed.line : relaxed.lines[runaway],
  );
}
