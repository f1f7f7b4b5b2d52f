import { range } from "../../core/statistics";
import { type AuditTable, bySide } from "./audit-table";
import { type Column, gather } from "./column";
import { type EvidenceChart, share } from "./report";
import { countMarks, type Marks } from "./side-model";

const MAX_WORDS = 8;

/** A word, and the share of each side's texts that have it. */
export interface TellingWord {
  word: string;
  train: number;
  test: number;
}

/** The words whose shares differ most surely, from each side in turn, without one that is part of another. */
export function tellingWords(table: AuditTable, marks: Marks, rows: number[]): TellingWord[] {
  const [nTrain, nTest] = bySide(table, rows).map((side) => side.length);
  const scored = [...countMarks(marks, rows, table.nTrain)].flatMap(([mark, [inTrain, inTest]]) => {
    const [word, train, test, both] = [
      String(mark),
      inTrain / nTrain,
      inTest / nTest,
      (inTrain + inTest) / rows.length,
    ];
    const z = Math.abs(test - train) / Math.sqrt(both * (1 - both) * (1 / nTrain + 1 / nTest));
    // A pair of Chinese characters is easier to read than one; an English word, than a pair.
    const legibility = word.length === 1 ? 0.6 : word.includes(" ") ? 0.8 : 1;
    return z > 3 ? [{ word, train, test, rank: z * legibility }] : [];
  });
  scored.sort((a, b) => b.rank - a.rank);
  const partsOf = (word: string): string[] =>
    /^[^\u2e80-\uffff]/.test(word) || word.includes(" ") ? word.split(" ") : [...word];
  return [1, -1].flatMap((direction) => {
    const chosen: TellingWord[] = [];
    const used = new Set<string>();
    for (const { word, train, test } of scored) {
      if (chosen.length === MAX_WORDS / 2) break;
      if (direction * (test - train) < 0 || partsOf(word).some((part) => used.has(part))) continue;
      chosen.push({ word, train, test });
      for (const part of partsOf(word)) used.add(part);
    }
    return chosen;
  });
}

export function wordChart(words: TellingWord[]): EvidenceChart {
  return {
    title: "这些字词在训练集和测试集里出现的比例很不一样",
    categories: words.map(({ word }) => word),
    series: [
      { name: "训练集", side: "train", values: words.map(({ train }) => train) },
      { name: "测试集", side: "test", values: words.map(({ test }) => test) },
    ],
    valueLabel: "含有它的文本所占的比例",
    shares: true,
    horizontal: true,
  };
}

/** How a column looks on each side: its quartiles, its most changed value, or its most telling word. */
export function describeDifference(
  table: AuditTable,
  column: Column,
  words: TellingWord[],
): Record<string, string> {
  const { role, cells, codes, numbers, distinct } = column;
  const sides = bySide(table, range(table.size));
  const pair = (describe: (side: number) => string) => ({ 训练集: describe(0), 测试集: describe(1) });
  if (role === "text") {
    const [first] = words;
    return pair((side) =>
      first ? `${share(side ? first.test : first.train)} 含“${first.word}”` : "差别分散在许多字词上",
    );
  }
  if (numbers && distinct > 10) {
    return pair((side) => {
      const known = sides[side]
        .filter((row) => numbers[row] !== null)
        .sort((a, b) => numbers[a]! - numbers[b]!);
      if (known.length === 0) return "全部缺失";
      const [low, high] = [0.25, 0.75].map((q) => {
        const cell = cells[known[Math.floor(q * known.length)]];
        return typeof cell === "number" && !Number.isInteger(cell) ? Number(cell.toPrecision(4)) : cell;
      });
      const missing = sides[side].length - known.length;
      return `中间一半在 ${low}～${high}${missing > 0 ? `，缺失 ${share(missing, sides[side].length)}` : ""}`;
    });
  }
  const values = [...gather(range(table.size), (row) => codes[row]).values()].map((rows) => ({
    cell: cells[rows[0]],
    shares: bySide(table, rows).map((part, side) => part.length / sides[side].length),
  }));
  const gap = ({ shares }: { shares: number[] }): number => Math.abs(shares[0] - shares[1]);
  const { cell, shares } = values.reduce((a, b) => (gap(b) > gap(a) ? b : a));
  return pair((side) => `${cell === null ? "缺失" : `“${cell}”`}占 ${share(shares[side])}`);
}
