import type { Cell } from "../read/frame-columns";
import { mostCommon, spreadSample } from "../read/grid";
import { looksLikeId, readNumber } from "../read/numbers";

/** With fewer different numbers than this, such as 1, 2 and 3+, the values may as well be categories. */
const MIN_DISTINCT = 12;
const AFTER_NUMBER = /^[-+]?[\d.,]*\d *([\p{L}\p{So}][\p{L}\p{So}/²³]{0,5}[23]?)$/u;
/** 3班, 5月 and 12号店 name things, and measure nothing. */
const NAMES_THINGS = /[班号组区店队类型期室点]$|^月份?$/;

/** The unit that most cells end in, such as ㎡ or 万; otherwise "". */
function unitOf(cells: readonly Cell[]): string {
  const known = spreadSample(cells, 400).filter((cell) => cell !== null);
  const unit = mostCommon(known.map((cell) => AFTER_NUMBER.exec(String(cell).trim())?.[1] ?? "")) ?? "";
  return NAMES_THINGS.test(unit) ? "" : unit;
}

/**
 * A column that is not all numbers, read as numbers if most of it is, with or without one `unit`. `words` are
 * the other cells, such as 面议 among prices or 8000 among prices in 万: each becomes null.
 */
export function asQuantities(
  cells: readonly Cell[],
  minDistinct = MIN_DISTINCT,
): { numbers: (number | null)[]; words: string[]; unit: string } | undefined {
  if (cells.every((cell) => cell === null || Number.isFinite(cell))) return undefined;
  const known = cells.filter((cell) => cell !== null).length;
  const unit = unitOf(cells);
  const read = (text: string): number | undefined =>
    text.endsWith(unit) ? readNumber(text.slice(0, text.length - unit.length).trim(), ".") : undefined;
  const numbers: (number | null)[] = [];
  const words: string[] = [];
  for (const cell of cells) {
    if (typeof cell === "string" && cell.length < 40 && looksLikeId(cell)) return undefined;
    const number = typeof cell === "string" ? read(cell.trim()) : unit ? undefined : (cell ?? undefined);
    numbers.push(Number.isFinite(number) ? number! : null);
    if (cell !== null && !Number.isFinite(number) && words.push(String(cell)) > known / 2) return undefined;
  }
  return new Set(numbers).size >= minDistinct ? { numbers, words, unit } : undefined;
}
