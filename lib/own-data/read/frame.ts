import { DataFrame } from "../../core/danfo";
import type { RawCell } from "./grid";

/** danfo would judge by the first rows, and call 007 a number. */
function dtypeOf(rows: RawCell[][], j: number): string {
  const type = typeof rows.find((row) => row[j] !== null)?.[j];
  if (type === "string" || type === "boolean") return type;
  return rows.every(({ [j]: cell }) => cell === ((cell as number) | 0)) ? "int32" : "float32";
}

/** A DataFrame that holds exactly these rows. */
export function makeFrame(columns: string[], rows: RawCell[][], index?: number[]): DataFrame {
  return new DataFrame(rows, { columns, index, dtypes: columns.map((_, j) => dtypeOf(rows, j)) });
}

/** For a frame that `readTable` made: where in the file the row at a position came from, in English and Chinese. */
export const origins = new WeakMap<DataFrame, (position: number) => { message: string; text: string }>();

/** For a frame that `readTable` made: the columns that `asText` named. */
export const keptAsText = new WeakMap<DataFrame, string[]>();
