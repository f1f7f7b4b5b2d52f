/** Separates the rows of data from all else that a table holds, and says what it leaves out. */
import { describe } from "../../core/errors";
import { type Question, quote } from "../../core/question";
import { range } from "../../core/statistics";
import { findFootnotes } from "./footnotes";
import { dropRows, filledIn, type Grid, isBlank, type NamedGrid, type RawCell } from "./grid";
import { findHeader } from "./header";
import type { Source } from "./source";
import { findSummaries } from "./summaries";

const KEEP = "Pass { skipLines: [] } to keep it.";
const FILL: Question = {
  option: "fillShortLines",
  text: "缺的是行末的几项吗？",
  choices: [{ label: "是，当作缺失值", value: true }],
};
const KEEP_ALL: Question = {
  option: "skipLines",
  text: "它其实是数据吗？",
  choices: [{ label: "是，每一行都读入", value: [] }],
};

/** Refuses a row that is wider or narrower than the header. `left` are the lines that are left out anyway. */
function checkWidths(source: Source, grid: NamedGrid, left: number[]): void {
  const { names, rows, lines } = grid;
  const width = names.length;
  const isLong = (row: RawCell[]): boolean => row.length > width && !row.slice(width).every(isBlank);
  const isShort = (row: RawCell[]): boolean =>
    row.length < width && !source.options.fillShortLines && !names.slice(row.length).every(isBlank);
  const at = rows.findIndex((row) => isLong(row) || isShort(row));
  if (at === -1) return;
  const [line, count, tooLong] = [lines[at], rows[at].length, isLong(rows[at])];
  const advice = tooLong
    ? "Put quotes around a field that holds the delimiter"
    : "Complete it, pass { fillShortLines: true } if the last fields are missing values";
  throw source.error({
    text:
      `${source.lineInChinese(line)}有 ${count} 项，表头却有 ${width} 项。` +
      (tooLong ? "多半是某一项里含有分隔符，请给它加上引号。" : "请把缺的补上。"),
    message:
      `${source.unit} ${line} has ${count} fields, but the header has ${width}. ${advice}, or leave ` +
      `it out with { skipLines: [${line}] }. If the columns were cut wrongly, pass delimiter or header.`,
    question: tooLong
      ? source.askToSkip(
          lines.filter((_, i) => isLong(rows[i])),
          left,
        )
      : FILL,
  });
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

function dropRepeatedHeaders(source: Source, grid: NamedGrid, headerRows: RawCell[][]): number[] {
  if (grid.names.length < 2) return [];
  const headers = [grid.names, ...headerRows];
  const isHeader = (row: RawCell[]): boolean =>
    headers.some((header) => header.every((name, j) => (row[j] ?? "") === (name ?? "")));
  const repeats: number[] = [];
  grid.rows.forEach((row, i) => isHeader(row) && repeats.push(i));
  if (repeats.length === 0) return [];
  source.notice("repeated-header", {
    text: `表头在数据中间重复出现，共 ${repeats.length} 行，没有读入。`,
    question: KEEP_ALL,
    message: `left out the header, repeated ${repeats.length}×. ${KEEP}`,
    line: grid.lines[repeats[0]],
  });
  return dropRows(grid, repeats);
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

/** `left` are the lines that are left out anyway, which an answer in `skipLines` has to list too. */
function doubt(source: Source, grid: NamedGrid, positions: number[], left: number[]): void {
  if (positions.length === 0) return;
  const { line, value, list } = about(grid, positions);
  source.notice("possible-totals", {
    text: `这一行像是合计或平均，但仍当作数据读入（这样的行有 ${positions.length} 行）。`,
    example: `那里写着${quote(value)}。`,
    question: {
      option: "skipLines",
      text: `第 ${list} 行是数据吗？`,
      choices: [
        { label: "不是，不要读入", value: [...left, ...positions.map((i) => grid.lines[i])] },
        ...(source.options.skipLines ? [] : [{ label: "是", value: left }]),
      ],
    },
    message: `kept ${describe(value)} as data, though it may be a row of totals or means. List such rows in skipLines (${list}), or pass { skipLines: [] } if they are data.`,
    line,
    value,
    affectsVerdict: true,
  });
}

/** Leaves out the totals and the notes, and adds their lines to `left`. */
async function dropExtras(source: Source, grid: NamedGrid, left: number[]): Promise<void> {
  const { totals, notes, doubts } = await findExtras(source, grid);
  if (totals.length > 0) {
    const { line, value, list } = about(grid, totals);
    const count =
      totals.length === 1 ? "a row of totals or means" : `${totals.length} rows of totals or means (${list})`;
    const more = totals.length === 1 ? "" : `（这样的行共 ${totals.length} 行：${list}）`;
    source.notice("totals", {
      text: `这一行是对其他行的汇总，不是数据，没有读入${more}。`,
      example: `那里写着${quote(value)}。`,
      question: KEEP_ALL,
      message: `left out ${count}: ${describe(value)}. ${KEEP}`,
      line,
      value,
    });
  }
  if (notes.length > 0) {
    const { line, value } = about(grid, notes);
    source.notice("footnote", {
      text: `表格下方的 ${notes.length} 行附注没有读入。`,
      example: `那里写着${quote(value)}。`,
      question: KEEP_ALL,
      message: `left out what is below the table (${describe(value)}), ${notes.length} in all. ${KEEP}`,
      line,
      value,
    });
  }
  for (const i of [...totals, ...notes]) left.push(grid.lines[i]);
  doubt(source, grid, doubts, left);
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
  if (used.rows.length === 0) throw source.empty("the file is empty: no cell has a value");

  const { names, start, end } = findHeader(source, used);
  const grid = { ...used, names, rows: used.rows.slice(end), lines: used.lines.slice(end) };
  const left = skipLines ?? dropRepeatedHeaders(source, grid, used.rows.slice(start, end));
  if (!skipLines) {
    await dropExtras(source, grid, left);
  } else if (skipLines.length > 0) {
    // Someone who skips one bad line may not know that this brings the totals back.
    doubt(source, grid, (await findExtras(source, grid)).totals, left);
  }
  if (grid.rows.some((row) => row.length < names.length)) source.checkCells(grid.rows.length, names.length);
  checkWidths(source, grid, left);
  await source.each(grid.rows, (row) => {
    while (row.length < names.length) row.push(null);
    row.length = names.length;
  });
  return grid;
}

/** A row of dashes, or of N/A, is as empty as a blank one. */
export function dropEmptyRows(source: Source, grid: NamedGrid): void {
  const empty: number[] = [];
  grid.rows.forEach((row, i) => row.every((cell) => cell === null) && empty.push(i));
  if (empty.length === 0 || source.options.skipLines) return;
  if (empty.length === grid.rows.length) throw source.empty("every value in the table is missing");
  const count = empty.length === 1 ? "this row" : `${empty.length} rows, from this one on,`;
  source.notice("empty-rows", {
    text: `整行都是缺失值，没有读入（这样的行共 ${empty.length} 行）。`,
    question: KEEP_ALL,
    message: `left out ${count} in which every value is missing. Pass { skipLines: [] } to keep such rows.`,
    line: grid.lines[empty[0]],
  });
  dropRows(grid, empty);
}
