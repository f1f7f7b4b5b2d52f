import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { suggest } from "../../core/options";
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

async function explainMissing(source: Source): Promise<Error> {
  const full = path.resolve(source.path);
  const neighbours = await readdir(path.dirname(full)).catch(() => []);
  const origin = path.isAbsolute(source.path) ? "" : ` A relative path starts from ${process.cwd()}.`;
  const withExtension = neighbours.find((name) => name.startsWith(`${path.basename(full)}.`));
  const hint = withExtension ? ` Did you mean "${withExtension}"?` : suggest(path.basename(full), neighbours);
  // "C:\data\new.csv" in a cell loses its backslashes before it gets here.
  const escapes = /^[a-z]:[^\\/]|[\t\n\r]/i.test(source.path) ? ' Write "/" for each "\\" in a path.' : "";
  return source.error(`there is no such file.${hint}${escapes}${origin}`);
}

/** The bytes of the file, once it is known to exist, to be small enough and to be of a kind we read. */
export async function openFile(source: Source): Promise<Buffer> {
  if (/^https?:\/\//i.test(source.path)) {
    throw source.error("only files on this computer are read. Download it, and give its path.");
  }
  const explain = async (error: NodeJS.ErrnoException): Promise<never> => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") throw await explainMissing(source);
    throw source.error(`it cannot be read (${error.code}). Check its permissions, and close it in Excel.`);
  };
  const info = await stat(source.path).catch(explain);
  if (!info.isFile()) {
    throw source.error(`this is ${info.isDirectory() ? "a folder" : "not a file"}. Give the path of a file.`);
  }
  checkSize(source, info.size, "the file");
  const bytes = await readFile(source.path).catch(explain);
  if (bytes.length === 0) throw source.error("the file is empty. Save or export it again.");
  const start = bytes.toString("hex", 0, 8);
  const other = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (other) throw source.error(other[1]);
  return bytes;
}
