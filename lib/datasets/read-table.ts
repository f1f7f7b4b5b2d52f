import { findColumn, tidyName } from "../core/column-names";
import type { DataFrame } from "../core/danfo";
import { describe, InputError } from "../core/errors";
import { withProgress } from "../core/progress";
import { attachNotices } from "./notices";
import { typeColumns } from "./table/column-types";
import { decode } from "./table/decode";
import { readDelimited } from "./table/delimited";
import { makeFrame, origins } from "./table/frame";
import { splitHeader } from "./table/header";
import { readJson } from "./table/json";
import { openFile, signatureOf } from "./table/open-file";
import { checkReadOptions, type ReadTableOptions } from "./table/options";
import { isBlank, Source, type NamedGrid } from "./table/source";
import { readWorkbook } from "./table/workbook";

/** The content decides the format where it can: exported files often carry the wrong extension. */
async function readGrid(source: Source): Promise<NamedGrid> {
  const { format } = source.options;
  const bytes = await openFile(source);
  if (format ? format === "xlsx" : signatureOf(bytes, 4) === "504b0304") {
    return splitHeader(source, await readWorkbook(source, bytes));
  }
  // Text copied from a web page may come with its Markdown fence.
  const text = decode(source, bytes).replace(/^```\w*(\n[^]*\n)```\s*$/, "$1");
  if (text.trim() === "") throw source.error("the file is empty. Save or export it again.");
  if (!format && /^\s*<(\?xml|!doctype|html|table|meta)/i.test(text)) {
    throw source.error("this is a web page or XML. Open it in Excel or WPS and save it as .xlsx or CSV.");
  }
  const isJson = /\.(jsonl?|ndjson)$/i.test(source.path) || /^\s*(\[\s*)?\{\s*"/.test(text);
  if (format ? format === "json" : isJson) return readJson(source, text);
  return splitHeader(source, await readDelimited(source, text));
}

/** Gives every column a tidy name of its own, and drops those with neither a name nor a value. */
function nameColumns(source: Source, grid: NamedGrid): void {
  const written = grid.names.map(tidyName);
  const keep = written.map((name, j) => name !== "" || grid.rows.some((row) => !isBlank(row[j])));
  if (keep.includes(false)) grid.rows = grid.rows.map((row) => row.filter((_, j) => keep[j]));
  const taken = new Set<string>();
  grid.names = written.flatMap((name, j) => {
    if (!keep[j]) return [];
    let unique = name || `列${j + 1}`;
    for (let n = 2; taken.has(unique) || (unique !== name && written.includes(unique)); n++) {
      unique = `${name || `列${j + 1}`}_${n}`;
    }
    taken.add(unique);
    const cause = name ? `repeats the name "${name}"` : "has no name";
    if (unique !== name) source.warn(`column ${j + 1} ${cause}, and is called "${unique}".`);
    return [unique];
  });
}

/** A row of dashes, or of N/A, is as empty as a blank one. */
function dropEmptyRows(source: Source, grid: NamedGrid): void {
  const keep = grid.rows.map((row) => row.some((cell) => cell !== null));
  const dropped = grid.lines.filter((_, i) => !keep[i]);
  if (dropped.length === 0 || source.options.skipLines) return;
  if (dropped.length === keep.length)
    throw source.error("every value in the table is missing. Export it again.");
  const count = dropped.length === 1 ? "this row" : `${dropped.length} rows, from this one on,`;
  source.warn(
    `left out ${count} in which every value is missing. Pass { skipLines: [] } to keep such rows.`,
    dropped[0],
  );
  grid.rows = grid.rows.filter((_, i) => keep[i]);
  grid.lines = grid.lines.filter((_, i) => keep[i]);
}

/**
 * Reads a CSV, TSV, JSON, JSON Lines or .xlsx file of up to 200 MB as people save it: in UTF-8, GBK or
 * UTF-16, with any delimiter, a title above the header, and numbers and dates in their usual spellings.
 *
 * Each column gets one type. Dates become text such as "2024-03-05", which sorts in time order and is the
 * same in every time zone. IDs such as 007 stay text. Missing values become null. Whatever is left out or
 * guessed is reported, and where the file is ambiguous the message names the option that settles it.
 *
 * @example
 * const file = require("node:path").join(require("node:os").tmpdir(), "evalbook-example.csv");
 * require("node:fs").writeFileSync(file, "用户;日期;价格\n007;2024年3月5日;1280,5\n");
 * (await readTable(file)).values; // [["007", "2024-03-05", 1280.5]]
 */
export async function readTable(path: string, options: ReadTableOptions = {}): Promise<DataFrame> {
  if (typeof path !== "string" || path === "") {
    throw new InputError("readTable", `path is ${describe(path)}. Use a file's path, such as "reviews.csv".`);
  }
  checkReadOptions(options);
  const source = new Source(path, options);
  const grid = await readGrid(source);
  if (grid.rows.length === 0 || grid.names.length === 0) {
    throw source.error("the table has no rows of data. Save or export it again.");
  }
  nameColumns(source, grid);
  const asText = (options.asText ?? []).map((name) =>
    findColumn("readTable", "asText", name, grid.names, path),
  );
  await withProgress("识别各列的类型", undefined, () => typeColumns(source, grid, new Set(asText)));

  dropEmptyRows(source, grid);

  const { names, rows, lines } = grid;
  const frame = makeFrame(names, rows);
  origins.set(frame, (position) => source.place(lines[position]));
  attachNotices(frame, source.notices);
  return frame;
}
