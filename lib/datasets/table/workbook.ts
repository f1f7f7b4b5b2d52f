import { describe } from "../../core/errors";
import { packages } from "../../core/platform/packages";
import { formatInstant } from "./dates";
import { checkSize } from "./open-file";
import { isBlank, type Grid, type RawCell, type Source } from "./source";

const DAMAGED = "Open it in Excel or WPS and save it again as .xlsx or CSV.";

/** Reads the archive's list of contents, and unpacks nothing. */
function checkArchive(source: Source, bytes: Uint8Array): void {
  const { unzipSync } = packages.fflate();
  let unpacked = 0;
  let isWorkbook = false;
  try {
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        unpacked += originalSize;
        isWorkbook ||= /workbook\d*\.xml$/.test(name);
        return false;
      },
    });
  } catch {
    throw source.error(`the workbook is damaged or incomplete. ${DAMAGED}`);
  }
  if (!isWorkbook) {
    throw source.error(
      "this is a zip archive, but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.",
    );
  }
  checkSize(source, unpacked, "unpacked, the workbook");
}

/** A cell's date has no time zone; the parser gives it as UTC. A time of day alone falls in 1899. */
function toRawCell(cell: unknown): RawCell {
  if (!(cell instanceof Date)) return cell as RawCell;
  const text = formatInstant(Math.round(cell.getTime() / 1000) * 1000);
  return text < "1900" ? text.slice(11) || "00:00:00" : text;
}

/** The cells of one sheet: the one asked for, or the first that holds a table. */
export async function readWorkbook(source: Source, bytes: Uint8Array): Promise<Grid> {
  checkArchive(source, bytes);
  const read = packages.readExcelFile() as typeof import("read-excel-file/universal").default;
  // A long whole number is an ID, and a double would round it.
  const parseNumber = (digits: string) => (/^\d{16,}$/.test(digits) ? digits : Number(digits));
  const sheets = await read(new Uint8Array(bytes).buffer, { trim: false, parseNumber }).catch(
    (error: Error) => {
      throw source.error(`the workbook cannot be read (${error.message}). ${DAMAGED}`);
    },
  );

  const list = sheets.map(({ sheet }) => describe(sheet)).join(", ");
  const filled = (row: unknown[]): number => row.filter((cell) => !isBlank(cell as RawCell)).length;
  const used = sheets.filter(({ data }) => data.some((row) => filled(row) > 0));
  const tables = used.filter(({ data }) => data.filter((row) => filled(row) > 1).length > 1);
  const wanted = source.options.sheet;
  const chosen =
    wanted === undefined
      ? (tables[0] ?? used[0] ?? sheets[0])
      : sheets.find(({ sheet }, i) => wanted === sheet || wanted === i + 1);
  if (!chosen) throw source.error(`there is no sheet ${describe(wanted)}. The sheets are ${list}.`);
  if (wanted === undefined && used.length > 1) {
    source.warn(`read the sheet "${chosen.sheet}" out of ${list}. Pass { sheet: … } for another.`);
  }
  source.unit = "row";
  return { rows: chosen.data.map((row) => row.map(toRawCell)), lines: chosen.data.map((_, i) => i + 1) };
}
