import { describe } from "../../core/errors";
import { ASK_DATE_ORDER, formatInstant, needsOrder, parseDate, provenOrder } from "./dates";
import { missingTests } from "./missing";
import { looksLikeId, markOf, readNumber, unitOf, type DecimalMark } from "./numbers";
import type { NamedGrid, RawCell, Source } from "./source";

/** One column on its way from what the file holds to one type. */
interface Column {
  name: string;
  /** Its cells that are written as text and are not missing. */
  texts: string[];
  /** How many cells the file itself holds as numbers, and as true or false. */
  numbers: number;
  booleans: number;
  lineOf(text: string): number;
}

type Convert = (cell: string | number | boolean) => RawCell;

/** The decimal marks that the columns of numbers prove, judging by their first rows. */
function marksInFile({ names, rows }: NamedGrid): Set<unknown> {
  const sample = rows.slice(0, 500);
  return new Set(
    names.flatMap((_, j) => {
      const texts = sample
        .map((row) => row[j])
        .filter((c) => typeof c === "string" && /\d/.test(c)) as string[];
      const isNumber = (text: string) => (readNumber(text, ".") ?? readNumber(text, ",")) !== undefined;
      return texts.every((text) => isNumber(text.trim())) ? texts.map((text) => markOf(text.trim())) : [];
    }),
  );
}

/** The column's own numbers decide, then the other columns', then the delimiter. Else the user must. */
function chooseDecimal(source: Source, column: Column, grid: NamedGrid, inFile: Set<unknown>): DecimalMark {
  if (source.options.decimal) return source.options.decimal;
  const { name, texts, lineOf } = column;
  if (texts.some((text) => markOf(text) === ".")) return ".";
  if (texts.some((text) => markOf(text) === ","))
    return inFile.has(".") && grid.delimiter !== ";" ? "." : ",";
  const unclear = texts.find((text) => markOf(text) === "either");
  if (unclear === undefined) return ".";
  if (inFile.has(".") !== inFile.has(",")) return inFile.has(".") ? "." : ",";
  // Where the decimal mark is a comma, the delimiter is not; and there 1.280 goes with a semicolon.
  if (grid.delimiter === "," || (grid.delimiter !== ";" && !/[,，]/.test(unclear))) return ".";
  if (texts.some((text) => readNumber(text, ".") === undefined && readNumber(text, ",") === undefined))
    return ".";
  throw source.error(
    `${describe(unclear)} in "${name}" may be ${readNumber(unclear, ".")} or ${readNumber(unclear, ",")}. ` +
      'Name the decimal mark with { decimal: "." } or { decimal: "," }.',
    lineOf(unclear),
  );
}

/** True if all the column is of this kind. If only most is, it stays text, and the user is told why. */
function allAre(source: Source, column: Column, kind: string, fits: (text: string) => boolean): boolean {
  const { name, texts, lineOf } = column;
  const total = texts.length + (kind === "number" ? column.numbers : 0);
  const odd: string[] = [];
  for (const text of texts) if (!fits(text) && odd.push(text) > total / 2) return false;
  if (odd.length > 0 && !odd.some(looksLikeId)) {
    source.warn(
      `"${name}" stays text, because ${describe(odd[0])} is not a ${kind} (${odd.length} of ${total} values). ` +
        `Correct it, or pass { missing: [${describe(odd[0])}] }, { skipLines: [${lineOf(odd[0])}] } or ` +
        `{ asText: ["${name}"] }.`,
      lineOf(odd[0]),
    );
  }
  return odd.length === 0;
}

function asNumbers(
  source: Source,
  column: Column,
  grid: NamedGrid,
  inFile: Set<unknown>,
): Convert | undefined {
  const { name, texts, lineOf } = column;
  if (column.booleans > 0 || texts.some(looksLikeId)) return undefined;
  const decimal = chooseDecimal(source, column, grid, inFile);
  if (!allAre(source, column, "number", (text) => readNumber(text, decimal) !== undefined)) return undefined;
  const units = new Set(texts.map(unitOf).filter(Boolean));
  const keep = `Pass { asText: ["${name}"] } to keep it as written.`;
  if (units.size > 1) {
    source.warn(`"${name}" stays text, because it mixes ${[...units].join(" and ")}. Use one unit.`);
    return undefined;
  }
  const guessedComma = decimal === "," && grid.delimiter !== ";" && !source.options.decimal;
  const notable = texts.find(
    (text) => !grid.delimiter || unitOf(text) || (guessedComma && text.includes(",")),
  );
  if (notable !== undefined) {
    const example = `${describe(notable)} as ${readNumber(notable, decimal)}`;
    source.warn(`read the text in "${name}" as numbers (${example}). ${keep}`, lineOf(notable));
  }
  return (cell) => (typeof cell === "string" ? readNumber(cell, decimal)! : cell);
}

