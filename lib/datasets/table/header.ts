import { describe } from "../../core/errors";
import { parseDate } from "./dates";
import { readNumber } from "./numbers";
import { isBlank, mostCommon, type Grid, type NamedGrid, type RawCell, type Source } from "./source";

const SAMPLE_ROWS = 100;
const TOTAL = /^\s*(合\s*计|总\s*计|汇总|(grand )?totals?)\s*[:：]?\s*$/i;

const countFilled = (row: RawCell[]): number => row.filter((cell) => !isBlank(cell)).length;

function isValue(cell: RawCell | undefined): boolean {
  if (typeof cell !== "string") return typeof cell === "number";
  const text = cell.trim();
  return (readNumber(text, ".") ?? readNumber(text, ",") ?? parseDate(text, "ymd")) !== undefined;
}

/** The position of the header: the first row that is not a title, a note, or names for groups of columns. */
function findHeader({ rows, lines }: Grid): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const filled = sample.map(countFilled);
  const width = Math.max(...filled);
  const fields = mostCommon(sample.map((row) => row.length).reverse())!;
  const full = filled.findIndex((count) => count === width);
  for (let i = 0; i < full; i++) {
    const row = sample[i];
    const first = String(row.find((cell) => !isBlank(cell))).trim();
    // pandas leaves the first column, its index, without a name.
    if (isBlank(row[0]) && filled[i] === width - 1 && !isBlank(sample[i + 1][0])) return i;
    const setApart = lines[full] - lines[i] > full - i && !sample[full].some(isValue);
    const aboveNames = !sample[i + 1].some(isValue) && sample[i + 2]?.some(isValue);
    const sparse = filled[i] <= width / 2 && !sample[full].some(isValue);
    const isTitle = filled[i] === 1 && fields > 1;
    const isNote = /^#.|[:：]$/.test(first) && !sample[full].some(isValue);
    if (!(isTitle || isNote || setApart || (row.length >= fields && (sparse || aboveNames)))) return i;
  }
  return full;
}

/** Refuses a first row of data, which would otherwise be lost as the header. */
function checkIsHeader(source: Source, header: RawCell[], below: RawCell[][], line: number): void {
  const numeric = header.flatMap((_, j) => (below.every((row) => isValue(row[j])) ? [j] : []));
  const named = numeric.filter((j) => !isBlank(header[j]));
  if (below.length === 0 || named.length === 0 || !named.every((j) => isValue(header[j]))) return;
  const countsUp = named.every((j, k) => Number(header[j]) === Number(header[named[0]]) + k);
  if (named.length > 1 && countsUp) return; // Years, or 0, 1, 2, …
  throw source.error(
    `this looks like data (${describe(header[named[0]])}), not column names. Name the ${header.length} ` +
      `columns with { names: […] }, or pass { header: ${line} } if these are the names.`,
    line,
  );
}

/** Makes a row as wide as the header, or refuses it. */
function fitRow(source: Source, row: RawCell[], names: string[], line: number): void {
  const width = names.length;
  const tooShort = !names.slice(row.length).every(isBlank);
  const tooLong = row.length > width && !row.slice(width).every(isBlank);
  if (tooLong || (tooShort && !source.options.fillShortLines)) {
    const advice = tooLong
      ? "Put quotes around a field that holds the delimiter"
      : "Complete it, pass { fillShortLines: true } if the last fields are missing values";
    throw source.error(
      `${source.unit} ${line} has ${row.length} fields, but the header has ${width}. ${advice}, or leave ` +
        `it out with { skipLines: [${line}] }. If the columns were cut wrongly, pass delimiter or header.`,
    );
  }
  while (row.length < width) row.push(null);
  row.length = width;
}

/** Separates the column names from the data, and says what else it leaves out. */
export function splitHeader(source: Source, all: Grid): NamedGrid {
  const { header, names, skipLines } = source.options;
  const skipped = new Set(skipLines);
  const keep = all.rows.map((row, i) => !skipped.has(all.lines[i]) && !row.every(isBlank));
  const rows = all.rows.filter((_, i) => keep[i]);
  const lines = all.lines.filter((_, i) => keep[i]);
  if (rows.length === 0)
    throw source.error("the file is empty: no cell has a value. Save or export it again.");

  let at = -1;
  if (header !== undefined) {
    at = lines.indexOf(header);
    if (at === -1) throw source.error(`header is ${header}, but no row starts there. Lines count from 1.`);
  } else if (!names) {
    at = findHeader({ rows, lines });
    checkIsHeader(source, rows[at], rows.slice(at + 1, at + 6), lines[at]);
    if (at > 0) {
      const title = describe(rows[0].filter((cell) => !isBlank(cell)).join(" "));
      const advice = "Pass { header: … } if the names are elsewhere.";
      source.warn(`took this as the header, and left out what is above it (${title}). ${advice}`, lines[at]);
    }
  }

  const heads = names ?? rows[at].map((cell) => String(cell ?? ""));

  const grid: NamedGrid = { names: heads, rows: [], lines: [], delimiter: all.delimiter };
  const repeats: number[] = [];
  for (let i = at + 1; i < rows.length; i++) {
    const row = rows[i];
    if (!skipLines && heads.length > 1 && heads.every((name, j) => row[j] === name)) {
      repeats.push(lines[i]);
    } else if (!skipLines && i === rows.length - 1 && isTotal(row, grid.rows)) {
      source.warn("left out a row of totals. Pass { skipLines: [] } to keep it.", lines[i]);
    } else {
      fitRow(source, row, grid.names, lines[i]);
      grid.rows.push(row);
      grid.lines.push(lines[i]);
    }
  }
  if (repeats.length > 0) {
    source.warn(
      `left out the header, repeated ${repeats.length}×. Pass { skipLines: [] } to keep it.`,
      repeats[0],
    );
  }
  return grid;
}

/** "合计" followed by nothing but numbers, in a column where it is not an ordinary value. */
function isTotal(row: RawCell[], above: RawCell[][]): boolean {
  const j = row.findIndex((cell) => typeof cell === "string" && TOTAL.test(cell));
  if (j === -1 || above.length < 2 || above.some((other) => other[j] === row[j])) return false;
  return row.every((cell, k) => k === j || isBlank(cell) || isValue(cell)) && row.length > 1;
}
