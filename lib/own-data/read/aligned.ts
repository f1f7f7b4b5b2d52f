import { type Grid, isBlank, isValue, mostCommon } from "./grid";
import type { Source } from "./source";

type Split = (line: string) => string[];

/** At any spaces outside quotes; or only at two or more, for cells such as New York. */
const SPLITS: Split[] = [
  (line) => (line.match(/"[^"]*"(?!\S)|\S+/g) ?? []).map((cell) => cell.replace(/^"(.*)"$/, "$1")),
  (line) => line.split(/\s{2,}|[\t\u3000]/),
];

/** False if `delimiter` explains the text. Among spaces, a comma may be the one in 1,280, and a tab just padding. */
export function mayBeAligned(text: string, delimiter: string | undefined): boolean {
  const sample = text.slice(0, 2 ** 16).replace(/,?$/, "");
  if (delimiter === ",") return !/\D,|,\D/.test(sample);
  return delimiter === undefined || (delimiter === "\t" && /^ *[\d.-]+ {2,}[\d.-]+\s/m.test(sample));
}

/**
 * How to cut a text whose columns are separated by spaces, if it is one. A single column of sentences is
 * not: their lengths differ, and they have neither padding nor columns of numbers.
 */
export function findAlignment(text: string): Split | undefined {
  const all = text.slice(0, 2 ** 16).split("\n");
  const lines = all
    .slice(0, text.length > 2 ** 16 ? -1 : undefined)
    .map((line) => line.trim())
    .filter(Boolean)
    .slice(0, 60);
  const padded = lines.filter((line) => /\s\s|\u3000/.test(line)).length >= lines.length / 2;
  const fits = SPLITS.map((split) => {
    const rows = lines.map(split);
    const width = mostCommon(rows.map((row) => row.length).reverse()) ?? 0;
    const [head, ...body] = rows.filter((row) => row.length === width);
    if (width < 2 || body.length === 0) return 0;
    const share = (body.length + 1) / rows.length;
    const ofValues = head.filter((_, j) => body.filter((row) => isValue(row[j])).length >= 0.8 * body.length);
    const isTable = ofValues.length + Number(padded) + Number(width > 2 && share === 1) >= 2;
    return share >= 0.7 && (isTable || (padded && share === 1 && body.length > 1)) ? share : 0;
  });
  const best = Math.max(...fits);
  return best > 0 ? SPLITS[fits.indexOf(best)] : undefined;
}

export async function readAligned(source: Source, text: string, split: Split): Promise<Grid> {
  const grid: Grid = { rows: [], lines: [], delimiter: " " };
  await source.each(text.split("\n"), (line, i) => {
    grid.rows.push(split(line.trim()));
    grid.lines.push(i + 1);
  });
  // R and pandas give the first column, which names the rows, no heading.
  const [head, ...body] = grid.rows.slice(0, 60).filter((row) => !row.every(isBlank));
  if (!head.some(isValue) && body.every((row) => row.length === head.length + 1)) head.unshift("");
  source.notice("delimiter", {
    text: "各列是按空格分开的。",
    question: {
      option: "delimiter",
      text: "每行其实只有一项吗？",
      choices: [{ label: "是，不要分开", value: "\t" }],
    },
    message: 'cut the columns at spaces. Pass { delimiter: "\\t" } if each line is one value.',
  });
  return grid;
}
