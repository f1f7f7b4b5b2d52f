import { checkpoint } from "../../core/cancellation";
import { range } from "../../core/statistics";
import type { AuditTable } from "./audit-table";
import { type Column, gather } from "./column";
import { findNearCopies } from "./near-copies";
import { findRepeats } from "./repeats";
import { essence, weightOf } from "./terms";

/** Many people write 好评 or "Great!" of their own accord. Six Chinese characters or twelve letters are more. */
const MIN_WEIGHT = 12;

/** Which rows are copies of which. Each array gives, for every row, the first row of its family. */
export interface Copies {
  /** The same input. */
  exact: number[];
  /** The same, but for punctuation, width, case and spaces. */
  alike: number[];
  /** The same, but for a few characters. */
  near: number[];
  /** Sets of equal rows, and a count of close pairs of texts, that chance explains. */
  coincidences: number[][];
  stockPairs: number;
}

/** Joins rows into families (union-find). */
function families(size: number): { join(rows: number[]): void; firsts(): number[] } {
  const parent = range(size);
  function first(row: number): number {
    while (parent[row] !== row) row = parent[row] = parent[parent[row]];
    return row;
  }
  return {
    join(rows) {
      for (const row of rows) {
        const [a, b] = [first(rows[0]), first(row)];
        parent[Math.max(a, b)] = Math.min(a, b);
      }
    },
    firsts: () => range(size).map(first),
  };
}

/** Each row's text as it is compared, or "" where it is too short or too common to identify the row. */
async function tellingTexts({ text, size }: AuditTable): Promise<string[]> {
  const essences = new Array<string>(size).fill("");
  if (!text || (text.distinct < 20 && text.distinct < 0.1 * size)) return essences;
  for (let row = 0; row < size; row++) {
    if (row % 1024 === 0) await checkpoint();
    const letters = essence(String(text.cells[row] ?? ""));
    if (weightOf(letters) >= MIN_WEIGHT) essences[row] = letters;
  }
  return essences;
}

/** A row with a text of some length is known by that text; any other, by all its features together. */
export async function findCopies(table: AuditTable, step: (share: number) => Promise<void>): Promise<Copies> {
  const { size, text, group, time, features } = table;
  const { join, firsts } = families(size);
  const essences = await tellingTexts(table);
  const written = range(size).filter((row) => essences[row] !== "");
  const others = range(size).filter((row) => essences[row] === "");

  const present = (...columns: (Column | undefined)[]): Column[] => columns.filter((c) => c !== undefined);
  const inputs = present(text, ...features.filter(({ role }) => role !== "id"));
  const { copies, coincidences } = await findRepeats(inputs, others, table);
  copies.forEach(join);
  // Plain features may repeat by chance, but hardly with the same user, time and ID as well.
  const everything = present(text, group, time, ...features);
  if (everything.length > inputs.length && coincidences.length > 0) {
    (await findRepeats(everything, others, table)).copies.forEach(join);
  }
  gather(written, (row) => text!.codes[row]).forEach(join);
  const exact = firsts();

  const byEssence = gather(written, (row) => essences[row]);
  byEssence.forEach(join);
  const alike = firsts();

  const rows = [...byEssence.values()].map(([first]) => first);
  const texts = rows.map((row) => String(text!.cells[row]));
  const near = await findNearCopies(texts, [...byEssence.keys()], step);
  for (const [a, b] of near.pairs) join([rows[a], rows[b]]);
  return { exact, alike, near: firsts(), coincidences, stockPairs: near.coincidences };
}
