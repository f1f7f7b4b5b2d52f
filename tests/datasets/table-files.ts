import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { strToU8, zipSync } from "fflate";
import { afterAll, afterEach, beforeEach, vi } from "vitest";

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
  return { folder, warnings, save };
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

export type SheetCell = string | number | bigint | null | { day: number };

function cellXml(cell: SheetCell, address: string): string {
  if (cell === null) return "";
  if (typeof cell === "string") return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return typeof cell === "object"
    ? `<c r="${address}" s="1"><v>${cell.day}</v></c>`
    : `<c r="${address}"><v>${cell}</v></c>`;
}

/** The least that an .xlsx file holds. `{ day }` is a date, as a spreadsheet's count of days. */
export function workbook(sheets: Record<string, SheetCell[][]>): Uint8Array {
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const names = Object.keys(sheets);
  const list = (item: (name: string, i: number) => string): string => names.map(item).join("");
  const files: Record<string, string> = {
    "xl/workbook.xml": `<workbook xmlns:r="${types}"><sheets>${list((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${list((_, i) => `<Relationship Id="r${i}" Type="${types}/worksheet" Target="worksheets/sheet${i}.xml"/>`)}<Relationship Id="s" Type="${types}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  names.forEach((name, k) => {
    const rows = sheets[name].map((row, i) => {
      const cells = row.map((cell, j) => cellXml(cell, `${String.fromCharCode(65 + j)}${i + 1}`));
      return `<row r="${i + 1}">${cells.join("")}</row>`;
    });
    files[`xl/worksheets/sheet${k}.xml`] = `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])), {
    level: 0,
  });
}
