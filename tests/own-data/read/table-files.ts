import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { strToU8, zipSync } from "fflate";
import { afterAll, afterEach, beforeEach, vi } from "vitest";
import { noticesOf, readTable, type ReadTableOptions } from "../../../lib/index";

/** A folder for the calling file's tables, and the warnings of the running test. */
export function useTableFiles() {
  const folder = mkdtempSync(path.join(tmpdir(), "evalbook 表格 "));
  const warnings: string[] = [];
  beforeEach(() => {
    warnings.length = 0;
    vi.spyOn(console, "warn").mockImplementation((message: string) => void warnings.push(message));
  });
  afterEach(() => void vi.restoreAllMocks());
  afterAll(() => rmSync(folder, { recursive: true }));
  function save(content: string | Uint8Array, name = "t.csv"): string {
    writeFileSync(path.join(folder, name), content);
    return path.join(folder, name);
  }
  /** The table that a file gives, with its notices and their kinds. */
  async function read(content: string | Uint8Array, options?: ReadTableOptions) {
    const frame = await readTable(save(content), options);
    const notices = noticesOf(frame);
    return { names: frame.columns, rows: frame.values, notices, kinds: notices.map(({ kind }) => kind) };
  }
  return { folder, warnings, save, read };
}

/** Node decodes GBK but does not encode it, so this inverts the decoder. */
export function toGbk(text: string): Uint8Array {
  const decoder = new TextDecoder("gbk");
  const codes = new Map<string, number[]>();
  for (let lead = 0xa1; lead <= 0xf7; lead++) {
    for (let trail = 0xa1; trail <= 0xfe; trail++)
      codes.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
  }
  return Uint8Array.from([...text].flatMap((character) => codes.get(character) ?? character.charCodeAt(0)));
}

/** `day` is a date and `hours` a length of time, as a spreadsheet's count of days. `xml` is what follows the address. */
export type SheetCell =
  string | number | bigint | null | { day: number } | { hours: number } | { xml: string };

/** `before` is XML that goes before the rows, and `moreRows` XML that goes after them. */
export interface Sheet {
  rows: SheetCell[][];
  rowAttributes?: Record<number, string>;
  merges?: string[];
  state?: string;
  before?: string;
  moreRows?: string;
}

function cellXml(cell: SheetCell, address: string): string {
  if (cell === null) return "";
  if (typeof cell === "string") return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  if (typeof cell !== "object") return `<c r="${address}"><v>${cell}</v></c>`;
  if ("xml" in cell) return `<c r="${address}"${cell.xml}</c>`;
  return "day" in cell
    ? `<c r="${address}" s="1"><v>${cell.day}</v></c>`
    : `<c r="${address}" s="2"><v>${cell.hours / 24}</v></c>`;
}

function sheetXml({ rows, rowAttributes = {}, merges = [], before = "", moreRows = "" }: Sheet): string {
  const lines = rows.map((row, i) => {
    const cells = row.map((cell, j) => cellXml(cell, `${String.fromCharCode(65 + j)}${i + 1}`));
    return `<row r="${i + 1}" ${rowAttributes[i + 1] ?? ""}>${cells.join("")}</row>`;
  });
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join("");
  return `<worksheet>${before}<sheetData>${lines.join("")}${moreRows}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
}

/** The least that an .xlsx file holds. `formats` are those of styles 3 and up, and `settings` is XML of the workbook. */
export function workbook(
  given: Record<string, SheetCell[][] | Sheet>,
  {
    formats = [],
    settings = "",
    strings = "",
  }: { formats?: string[]; settings?: string; strings?: string } = {},
): Uint8Array {
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const sheets = Object.entries(given).map(([name, sheet]) => ({
    name,
    ...(Array.isArray(sheet) ? { rows: sheet } : sheet),
  }));
  const list = (items, item): string => items.map(item).join("");
  const files: Record<string, string> = {
    "xl/workbook.xml": `<workbook xmlns:r="${types}">${settings}<sheets>${list(sheets, ({ name, state = "visible" }, i) => `<sheet name="${name}" state="${state}" sheetId="${i + 1}" r:id="r${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${list(sheets, (_, i) => `<Relationship Id="r${i}" Type="${types}/worksheet" Target="worksheets/sheet${i}.xml"/>`)}<Relationship Id="s" Type="${types}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${list(formats, (code, i) => `<numFmt numFmtId="${164 + i}" formatCode='${code}'/>`)}</numFmts><cellXfs>${list([0, 14, 46, ...formats.map((_, i) => 164 + i)], (id) => `<xf numFmtId="${id}"/>`)}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
  };
  sheets.forEach((sheet, k) => (files[`xl/worksheets/sheet${k}.xml`] = sheetXml(sheet)));
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])), {
    level: 0,
  });
}
