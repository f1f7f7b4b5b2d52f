import { closest, distance } from "fastest-levenshtein";
import { describe } from "./errors";
import { suggest } from "./options";
import { DataError, quote } from "./question";

/** Full-width letters, digits and punctuation as their ASCII forms: ３６ as 36. */
export function toHalfWidth(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** A column name without padding, invisible characters, line breaks or full-width forms. */
export function tidyName(name: string): string {
  const visible = name.replace(/[\u200b\ufeff]/g, "");
  return toHalfWidth(visible).normalize("NFC").replace(/\s+/g, " ").trim();
}

/** A misspelling first, then a name that was cut short, such as one without its unit, then any that is alike. */
function pointToNearest(name: string, columns: string[]): string {
  const wanted = tidyName(name);
  const containing = columns.filter((column) => tidyName(column).includes(wanted));
  const nearest = closest(wanted, containing.length > 0 ? containing : columns) ?? "";
  const isAlike = distance(wanted, nearest) < Math.max(wanted.length, nearest.length);
  return suggest(wanted, columns) || (isAlike ? ` Did you mean "${nearest}"?` : "");
}

const ROLES: Record<string, string> = { label: "要预测的标签", id: "编号", value: "结果", truth: "正确答案" };

/** The column that `name` means: itself, or the one that differs only in padding or width. */
export function findColumn(
  where: string,
  option: string,
  name: unknown,
  columns: string[],
  table = "the table",
): string {
  if (typeof name === "string") {
    const found = columns.includes(name) ? name : columns.find((c) => tidyName(String(c)) === tidyName(name));
    if (found !== undefined) return found;
  }
  const hint = typeof name === "string" ? pointToNearest(name, columns.map(String)) : "";
  const list = columns.slice(0, 100).map((column) => JSON.stringify(column));
  const nearest = /"(.*)"/.exec(hint)?.[1];
  const isGiven = name !== undefined && name !== null && name !== "";
  const fault = isGiven
    ? `表里没有${quote(name)}这一列。`
    : `还没有指明${ROLES[option] ?? ` ${option} `}是哪一列。`;
  throw new DataError(
    where,
    `${option} is ${describe(name)}, but ${table} has no such column.${hint} Its columns are ` +
      `${list.join(", ")}${columns.length > list.length ? ", …" : "."}`,
    `${fault}${isGiven && nearest ? `是不是${quote(nearest)}？` : ""}` +
      `现有的列是${columns.slice(0, 30).map(quote).join("、")}${columns.length > 30 ? `等 ${columns.length} 列` : ""}。`,
  );
}
