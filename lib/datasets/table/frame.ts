import { DataFrame } from "../../core/danfo";
import type { RawCell } from "./source";

let guarded = false;

/**
 * danfo makes each column a property of its frame, so one named `values`, `index` or `head` would replace
 * the frame's own member, there and in every frame derived from it. Such a column gets no property;
 * `frame.column(name)` reaches it.
 */
function guardMembers(): void {
  if (guarded) return;
  guarded = true;
  const method = "$setInternalColumnDataProperty";
  let owner = DataFrame.prototype as unknown as Record<string, (this: DataFrame, column?: string) => void>;
  while (!Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner);
  const define = owner[method];
  owner[method] = function (column) {
    for (const name of column ? [column] : this.columns.map(String)) {
      // With a `then`, the frame would be mistaken for a promise.
      if (name && name !== "then" && !(name in this)) define.call(this, name);
    }
  };
}

/** danfo would judge by the first rows, and call 007 a number. */
function dtypeOf(rows: RawCell[][], j: number): string {
  const type = typeof rows.find((row) => row[j] !== null)?.[j];
  if (type === "string" || type === "boolean") return type;
  return rows.every(({ [j]: cell }) => cell === ((cell as number) | 0)) ? "int32" : "float32";
}

/** A DataFrame that holds exactly these rows. */
export function makeFrame(columns: string[], rows: RawCell[][]): DataFrame {
  guardMembers();
  return new DataFrame(rows, { columns, dtypes: columns.map((_, j) => dtypeOf(rows, j)) });
}

/** For a frame that `readTable` made: where in the file the row at a position came from. */
export const origins = new WeakMap<DataFrame, (position: number) => string>();
