/** Separates the rows of data from all else that a table holds, and says what it leaves out. */
import { describe } from "../../core/errors";
import { range } from "../../core/statistics";
import { findFootnotes } from "./footnotes";
import { dropRows, filledIn, type Grid, isBlank, type NamedGrid, type RawCell } from "./grid";
import { findHeader } from "./header";
import { quote, type Source } from "./source";
import { findSummaries } from "./summaries";

const KEEP = { text: "要保留，请加上 { skipLines: [] }。", message: "Pass { skipLines: [] } to keep it." };

/** Makes a row as wide as the header, or refuses it. */
function fitRow(source: Source, row: RawCell[], names: string[], line: number): void {
  const width = names.length;
  if (row.length === width) return;
  const tooShort = !names.slice(row.length).every(isBlank);
  const tooLong = !row.slice(width).every(isBlank);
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

/** Some rows as a notice names them: the first one's line and words, and all their lines. */
function about({ rows, lines }: Grid, positions: number[]): { line: number; value: string; list: string } {
  const list =
    positions
      .slice(0, 20)
      .map((i) => lines[i])
      .join(", ") + (positions.length > 20 ? ", …" : "");
  return { line: lines[positions[0]], value: filledIn(rows[positions[0]]).slice(0, 3).join(" "), list };
}

function dropRepeatedHeaders(source: Source, grid: NamedGrid, headerRows: RawCell[][]): void {
  if (grid.names.length < 2) return;
  const headers = [grid.names, ...headerRows];
  const isHeader = (row: RawCell[]): boolean =>
    headers.some((header) => header.every((name, j) => (row[j] ?? "") === (name ?? "")));
  const repeats: number[] = [];
  grid.rows.forEach((row, i) => isHeader(row) && repeats.push(i));
  if (repeats.length === 0) return;
  source.notice("repeated-header", {
    text: `表头在数据中间重复出现，共 ${repeats.length} 行，没有读入。${KEEP.text}`,
    message: `left out the header, repeated ${repeats.length}×. ${KEEP.message}`,
    line: grid.lines[repeats[0]],
  });
  dropRows(grid, repeats);
}

/** The positions of the totals and of the notes under the table, and of the rows that may be totals. */
async function findExtras(
  source: Source,
  grid: NamedGrid,
): Promise<Record<"totals" | "notes" | "doubts", number[]>> {
  const { rows } = grid;
  let end = findFootnotes(grid);
  // Below a total, any line with one cell is a note.
  let lone = end;
  while (lone > end - 10 && lone > 1 && filledIn(rows[lone - 1]).length === 1) lone--;
  let found = lone < end ? await findSummaries(source, grid, lone) : undefined;
  if (found?.summary.at(-1) === lone - 1) end = lone;
  else found = await findSummaries(source, grid, end);
  const { summary: totals, doubt: doubts } = found!;
  // A note may also stand just above the last totals.
  let closing = end;
  while (totals.includes(closing - 1)) closing--;
  const above = closing < end ? findFootnotes({ ...grid, rows: rows.slice(0, closing) }) : end;
  return { totals, doubts, notes: range(above, rows.length).filter((i) => !totals.includes(i)) };
}

function doubt(source: Source, grid: NamedGrid, positions: number[]): void {
  if (positions.length === 0) return;
  const { line, value, list } = about(grid, positions);
  source.notice("possible-totals", {
    text: `${quote(value)}像是合计或平均，但仍当作数据读入（这样的行有 ${positions.length} 行）。如果不是数据，请把 ${list} 写进 skipLines；如果是，请加上 { skipLines: [] }。`,
    message: `kept ${describe(value)} as data, though it may be a row of totals or means. List such rows in skipLines (${list}), or pass { skipLines: [] } if they are data.`,
    line,
    value,
    affectsVerdict: true,
  });
}

async function dropExtras(source: Source, grid: NamedGrid): Promise<void> {
  const { totals, notes, doubts } = await findExtras(source, grid);
  if (totals.length > 0) {
    const { line, value, list } = about(grid, totals);
    const count =
      totals.length === 1 ? "a row of totals or means" : `${totals.length} rows of totals or means (${list})`;
    const more = totals.length === 1 ? "" : `（这样的行共 ${totals.length} 行：${list}）`;
    source.notice("totals", {
      text: `${quote(value)}是对其他行的汇总，不是数据，没有读入${more}。${KEEP.text}`,
      message: `left out ${count}: ${describe(value)}. ${KEEP.message}`,
      line,
      value,
    });
  }
  if (notes.length > 0) {
    const { line, value } = about(grid, notes);
    source.notice("footnote", {
      text: `表格下方的 ${notes.length} 行附注（${quote(value)}）没有读入。${KEEP.text}`,
      message: `left out what is below the table (${describe(value)}), ${notes.length} in all. ${KEEP.message}`,
      line,
      value,
    });
  }
  doubt(source, grid, doubts);
  dropRows(grid, [...totals, ...notes]);
}

/** The names and the rows of data. With `skipLines`, the user alone decides which rows are left out. */
export async function findBody(source: Source, all: Grid): Promise<NamedGrid> {
  const { skipLines } = source.options;
  const skipped = new Set(skipLines);
  const used: Grid = { ...all, rows: [], lines: [] };
  await source.each(all.rows, (row, i) => {
    if (skipped.has(all.lines[i]) || row.every(isBlank)) return;
    used.rows.push(row);
    used.lines.push(all.lines[i]);
  });
  if (used.rows.length === 0)
    throw source.error("the file is empty: no cell has a value. Save or export it again.");

  const { names, start, end } = findHeader(source, used);
  const grid = { ...used, names, rows: used.rows.slice(end), lines: used.lines.slice(end) };
  if (!skipLines) {
    dropRepeatedHeaders(source, grid, used.rows.slice(start, end));
    await dropExtras(source, grid);
  } else if (skipLines.length > 0) {
    // Someone who skips one bad line may not know that this brings the totals back.
    doubt(source, grid, (await findExtras(source, grid)).totals);
  }
  if (grid.rows.some((row) => row.length < names.length)) source.checkCells(grid.rows.length, names.length);
  await source.each(grid.rows, (row, i) => fitRow(source, row, names, grid.lines[i]));
  return grid;
}

/** A row of dashes, or of N/A, is as empty as a blank one. */
export function dropEmptyRows(source: Source, grid: NamedGrid): void {
  const empty: number[] = [];
  grid.rows.forEach((row, i) => row.every((cell) => cell === null) && empty.push(i));
  if (empty.length === 0 || source.options.skipLines) return;
  if (empty.length === grid.rows.length)
    throw source.error("every value in the table is missing. Export it again.");
  const count = empty.length === 1 ? "this row" : `${empty.length} rows, from this one on,`;
  source.notice("empty-rows", {
    text: `整行都是缺失值，没有读入（这样的行共 ${empty.length} 行）。${KEEP.text}`,
    message: `left out ${count} in which every value is missing. Pass { skipLines: [] } to keep such rows.`,
    line: grid.lines[empty[0]],
  });
  dropRows(grid, empty);
}
