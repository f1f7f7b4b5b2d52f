import { DataFrame, isDataFrame } from "../core/danfo";
import { describe, InputError } from "../core/errors";

/** A DataFrame of records. Their keys may differ and come in any order, which danfo alone gets wrong. */
export function toFrame(where: string, source: DataFrame | readonly object[]): DataFrame {
  if (isDataFrame(source)) return source;
  const needed = "Give it a DataFrame, or rows such as [{ 方法: …, 准确率: … }].";
  if (!Array.isArray(source)) throw new InputError(where, `the data is ${describe(source)}. ${needed}`);
  const names = new Set<string>();
  for (const [i, row] of source.entries()) {
    if (typeof row !== "object" || row === null || row instanceof Promise) {
      throw new InputError(where, `row ${i} is ${describe(row)}. ${needed}`);
    }
    for (const name of Object.keys(row)) names.add(name);
  }
  if (names.size === 0) return new DataFrame([]);
  const columns = [...names];
  const values = source.map((row) => columns.map((name) => (Object.hasOwn(row, name) ? row[name] : null)));
  // Stated types stop danfo from guessing them, which it does by converting every value.
  return new DataFrame(values, { columns, dtypes: columns.map(() => "string") });
}
