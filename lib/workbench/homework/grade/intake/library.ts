/** The library's readers of text and of tables. The workbench imports none of its sources, so it loads them as built. */
import path from "node:path";
import { packageRoot } from "../../../system/paths.mjs";

const reader = (name: string) => require(path.join(packageRoot, "dist", "own-data", "read", `${name}.js`));

/** Wider than a roster with a column for each week. */
const COLUMNS = Array.from({ length: 256 }, (_, j) => `c${j}`);

/** Throws unless the bytes are text in UTF-8, UTF-16 or GBK. */
export function textOf(bytes: Uint8Array): string {
  const { Source } = reader("source");
  return reader("decode").decode(new Source("", {}), bytes);
}

/** Every row of a table that is not blank, titles and footers too, as text. */
export async function readCells(file: string): Promise<{ rows: string[][]; hasOtherSheets: boolean }> {
  const options = { names: COLUMNS, asText: COLUMNS, fillShortLines: true, skipLines: [], quiet: true };
  const frame = await reader("read-table").readTable(file, options);
  return {
    rows: frame.values.map((row: unknown[]) => row.map((cell) => String(cell ?? "").trim())),
    hasOtherSheets: reader("notices")
      .noticesOf(frame)
      .some(({ kind }: { kind: string }) => kind === "sheet"),
  };
}
