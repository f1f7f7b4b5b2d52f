import { describe, InputError } from "../../core/errors";
import { checkChoice, checkInteger, checkOptions } from "../../core/options";

/** What `readTable` cannot, or should not, work out from the file. Lines count from 1, as in an editor. */
export interface ReadTableOptions {
  /** By default the content and the extension decide. "csv" is text with any delimiter. */
  format?: "csv" | "json" | "xlsx";
  /** Such as "gb18030", "big5" or "windows-1252". UTF-8, UTF-16 and GBK are recognised. */
  encoding?: string;
  /** What separates fields. Comma, semicolon, tab, "|" and aligning spaces are recognised. */
  delimiter?: string;
  /** False where `"` is an ordinary character; true where it encloses fields. */
  quotes?: boolean;
  /** The sheet of a workbook: its name, or its number from 1. By default the first visible one with a table. */
  sheet?: string | number;
  /** The line that holds the column names. */
  header?: number;
  /** The column names, for a file that has none. With `header`, they replace that line's. */
  names?: string[];
  /** Lines to leave out. Giving it, even empty, keeps totals, footnotes, repeated headers and rows of N/A. */
  skipLines?: number[];
  /** Treats the fields that a short line lacks as missing. */
  fillShortLines?: boolean;
  /** The decimal mark. */
  decimal?: "." | ",";
  /** The order of day, month and year in dates such as 3/4/2024. */
  dateOrder?: "dmy" | "mdy" | "ymd";
  /** Columns to keep exactly as written, whatever they look like. */
  asText?: string[];
  /**
   * The spellings of a missing value, in place of the usual ones; or, by column, beside them:
   * `{ 价格: ["面议"] }`. An empty cell is always missing.
   */
  missing?: string[] | Record<string, string[]>;
  /** Prints no notices, for code that shows `noticesOf(frame)` itself. */
  quiet?: boolean;
}

export function checkReadOptions(options: ReadTableOptions): void {
  const where = "readTable";
  // prettier-ignore
  checkOptions(where, options, [
    "format", "encoding", "delimiter", "quotes", "sheet", "header", "names", "skipLines", "fillShortLines",
    "decimal", "dateOrder", "asText", "missing", "quiet",
  ]);
  const choices = {
    format: ["csv", "json", "xlsx"],
    quotes: [true, false],
    fillShortLines: [true, false],
    quiet: [true, false],
    decimal: [".", ","],
    dateOrder: ["dmy", "mdy", "ymd"],
  };
  for (const name of Object.keys(choices) as (keyof typeof choices)[]) {
    if (options[name] !== undefined) checkChoice(where, name, options[name], choices[name]);
  }
  const refuse = (name: keyof ReadTableOptions, needed: string): never => {
    throw new InputError(where, `${name} is ${describe(options[name])}. Use ${needed}.`);
  };
  for (const name of ["encoding", "delimiter"] as const) {
    const value = options[name];
    if (value !== undefined && (typeof value !== "string" || !/^[^"\r\n]+$/.test(value))) {
      refuse(name, name === "encoding" ? 'a name such as "gb18030"' : 'a string such as ";" or "\\t"');
    }
  }
  const isStrings = (value: unknown): boolean =>
    Array.isArray(value) && value.every((item) => typeof item === "string");
  for (const name of ["names", "asText"] as const) {
    if (!isStrings(options[name] ?? [])) refuse(name, "an array of strings");
  }
  const missing = options.missing ?? [];
  const lists = Array.isArray(missing) || typeof missing !== "object" ? [missing] : Object.values(missing);
  if (!lists.every(isStrings)) refuse("missing", "an array of strings, or one for each of some columns");
  if (!Array.isArray(options.skipLines ?? [])) refuse("skipLines", "an array of line numbers");
  for (const line of options.skipLines ?? []) checkInteger(where, "a line in skipLines", line, 1);
  if (options.header !== undefined && !(Number.isInteger(options.header) && options.header >= 1)) {
    refuse("header", "a line number from 1, or leave it out and give names for a file without a header");
  }
  if (options.sheet !== undefined && typeof options.sheet !== "string") {
    checkInteger(where, "sheet", options.sheet, 1);
  }
}
