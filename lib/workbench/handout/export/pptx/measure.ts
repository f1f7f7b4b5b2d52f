/**
 * How much room text takes in 微软雅黑 and Consolas. The machine that exports may have neither, so the widths are
 * written here, rounded up.
 */
import { lookOf, type Paragraph, type Run, type Table, type Text, wordsOf } from "./blocks";

/** PowerPoint's single spacing is 1.2 of the type's size. */
const SINGLE = 1.2;
/** LibreOffice sets a table's lines as far apart as the font asks, and a row grows with them. */
export const SPACING = { prose: 1.15, table: 1.21 };
/** The smallest type that the back row reads. */
export const SMALL = 28;
/** The file has its type in whole points, and text is measured at the size that it will have there. */
export const wholePoints = (pixels: number): number => Math.round(pixels * 0.75) / 0.75;
/** In em. */
export const [INDENT, PARAGRAPH_GAP] = [1.3, 0.45];
const PADDING = { x: 18, y: 10 };
export const CELL_PADDING = { x: 14, y: 4 };

const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ ijl.,:;'!|]/, 0.32],
  [/[frtI()[\]{}/\\"*-]/, 0.45],
  [/[mwMW%@&]/, 1],
  [/[a-z\d_?$]/, 0.64],
  [/[!-~]/, 0.8],
  [/\p{Extended_Pictographic}/u, 1.4],
];

function signWidth(sign: string, { isCode, bold, script }: Run): number {
  const em = isCode && sign <= "~" ? 0.605 : (WIDTHS.find(([signs]) => signs.test(sign))?.[1] ?? 1);
  return em * (bold && sign <= "~" && !isCode ? 1.1 : 1) * (script ? 0.7 : 1);
}

/** What a line is not broken in: a word or a Chinese character, with the punctuation that clings to it. */
const UNBROKEN = /\n|[（“《「]*(?:[!-~\u00c0-\u03ff]+|[^])[，。、；：？！）”》」]*/gu;
const MEETING = /[ -~](?=[\u3000-\uffef])|[\u3000-\uffef](?=[ -~])/g;

/** The widths, in em, of those pieces. A line break is Infinity. */
function pieceWidths(runs: Run[]): { width: number; end: number }[] {
  const widths = runs.flatMap((run) => run.text.split("").map((sign) => signWidth(sign, run)));
  const text = wordsOf(runs);
  // Some programs set a gap between Chinese and Latin.
  for (const { index } of text.matchAll(MEETING)) widths[index] += 0.2;
  return Array.from(text.matchAll(UNBROKEN), ({ 0: piece, index }) => ({
    width: piece === "\n" ? Infinity : sum(widths.slice(index, index + piece.length)),
    end: index + piece.length,
  }));
}

/** Where each line ends, as an offset in the text, in a box `room` em wide. */
export function lineEnds(runs: Run[], room: number): number[] {
  const ends: number[] = [];
  let [used, at] = [0, 0];
  for (const { width, end } of pieceWidths(runs)) {
    const isBreak = width === Infinity;
    if (isBreak || (used > 0 && used + width > room)) {
      ends.push(isBreak ? end : at);
      used = 0;
    }
    // A word that is longer than a line is broken anywhere.
    const lines = !isBreak && width > room ? Math.ceil(width / Math.max(room - 1, 1)) : 1;
    for (let line = 1; line < lines; line++) ends.push(at + Math.floor(((end - at) * line) / lines));
    if (!isBreak) used = lines > 1 ? room : used + width;
    at = end;
  }
  return [...ends, at];
}

/** In em: the longest line if none is broken, and the longest piece that should not be. */
export function extentOf(runs: Run[]): { most: number; least: number } {
  let [most, least, used] = [0, 0, 0];
  for (const { width } of pieceWidths(runs)) {
    used = width === Infinity ? 0 : used + width;
    [most, least] = [Math.max(most, used), width === Infinity ? least : Math.max(least, width)];
  }
  return { most, least };
}

export const lineHeight = (size: number, spacing: number): number => size * SINGLE * spacing;

/** How a block of text is set where the slide's type has `base` pixels. */
export function settingOf(
  { look }: Text,
  base: number,
): { size: number; padding: typeof PADDING; spacing: number; gap: number } {
  const { fill, scale } = lookOf(look);
  const isCode = look === "code";
  const size = Math.max(wholePoints(base * scale), isCode ? 0 : Math.min(base, SMALL));
  const padding = fill ? PADDING : { x: 0, y: 0 };
  return { size, padding, spacing: isCode ? 1.05 : SPACING.prose, gap: isCode ? 0 : PARAGRAPH_GAP * size };
}

export function linesOf(paragraph: Paragraph, text: Text, base: number, width: number): number[] {
  const { size, padding } = settingOf(text, base);
  return lineEnds(paragraph.runs, (width - 2 * padding.x) / size - INDENT * (paragraph.depth ?? 0));
}

export function textHeight(text: Text, base: number, width: number): number {
  const { size, padding, spacing, gap } = settingOf(text, base);
  const lines = sum(text.paragraphs.map((one) => linesOf(one, text, base, width).length));
  return lines * lineHeight(size, spacing) + gap * (text.paragraphs.length - 1) + 2 * padding.y;
}

export const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
/** A word that is longer than this many em is broken sooner than given a wider column. */
const LONGEST_WORD = 9;

export function columnExtents({ rows }: Table, size: number): { most: number; least: number }[] {
  return rows[0].map((_, j) => {
    const extents = rows.map((row) => extentOf(row[j].runs));
    const widest = (key: "most" | "least") => extents.reduce((em, one) => Math.max(em, one[key]), 1);
    const least = Math.max(Math.min(widest("least"), LONGEST_WORD), Math.min(widest("most"), 3));
    const pixels = (em: number) => em * size + 2 * CELL_PADDING.x + 4;
    return { most: pixels(widest("most")), least: pixels(least) };
  });
}

/** Columns keep their natural width where they can, and the widest give way first. */
export function tableGrid(
  table: Table,
  size: number,
  width: number,
): { columns: number[]; heights: number[] } {
  const extents = columnExtents(table, size);
  const capped = (cap: number) => extents.map(({ most, least }) => Math.max(least, Math.min(most, cap)));
  let cap = width;
  while (cap > 0 && sum(capped(cap)) > width) cap -= 4;
  const natural = capped(cap);
  // A narrow table is given some air.
  const stretch = Math.min(width / sum(natural), 1.35);
  const columns = natural.map((one) => Math.floor(one * stretch));
  const heights = table.rows.map((row) => {
    const lines = row.map(({ runs }, j) => lineEnds(runs, (columns[j] - 2 * CELL_PADDING.x) / size).length);
    return Math.max(...lines) * lineHeight(size, SPACING.table) + 2 * CELL_PADDING.y;
  });
  return { columns, heights };
}
