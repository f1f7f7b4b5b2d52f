import { platform } from "../../core/platform/index";
import type { Source } from "./source";

const MAX_MEGABYTES = 200;

/** Refuses a file, or an unpacked workbook, of more than the largest size. */
export function checkSize(source: Source, bytes: number, what: string): void {
  if (bytes <= MAX_MEGABYTES * 2 ** 20) return;
  throw source.error(
    `${what} is ${Math.ceil(bytes / 2 ** 20)} MB, and the limit is ${MAX_MEGABYTES} MB. ` +
      "Save a sample of the rows, or only the columns you need, as CSV.",
  );
}

/** Files that are often mistaken for a table we can read, by their first bytes. */
const OTHER_FORMATS: [signature: string, advice: string][] = [
  [
    "d0cf11e0",
    "this is an old .xls workbook, or one with a password. Open it in Excel or WPS and save it as .xlsx " +
      "without a password, or as CSV.",
  ],
  ["1f8b", "this file is compressed with gzip. Unpack it first."],
  ["52617221", "this is a RAR archive. Unpack it first."],
  ["377abcaf", "this is a 7z archive. Unpack it first."],
  ["255044462d", "this is a PDF. Save the table as CSV or .xlsx."],
  ["5041523115", "this is a Parquet file. Save the table as CSV."],
];

/** The first bytes of a file, in hexadecimal. */
export function signatureOf(bytes: Uint8Array, length: number): string {
  return Array.from(bytes.subarray(0, length), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The bytes of the file, once it is known to exist, to be small enough and to be of a kind we read. */
export async function openFile(source: Source): Promise<Uint8Array> {
  if (/^https?:\/\//i.test(source.path)) {
    throw source.error("only files on this computer are read. Download it, and give its path.");
  }
  const explain = (error: Error): never => {
    throw source.error(error.message);
  };
  const file = await platform.openFile(source.path).catch(explain);
  checkSize(source, file.size, "the file");
  const bytes = await file.read().catch(explain);
  if (bytes.length === 0) throw source.error("the file is empty. Save or export it again.");
  const start = signatureOf(bytes, 8);
  const other = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (other) throw source.error(other[1]);
  return bytes;
}
