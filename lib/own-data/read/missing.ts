import { toHalfWidth } from "../../core/column-names";
import type { ReadTableOptions } from "./options";

/** Missing wherever they stand: what spreadsheets, databases, R and pandas write. */
const ALWAYS =
  /^(?:NA|[nN]\/[aA]|NaN|nan|NaT|null|NULL|<NA>|\\N|#(?:N\/A|DIV\/0!|VALUE!|REF!|NUM!|NULL!|NAME\?))$/;

/** Missing among numbers or dates. Among words, 无 or None is an answer like any other. */
const AMONG_VALUES =
  /^(?:n\.?\/?a\.?|nan|null|none|nil|missing|unknown|[-–—]+|[/\\?.]|无|暂无|空|缺|缺失|未知|不详|未填)$/i;

export function isMissingAmongValues(text: string): boolean {
  const startsWithDigit = text[0] >= "0" && text[0] <= "9";
  return !startsWithDigit && text.length < 9 && (ALWAYS.test(text) || AMONG_VALUES.test(toHalfWidth(text)));
}

/** The spellings that the user has added for one column. Undefined if they have said nothing of it. */
export function addedFor(missing: ReadTableOptions["missing"], column: string): string[] | undefined {
  return missing && !Array.isArray(missing) && Object.hasOwn(missing, column) ? missing[column] : undefined;
}

/** The tests for a missing value in a column of numbers or dates, and in a column of text. */
export function missingTests(
  missing: ReadTableOptions["missing"],
  column: string,
  cells: readonly unknown[],
): Record<"amongValues" | "amongWords", (text: string) => boolean> {
  if (Array.isArray(missing)) {
    const isListed = (text: string): boolean => missing.includes(text);
    return { amongValues: isListed, amongWords: isListed };
  }
  const added = new Set(addedFor(missing, column));
  // Beside EU and US, NA is North America or Namibia.
  let hasCodes: boolean | undefined;
  const isCode = (cell: unknown): boolean => cell !== "NA" && /^[A-Z]{2}$/.test(String(cell));
  return {
    amongValues: (text) => added.has(text) || isMissingAmongValues(text),
    amongWords: (text) =>
      added.has(text) || (ALWAYS.test(text) && !(text === "NA" && (hasCodes ??= cells.some(isCode)))),
  };
}
