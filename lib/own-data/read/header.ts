/** Finds the column names: below any title, and in one row or in several. */
import { describe } from "../../core/errors";
import { type Question, quote } from "../../core/question";
import { filledIn, type Grid, isBlank, isValue, type Merge, mostCommon, type RawCell } from "./grid";
import { isMissingAmongValues } from "./missing";
import type { Source } from "./source";

const SAMPLE_ROWS = 100;

const extentOf = (row: RawCell[]): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;
const isRemark = (row: RawCell[]): boolean => /^#.|[:：]$/.test(String(filledIn(row)[0]).trim());

/**
 * The rows without what spills over the table's edge. A text with delimiters in it makes its row the fullest
 * of all, but the rows after it are as narrow as the header before it.
 */
function withoutSpills(rows: RawCell[][], lines: number[]): RawCell[][] {
  const filled = rows.map((row) => filledIn(row).length);
  const fullest = filled.indexOf(Math.max(...filled));
  const others = fullest + 1 < rows.length ? rows.slice(fullest + 1) : rows.slice(1, fullest);
  const usual = others.map(extentOf).sort((a, b) => a - b)[Math.floor((others.length - 1) / 2)];
  const couldBeHeader = (row: RawCell[], i: number): boolean =>
    filled[i] === usual &&
    extentOf(row) === usual &&
    !row.some(isValue) &&
    !isRemark(row) &&
    lines[i + 1] === lines[i] + 1;
  const spills = (usual > 1 || others.length > 1) && rows.slice(0, fullest).some(couldBeHeader);
  return spills ? rows.map((row) => row.slice(0, usual)) : rows;
}

