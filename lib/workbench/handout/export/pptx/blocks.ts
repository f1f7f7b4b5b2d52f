/** What stands on a PowerPoint slide, before it has a place. Lengths are pixels of a slide of 1280 × 720. */
import type { StoredFigure } from "../../../charts/stored-figure";
import type { Html } from "../../../../core/html";

export interface Run {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  isCode?: boolean;
  script?: "sub" | "super";
  /** RRGGBB. */
  color?: string;
  link?: string;
}

export interface Paragraph {
  runs: Run[];
  /** How many lists it is in. */
  depth?: number;
  /** Its number in a list, or a dot. */
  bullet?: number | "dot";
  align?: "ctr" | "r";
}

/** The kinds of text. One with a `fill` stands in a box. */
const LOOKS = {
  plain: {},
  caption: { scale: 0.88 },
  code: { fill: "F3F4F6", scale: 0.8 },
  quote: { fill: "F3F4F6" },
  guess: { fill: "FFF4D6" },
  holds: { fill: "E3F5EF", scale: 0.92 },
  fails: { fill: "FBE9DE", scale: 0.92 },
  option: { fill: "F3F4F6" },
  right: { fill: "CDEEE2" },
} satisfies Record<string, { fill?: string; scale?: number }>;

export type Look = keyof typeof LOOKS;
export const lookOf = (look: Look): { fill?: string; scale: number } => ({ scale: 1, ...LOOKS[look] });

export interface Text {
  kind: "text";
  look: Look;
  paragraphs: Paragraph[];
  /** How it looks from the next step on, as a quiz's right option does. */
  then?: Look;
}

export interface TableCell extends Paragraph {
  isHead?: boolean;
  isMarked?: boolean;
}

export interface Table {
  kind: "table";
  /** All have the same number of cells. */
  rows: TableCell[][];
}

export interface Photo {
  png: Uint8Array;
  width: number;
  height: number;
}

/** What a browser has to draw. A formula goes with the size of the type, and an image takes the room that is left. */
export interface Picture {
  kind: "formula" | "paragraph" | "image";
  markup: Html;
  alt: string;
  photo?: Photo;
}

export interface Chart {
  kind: "chart";
  figure: StoredFigure;
  alt: string;
  photo?: Photo;
}

export type Block = Text | Table | Picture | Chart;

/** A block, and how many clicks into its slide it comes. */
export type Timed = Block & { step: number };

export interface Content {
  title: Run[];
  isCover: boolean;
  blocks: Timed[];
  notes: string[];
  /** Names its first cell, for a message. */
  where: string;
}

export const wordsOf = (runs: Run[]): string => runs.map(({ text }) => text).join("");

export const textBlock = (look: Look, ...runs: Run[]): Text => ({
  kind: "text",
  look,
  paragraphs: [{ runs }],
});

/** A block as lines of text. */
export function linesIn(block: Block): string[] {
  if (block.kind === "table")
    return block.rows.map((row) => row.map(({ runs }) => wordsOf(runs)).join(" | "));
  if (block.kind !== "text") return [block.alt];
  const mark = ({ bullet }: Paragraph) =>
    bullet === undefined ? "" : bullet === "dot" ? "• " : `${bullet}. `;
  return block.paragraphs.map((paragraph) => mark(paragraph) + wordsOf(paragraph.runs));
}
