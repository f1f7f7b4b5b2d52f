import { closest } from "fastest-levenshtein";
import { range } from "../../../core/statistics";
import type { AuditTable } from "../audit-table";
import { gather } from "../column";
import type { Copies } from "../copies";
import { MAX_EXAMPLES, type Outcome, share } from "../report";

const SHOWN = 70;

/** Of two long texts, the part where they first differ. */
function aroundDifference(...texts: [string, string]): string[] {
  const [a, b] = texts.map((text) => [...text]);
  const differs = a.findIndex((character, k) => character !== b[k]);
  const at = differs === -1 ? a.length : differs;
  const start = at < SHOWN - 10 ? 0 : at - SHOWN / 2;
  return [a, b].map((characters) => {
    const part = characters.slice(start, start + SHOWN).join("");
    return `${start > 0 ? "…" : ""}${part}${characters.length > start + SHOWN ? "…" : ""}`;
  });
}

/** Test texts that are a training text but for punctuation, width, case or a few characters. */
export function checkNearDuplicates(table: AuditTable, { exact, alike, near, stockPairs }: Copies): Outcome {
  const { nTrain, nTest, size, index, text } = table;
  if (!text) return { skipped: "没有指定文本列。这一项只比较文本，不比较数值是否接近。" };
  const limits = ["只能发现字面上的小改动。改写、翻译、截取片段，以及很短的文本，都查不出来。"];
  if (stockPairs > 0) {
    limits.push(
      `有 ${stockPairs} 对文本只差几个字，但通篇是别处也有的常见说法，可能只是碰巧相似，没有计入。`,
    );
  }
  const copied = range(nTrain, size).filter((row) => near[row] < nTrain && exact[row] >= nTrain);
  if (copied.length === 0) return { limits };

  const families = new Set(copied.map((row) => near[row]));
  const originals = range(nTrain).filter((row) => families.has(near[row]));
  const relatives = gather(originals, (row) => near[row]);
  const textOf = (row: number): string => String(text.cells[row]);
  function originalOf(row: number): number {
    if (alike[row] < nTrain) return alike[row];
    const candidates = relatives.get(near[row])!.slice(0, 200);
    const texts = candidates.map((other) => textOf(other).slice(0, 200));
    return candidates[texts.indexOf(closest(textOf(row).slice(0, 200), texts))];
  }
  const cosmetic = copied.filter((row) => alike[row] < nTrain).length;
  const ways = [
    cosmetic > 0 && `${cosmetic} 个只差标点、空格、全半角或大小写`,
    cosmetic < copied.length && `${copied.length - cosmetic} 个只差几个字`,
  ];
  return {
    limits,
    finding: {
      summary:
        `测试集中有 ${copied.length} 个样本（${share(copied.length, nTest)}）的文本与训练样本几乎一样：` +
        `${ways.filter(Boolean).join("，")}。逐字比较的去重发现不了它们。`,
      fix: "把近似重复的文本当作一组，整组放在同一边，或者每组只留一条。",
      count: copied.length,
      rows: [...originals, ...copied],
      columns: [text.name],
      examples: copied.slice(0, MAX_EXAMPLES).map((row) => {
        const original = originalOf(row);
        const [测试文本, 训练文本] = aroundDifference(textOf(row), textOf(original));
        return { 测试集行号: index[row], 测试文本, 训练集行号: index[original], 训练文本 };
      }),
    },
  };
}