/** The position of the first row that is not a title, a note, or names for groups of columns. */
function findNames(grid: Grid): number {
  const { rows, lines } = grid;
  const sample = withoutSpills(rows.slice(0, SAMPLE_ROWS), lines);
  const filled = sample.map((row) => filledIn(row).length);
  const width = Math.max(...filled);
  const fields = mostCommon(sample.map((row) => row.length).reverse())!;
  const full = filled.indexOf(width);
  const fullIsWords = !sample[full].some(isValue);
  for (let i = 0; i < full; i++) {
    const row = sample[i];
    // pandas leaves the first column, its index, without a name.
    if (isBlank(row[0]) && filled[i] === width - 1 && !isBlank(sample[i + 1][0])) return i;
    const setApart = lines[full] - lines[i] > full - i && fullIsWords;
    const next = filledIn(sample[i + 1]);
    const nextIsNames =
      !next.some(isValue) && (new Set(next).size === next.length || isAboveMembers(grid, i));
    const aboveNames = nextIsNames && sample[i + 2]?.some(isValue);
    const sparse = filled[i] <= width / 2 && fullIsWords;
    const isTitle = filled[i] <= 1 && fields > 1;
    const isNote = isRemark(row) && fullIsWords;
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
  throw source.error({
    text: `这一行像是数据（${quote(header[named[0]])}），不像列名。请在文件最上面加一行列名，或者先用编号作列名。`,
    message:
      `this looks like data (${describe(header[named[0]])}), not column names. Name the ${header.length} ` +
      `columns with { names: […] }, or pass { header: ${line} } if these are the names.`,
    line,
    question: {
      option: "names",
      text: "文件里没有列名吗？",
      choices: [{ label: "没有，就叫列1、列2……", value: header.map((_, j) => `列${j + 1}`) }],
    },
  });
}

const mergesOn = ({ marks, lines }: Grid, i: number): Merge[] =>
  marks?.merges.filter(({ top, bottom }) => top <= lines[i] && lines[i] <= bottom) ?? [];

/** True if the row at `i` names groups of columns, and the row below it names their members. */
function isAboveMembers(grid: Grid, i: number): boolean {
  const { rows, lines } = grid;
  const [upper, lower] = [rows[i], rows[i + 1]];
  if (!upper || !lower || lines[i + 1] !== lines[i] + 1) return false;
  const merges = mergesOn(grid, i);
  const isTitle = filledIn(upper).length < 2 && !merges.some(({ top }) => top < lines[i]);
  if (isTitle || upper.some((cell) => /[:：]/.test(String(cell)))) return false;
  if (merges.some(({ bottom }) => bottom > lines[i])) return true;

  const continues = (j: number): boolean =>
    j > 0 && j < lower.length && (isBlank(upper[j]) || upper[j] === upper[j - 1]) && !isBlank(lower[j]);
  const members = lower.flatMap((cell, j) =>
    !isBlank(cell) && (continues(j) || continues(j + 1)) ? [j] : [],
  );
  if (members.length < 2 || lower.some((cell) => isValue(cell) || isMissingAmongValues(String(cell ?? ""))))
    return false;
  // A row of data has words elsewhere too, or the same word twice over: 缺考.
  const isData = lower.some(
    (cell, j) =>
      !isBlank(cell) &&
      (members.includes(j) ? continues(j) && cell === lower[j - 1] : !isBlank(upper[j]) && cell !== upper[j]),
  );
  if (isData) return false;
  // Words, over columns of numbers or dates, are no data.
  const body = rows.slice(i + 2, i + 22);
  const isOfValues = (j: number): boolean => body.filter((row) => isValue(row[j])).length > body.length / 2;
  return members.filter(isOfValues).length >= 2;
}

/** Each column takes its lowest name, and those above it too where that alone is not unique: 期中_语文. */
function joinNames(grid: Grid, first: number, last: number): string[] {
  const width = Math.max(...grid.rows.slice(first, last + 1).map((row) => row.length));
  const paths: string[][] = Array.from({ length: width }, () => []);
  for (let i = first; i <= last; i++) {
    const merges = mergesOn(grid, i);
    const isHeadedBelow = (j: number): boolean =>
      grid.rows.slice(i + 1, last + 1).some((row) => !isBlank(row[j]));
    let group = "";
    for (let j = 0; j < width; j++) {
      const name = String(grid.rows[i][j] ?? "").trim();
      // A group's name is written over its first member only.
      const isFromAbove = merges.some(
        ({ top, left, right }) => top < grid.lines[i] && left <= j && j <= right,
      );
      group = name || (isHeadedBelow(j) && !isFromAbove ? group : "");
      if (group && group !== paths[j].at(-1)) paths[j].push(group);
    }
  }
  const lowest = paths.map((path) => path.at(-1) ?? "");
  const isClear = (name: string): boolean =>
    lowest.indexOf(name) === lowest.lastIndexOf(name) && !/^[(（]/.test(name);
  return paths.map((path, j) => (isClear(lowest[j]) ? lowest[j] : path.join("_")));
}

/** Offers the rows around the one at `at` as the header. */
function askForHeader({ lines }: Grid, at: number): Question {
  const near = lines.slice(Math.max(0, at - 2), at + 3);
  const choices = near.map((line) => ({ label: `第 ${line} 行`, value: line }));
  return { option: "header", text: "要改用哪一行作列名吗？", choices };
}

/** The column names, and the positions of the header's first row and of the first row below it. */
export function findHeader(source: Source, grid: Grid): { names: string[]; start: number; end: number } {
  const { rows, lines } = grid;
  const { header, names } = source.options;
  const namesAt = (i: number): string[] => rows[i].map((cell) => String(cell ?? ""));
  if (header !== undefined) {
    const at = lines.indexOf(header);
    if (at === -1) {
      throw source.error({
        text: `第 ${header} 行没有内容，不能作表头。`,
        message: `header is ${header}, but no row starts there. Lines count from 1.`,
        question: askForHeader(grid, 0),
      });
    }
    return { names: names ?? namesAt(at), start: at, end: at + 1 };
  }
  if (names) return { names, start: 0, end: 0 };

  const at = findNames(grid);
  let [first, last] = [at, at];
  while (last < at + 2 && isAboveMembers(grid, last)) last++;
  while (first > at - 2 && isAboveMembers(grid, first - 1)) first--;
  if (first === last) checkIsHeader(source, rows[at], rows.slice(at + 1, at + 6), lines[at]);
  if (first > 0) {
    const title = filledIn(rows[0]).join(" ");
    source.notice("title", {
      text: `从这一行起是表头，上面的 ${first} 行没有读入。`,
      example: `那里写着${quote(title)}。`,
      question: askForHeader(grid, first),
      message: `took this as the header, and left out what is above it (${describe(title)}). Pass { header: … } if the names are elsewhere.`,
      line: lines[first],
      value: title,
    });
  }
  if (first === last) return { names: namesAt(at), start: at, end: at + 1 };
  source.notice("two-row-header", {
    text: `表头占 ${last - first + 1} 行。每列取最下面的名字，重名时再加上它上面的名字。`,
    question: askForHeader(grid, first),
    message: `the header has ${last - first + 1} rows. A column takes its lowest name, and those above it if that is not unique. Pass { header: … } for one row.`,
    line: lines[first],
  });
  return { names: joinNames(grid, first, last), start: first, end: last + 1 };
}
