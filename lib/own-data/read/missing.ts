import { toHalfWidth } from "../../core/column-names";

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

/** The tests for a missing value in a column of numbers or dates, and in a column of text. */
export function missingTests(
  spellings: string[] | undefined,
  cells: readonly unknown[],
): Record<"amongValues" | "amongWords", (text: string) => boolean> {
  if (spellings) {
    const isListed = (text: string): boolean => spellings.includes(text);
    return { amongValues: isListed, amongWords: isListed };
  }
  // Beside EU and US, NA is North America or Namibia.
  let hasCodes: boolean | undefined;
  const isCode = (cell: unknown): boolean => cell !== "NA" && /^[A-Z]{2}$/.test(String(cell));
  return {
    amongValues: isMissingAmongValues,
    amongWords: (text) => ALWAYS.test(text) && !(text === "NA" && (hasCodes ??= cells.some(isCode))),
  };
}