function asDates(source: Source, column: Column): Convert | undefined {
  const { name, texts, lineOf } = column;
  const { dateOrder } = source.options;
  const isDateLike = (text: string): boolean => parseDate(text) !== undefined || needsOrder(text);
  if (column.booleans > 0 || texts.length <= column.numbers) return undefined;
  if (!allAre(source, column, "date", isDateLike)) return undefined;
  if (column.numbers > 0) {
    source.warn(`"${name}" stays text, because it mixes dates and numbers. Format all its cells as dates.`);
    return undefined;
  }
  const order = dateOrder ?? provenOrder(texts);
  const read = (text: string) => parseDate(text, order, dateOrder !== undefined);
  const unread = texts.find((text) => read(text) === undefined);
  if (unread === undefined) return (cell) => formatInstant(read(cell as string)!);
  const problem = `${describe(unread)} in "${name}"`;
  if (dateOrder)
    throw source.error(
      `${problem} is no date in the order "${dateOrder}". ${ASK_DATE_ORDER}`,
      lineOf(unread),
    );
  source.warn(
    `${problem} can be read in more than one way, so the column stays text. ${ASK_DATE_ORDER}`,
    lineOf(unread),
  );
  return undefined;
}

function asBooleans({ texts, numbers }: Column): Convert | undefined {
  if (numbers > 0 || !texts.every((text) => /^(true|false)$/i.test(text))) return undefined;
  return (cell) => String(cell).toLowerCase() === "true";
}

/** A spreadsheet that loses a date's format leaves its count of days since 1900. */
function pointOutSerialDates(source: Source, name: string, cells: RawCell[]): void {
  const isSerial = (cell: RawCell): boolean =>
    cell === null || (Number(cell) > 25_000 && Number(cell) < 60_000);
  if (!/日期|date\b/i.test(name) || !cells.every(isSerial)) return;
  source.warn(
    `"${name}" holds numbers that may be Excel's day counts. They stay numbers, in the same order.`,
  );
}

/** Gives each column one type, in place: numbers, dates, true and false, or text. Missing becomes null. */
export async function typeColumns(source: Source, grid: NamedGrid, asText: Set<string>): Promise<void> {
  const { names, rows, lines } = grid;
  const inFile = marksInFile(grid);
  for (const [j, name] of names.entries()) {
    await source.pause();
    if (asText.has(name)) {
      for (const row of rows) row[j] = row[j] === null || row[j] === "" ? null : String(row[j]);
      continue;
    }
    const cells = rows.map(({ [j]: cell }) =>
      typeof cell === "string" ? cell.replace(/\0+$/, "").trim() || null : cell,
    );
    const written = cells.filter((cell) => typeof cell === "string");
    const { amongValues, amongWords } = missingTests(source.options.missing, written);
    const count = (type: string): number => cells.filter((cell) => typeof cell === type).length;
    const column: Column = {
      name,
      texts: written.filter((text) => !amongValues(text)),
      numbers: count("number"),
      booleans: count("boolean"),
      lineOf: (text) => lines[cells.indexOf(text)],
    };
    const hasValues = column.texts.length + column.numbers + column.booleans > 0;
    const convert = hasValues
      ? (asNumbers(source, column, grid, inFile) ?? asDates(source, column) ?? asBooleans(column))
      : undefined;
    if (convert) pointOutSerialDates(source, name, cells);
    const isMissing = convert ? amongValues : amongWords;
    for (const [i, cell] of cells.entries()) {
      if (i % 65_536 === 0) await source.pause();
      if (cell === null || (typeof cell !== "boolean" && isMissing(String(cell)))) rows[i][j] = null;
      else rows[i][j] = convert ? convert(cell) : String(cell).normalize("NFC");
    }
  }
}
