import { findColumn } from "../../core/column-names";
import type { DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { attachNotices, printNotices } from "./notices";
import { dropEmptyRows, findBody } from "./body";
import { typeColumns } from "./column-types";
import { decode } from "./decode";
import { readDelimited } from "./delimited";
import { keptAsText, makeFrame, origins } from "./frame";
import type { Grid, NamedGrid } from "./grid";
import { readJson } from "./json";
import { nameColumns } from "./names";
import { openFile, signatureOf } from "./open-file";
import { checkReadOptions, type ReadTableOptions } from "./options";
import { applyMarks } from "./sheet-marks";
import { Source } from "./source";
import { listSheets, readWorkbook } from "./xlsx/workbook";

function sourceOf(where: string, path: string, options: ReadTableOptions): Source {
  if (typeof path !== "string" || path === "") {
    throw new InputError(where, `path is ${describe(path)}. Use a file's path, such as "reviews.csv".`);
  }
  checkReadOptions(options);
  return new Source(path, { ...options });
}

const isZip = (bytes: Uint8Array): boolean => signatureOf(bytes, 4) === "504b0304";

/** The file's text, or the cells of a workbook. Its bytes are let go before the text is parsed. */
async function readContent(source: Source): Promise<string | Grid> {
  const { format } = source.options;
  const bytes = await openFile(source);
  if (format ? format === "xlsx" : isZip(bytes)) return readWorkbook(source, bytes);
  // Text copied from a web page may come with its Markdown fence.
  return decode(source, bytes).replace(/^```\w*(\n[^]*\n)```\s*$/, "$1");
}

/** The content decides the format where it can: exported files often carry the wrong extension. */
async function readGrid(source: Source): Promise<NamedGrid> {
  const { format } = source.options;
  const text = await readContent(source);
  if (typeof text !== "string") return findBody(source, text);
  if (text.trim() === "") throw source.empty("the file is empty");
  if (!format && /^\s*<(\?xml|!doctype|html|table|meta)/i.test(text)) {
    throw source.error({
      text: "这其实是网页或 XML，不少系统导出的“Excel”都是如此。请用 Excel 或 WPS 打开，另存为 .xlsx 或 CSV。",
      message: "this is a web page or XML. Open it in Excel or WPS and save it as .xlsx or CSV.",
    });
  }
  if (!format && /^[ \t]*@relation\b[^]*^[ \t]*@attribute\b/im.test(text.slice(0, 2 ** 16))) {
    throw source.error({
      text: "这是 ARFF 文件。请用 Weka 打开，另存为 CSV。",
      message: "this is an ARFF file. Open it in Weka and save it as CSV.",
    });
  }
  const isJson = /\.(jsonl?|ndjson)$/i.test(source.path) || /^\s*(\[\s*)?\{\s*"/.test(text);
  if (format ? format === "json" : isJson) return readJson(source, text);
  return findBody(source, await readDelimited(source, text));
}

/** The table as typed rows, before it is a DataFrame. `asText` has the real names of that option's columns. */
export async function readRows(
  path: string,
  options: ReadTableOptions,
): Promise<{ source: Source; grid: NamedGrid; asText: string[] }> {
  const source = sourceOf("readTable", path, options);
  const grid = await readGrid(source);
  if (grid.rows.length === 0 || grid.names.length === 0) {
    throw source.empty("the table has no rows of data");
  }
  const columns = nameColumns(source, grid);
  await applyMarks(source, grid, columns);
  const durations = new Set([...(grid.marks?.durations ?? [])].map((j) => columns[j]));
  grid.names = columns.filter((name) => name !== undefined);
  if (grid.names.length < columns.length) {
    await source.each(grid.rows, (row, i) => (grid.rows[i] = row.filter((_, j) => columns[j] !== undefined)));
  }

  const asText = (options.asText ?? []).map((name) =>
    findColumn("readTable", "asText", name, grid.names, path),
  );
  if (options.missing && !Array.isArray(options.missing)) {
    const entries = Object.entries(options.missing).map(([name, words]) => [
      findColumn("readTable", "missing", name, grid.names, path),
      words,
    ]);
    source.options.missing = Object.fromEntries(entries);
  }
  await typeColumns(source, grid, new Set(asText), durations);
  dropEmptyRows(source, grid);
  return { source, grid, asText };
}

/**
 * Reads a CSV, TSV, JSON, JSON Lines or .xlsx file of up to 200 MB as people save it: in UTF-8, GBK or
 * UTF-16, with any delimiter, a title above the header, and numbers and dates in their usual spellings.
 *
 * Each column gets one type. Dates become text such as "2024-03-05", which sorts in time order and is the
 * same in every time zone. IDs such as 007 stay text. Missing values become null. Whatever is left out or
 * guessed is printed, and kept for `noticesOf`; where the file is ambiguous, the message names the option that
 * settles it.
 *
 * @example
 * const frame = await readTable("../data/synthetic-reviews.csv");
 * frame.head();
 */
export async function readTable(path: string, options: ReadTableOptions = {}): Promise<DataFrame> {
  const { source, grid, asText } = await readRows(path, options);
  const { names, rows, lines, index } = grid;
  const frame = makeFrame(names, rows, index && lines.map((line) => index[line - 1]));
  origins.set(frame, (position) => ({
    message: source.place(lines[position]),
    text: source.lineInChinese(lines[position]),
  }));
  keptAsText.set(frame, asText);
  attachNotices(frame, source.notices);
  if (!options.quiet) printNotices(path, source.notices);
  return frame;
}

/**
 * The names of a workbook's sheets that hold anything, beginning with the one that `readTable` takes. Any other
 * file has none.
 *
 * @example
 * await sheetsOf("../data/synthetic-reviews.csv"); // []
 */
export async function sheetsOf(path: string): Promise<string[]> {
  const source = sourceOf("sheetsOf", path, {});
  const bytes = await openFile(source);
  return isZip(bytes) ? listSheets(source, bytes) : [];
}
