/**
 * Reads one sheet of an .xlsx workbook, with fflate and saxes. The packages that read whole workbooks either
 * hide merged cells, formats and formulas, or load every sheet in one step that cannot be interrupted.
 */
import { describe } from "../../../core/errors";
import { quote } from "../../../core/question";
import { filledIn, type Grid, isBlank, type RawCell } from "../grid";
import type { Source } from "../source";
import { Archive, partAt } from "./archive";
import { readSharedStrings, readStyles } from "./cell-values";
import { type Book, isSet, SheetReader } from "./sheet";

/** Up to this many cells, beyond so many empty columns, are no part of the table. */
const STRAY = { cells: 10, gap: 50 };

interface Sheet {
  name: string;
  path: string;
  hidden: boolean;
}

async function openBook(source: Source, archive: Archive): Promise<{ book: Book; sheets: Sheet[] }> {
  const main = archive.find(/workbook\d*\.xml$/)?.replaceAll("\\", "/");
  if (!main) {
    throw source.error({
      text: "这是压缩包或别的文档，不是 .xlsx 工作簿。请先解压，或者另存为 .xlsx 或 CSV。",
      message: "this is a zip archive, but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.",
    });
  }
  const links = await archive.list(main.replace(/[^/]*$/, "_rels/$&.rels"), "Relationship");
  const pathOf = (target: string): string => partAt(target, main);
  const part = (type: string): string =>
    pathOf(links.find(({ Type }) => Type?.endsWith(`/${type}`))?.Target ?? `${type}.xml`);

  const sheets = (await archive.list(main, "sheet")).flatMap((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(":id"))?.[1];
    const target = links.find(({ Id, Type }) => Id === id && Type?.endsWith("/worksheet"))?.Target;
    return target
      ? [{ name: sheet.name ?? "", path: pathOf(target), hidden: /hidden/i.test(sheet.state ?? "") }]
      : [];
  });
  if (sheets.length === 0) throw archive.damaged("it has no sheet");
  const book = {
    strings: await readSharedStrings(archive, part("sharedStrings")),
    styles: await readStyles(archive, part("styles")),
    countsFrom1904: isSet((await archive.list(main, "workbookPr"))[0]?.date1904),
    uncalculated: isSet((await archive.list(main, "calcPr"))[0]?.fullCalcOnLoad),
  };
  return { book, sheets };
}

const isTable = (rows: RawCell[][]): boolean => rows.filter((row) => filledIn(row).length > 1).length > 1;

/** The sheets that hold anything: visible ones first, and among those the ones that hold a table. */
async function usedSheets(archive: Archive, book: Book, sheets: Sheet[]): Promise<Sheet[]> {
  if (sheets.length === 1) return sheets;
  const used: { sheet: Sheet; rank: number }[] = [];
  for (const sheet of sheets) {
    const start: SheetReader = new SheetReader(book, () => start.rows.length > 1000 || isTable(start.rows));
    await archive.visit(sheet.path, start);
    if (start.rows.length > 0)
      used.push({ sheet, rank: (sheet.hidden ? 2 : 0) + (isTable(start.rows) ? 0 : 1) });
  }
  return used.sort((a, b) => a.rank - b.rank).map(({ sheet }) => sheet);
}

export async function listSheets(source: Source, bytes: Uint8Array): Promise<string[]> {
  const archive = new Archive(source, bytes);
  const { book, sheets } = await openBook(source, archive);
  return (await usedSheets(archive, book, sheets)).map(({ name }) => name);
}

/** The sheet that was asked for, or else the first visible one that holds a table. */
async function chooseSheet(source: Source, archive: Archive, book: Book, sheets: Sheet[]): Promise<Sheet> {
  const wanted = source.options.sheet;
  const list = sheets.map(({ name, hidden }) => describe(name) + (hidden ? " (hidden)" : "")).join(", ");
  const choices = sheets.map(({ name }) => ({ label: name, value: name }));
  const question = { option: "sheet", text: "要读哪张工作表？", choices };
  if (wanted !== undefined) {
    // A number beyond the last sheet can only be a name, such as 2023.
    const found =
      (typeof wanted === "number" && sheets[wanted - 1]) ||
      sheets.find(({ name }) => name === String(wanted));
    if (found) return found;
    const message = `there is no sheet ${describe(wanted)}. The sheets are ${list}.`;
    throw source.error({ text: `没有${quote(wanted)}这张工作表。`, message, question });
  }
  if (sheets.length === 1) return sheets[0];

  const [chosen = sheets[0], ...others] = await usedSheets(archive, book, sheets);
  if (others.length > 0 || chosen.hidden) {
    const named = ({ name, hidden }: Sheet): string => quote(name) + (hidden ? "（隐藏）" : "");
    const unread = others.length > 0 ? `，没有读${others.map(named).join("、")}` : "";
    source.notice("sheet", {
      text: `读取的是工作表${named(chosen)}${unread}。`,
      question,
      message: `read the sheet "${chosen.name}" out of ${list}. Pass { sheet: … } for another.`,
      value: chosen.name,
    });
  }
  return chosen;
}

/** The number of columns, without a few cells that lie far to the right of all others. */
function widthOf(source: Source, { rows, lines }: Grid): number {
  const counts: number[] = [];
  // Unlike a loop, Object.keys does not step through the holes.
  for (const row of rows)
    for (const j of Object.keys(row)) if (!isBlank(row[+j])) counts[+j] = (counts[+j] ?? 0) + 1;
  const used = Object.keys(counts).map(Number);
  let [width, beyond, strays] = [counts.length, 0, 0];
  for (let k = used.length - 1; k > 0 && (beyond += counts[used[k]]) <= STRAY.cells; k--) {
    if (used[k] - used[k - 1] > STRAY.gap) [width, strays] = [used[k - 1] + 1, beyond];
  }
  if (strays > 0) {
    const at = rows.findIndex((row) => row.length > width && filledIn(row.slice(width)).length > 0);
    const value = String(filledIn(rows[at].slice(width))[0]);
    source.notice("stray-cells", {
      text: `表格右侧很远处有 ${strays} 个零散的单元格，没有读入。`,
      example: `那里写着${quote(value)}。`,
      message: `left out ${strays} stray cells far to the right of the table, such as ${describe(value)}.`,
      line: lines[at],
      value,
    });
  }
  return width;
}

export async function readWorkbook(source: Source, bytes: Uint8Array): Promise<Grid> {
  source.unit = "row";
  const archive = new Archive(source, bytes);
  const { book, sheets } = await openBook(source, archive);
  const { name, path } = await chooseSheet(source, archive, book, sheets);
  const sheet = new SheetReader(book);
  if (!(await archive.visit(path, sheet))) throw archive.damaged(`the sheet ${describe(name)} is missing`);

  const { rows, lines, marks } = sheet;
  const width = widthOf(source, sheet);
  source.checkCells(rows.length, width);
  await source.each(rows, (row, i) => (rows[i] = Array.from({ length: width }, (_, j) => row[j] ?? null)));
  return { rows, lines, marks };
}
