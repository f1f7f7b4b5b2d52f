import type { Cell } from "../datasets/columns";
import { looksLikeId, readNumber } from "../datasets/table/numbers";

/** With fewer different numbers than this, such as 1, 2 and 3+, the values may as well be categories. */
const MIN_DISTINCT = 12;

/**
 * A column that is not all numbers, read as numbers if most of it is. `words` are the cells that spell no
 * number, such as 面议 among prices: each becomes null.
 */
export function asQuantities(
  cells: readonly Cell[],
  minDistinct = MIN_DISTINCT,
): { numbers: (number | null)[]; words: string[] } | undefined {
  if (cells.every((cell) => cell === null || Number.isFinite(cell))) return undefined;
  const known = cells.filter((cell) => cell !== null).length;
  const numbers: (number | null)[] = [];
  const words: string[] = [];
  for (const cell of cells) {
    if (typeof cell === "string" && cell.length < 40 && looksLikeId(cell)) return undefined;
    const number = typeof cell === "string" ? readNumber(cell.trim(), ".") : cell;
    numbers.push(Number.isFinite(number) ? number! : null);
    if (cell !== null && !Number.isFinite(number) && words.push(String(cell)) > known / 2) return undefined;
  }
  return new Set(numbers).size >= minDistinct ? { numbers, words } : undefined;
}
