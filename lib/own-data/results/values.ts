/** What a cell means, whatever type its column happened to get. */
import { toHalfWidth } from "../../core/column-names";
import { formatInstant, parseDate } from "../read/dates";
import type { Cell } from "../read/frame-columns";
import { readNumber } from "../read/numbers";
import { remembering } from "../read/remembering";

const RIGHT = /^(?:对|正确|答对|是|通过|[✓✔√✅]|yes|y|t|correct|right|pass(?:ed)?)$/i;
const WRONG = /^(?:错|错误|答错|不对|不正确|否|不通过|未通过|[✗✘×❌x]|no|n|f|incorrect|wrong|fail(?:ed)?)$/i;

/** The items of a list, which a log's cell holds as JSON text. */
export function itemsOf(cell: Cell): Cell[] | undefined {
  if (typeof cell !== "string" || !/^\[[^]*\]$/.test(cell)) return undefined;
  try {
    const items: unknown[] = JSON.parse(cell);
    return items.map((item) => (item === null || typeof item === "string" ? item : JSON.stringify(item)));
  } catch {
    return undefined;
  }
}

function readText(written: string): Cell {
  const text = written.trim().normalize("NFC");
  if (/^(?:true|false)$/i.test(text)) return Number(text.length === 4);
  const items = itemsOf(text);
  if (items && items.length <= 1) return valueOf(items[0] ?? null);
  // In accounts (3) is −3, but not in an answer.
  const number = /^[(（]/.test(text) ? undefined : readNumber(text, ".");
  if (number !== undefined) return number;
  const time = parseDate(text);
  return time === undefined ? text || null : formatInstant(time);
}

/** One spelling for each value: "1.0", True and ["1"] are all 1, and "24%" is 0.24. */
export function valueOf(cell: Cell): Cell {
  return typeof cell === "string" ? readText(cell) : cell;
}

/** `read` of each cell, done once for each text. */
export function mapTexts(cells: Cell[], read: (text: string) => Cell): Cell[] {
  if (!cells.some((cell) => typeof cell === "string")) return cells;
  const known = remembering(read);
  return cells.map((cell) => (typeof cell === "string" ? known(cell) : cell));
}

/**
 * A mark or a rating as a number: 对 is 1, 8分 is 8, and a list of true and false gives their mean. Other text
 * stays. So does a list of numbers, which in a log may be a truth and a prediction, or a loss and a length.
 */
export function markOf(cell: Cell): Cell {
  const value = valueOf(cell);
  if (typeof value !== "string") return value;
  const word = toHalfWidth(value).replace(/\ufe0f/g, "");
  if (RIGHT.test(word) || WRONG.test(word)) return Number(RIGHT.test(word));
  if (/\d/.test(word)) return /^-?\d+(?:\.\d+)?\s*分$/.test(word) ? parseFloat(word) : value;
  const runs = itemsOf(value)?.map(markOf);
  return runs?.every(isNumber) ? runs.reduce((a, b) => a + b) / runs.length : value;
}

/** 7, "7", "007" and "7.0" are one id. "1.1" and "1.10" are two. */
export function idOf(cell: Cell): Cell {
  if (typeof cell !== "string") return cell;
  const text = toHalfWidth(cell).trim();
  return /^-?\d{1,15}(?:\.0+)?$/.test(text) ? Number(text) : text;
}

export function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

/** How often each value occurs, in the order in which they first do. Blanks are not counted. */
export function tally(values: readonly Cell[]): Map<string | number, number> {
  const counts = new Map<string | number, number>();
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

export function commonest(counts: Map<string | number, number>): string | number {
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** For how many of `items` the test holds. */
export function count<T>(items: readonly T[], holds: (item: T, i: number) => boolean): number {
  let total = 0;
  for (let i = 0; i < items.length; i++) if (holds(items[i], i)) total++;
  return total;
}
