/**
 * About how much of a slide of 1280 × 720 something takes in the smallest type, in pixels, with no browser to ask.
 * The figures are those of handout/slides/page/slide.css, and a test holds the two together.
 */
import MarkdownIt from "markdown-it";
import { CLAIM_MIME, PLOTLY_MIME } from "../../core/host";
import type { Output } from "./notebook";
import type { Piece } from "./slide-pieces";

export const ROOM = 608;
export const ROW = 47;
const CODE_LINE = 30;
const WIDTH = 1152;
const [TYPE, LINE, GAP] = [28, 41, 14];
const CODE_COLUMNS = 84;
const CHART = 340;
const PICTURE = 240;

const parser = new MarkdownIt({ html: true });
const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);

/** In em. A formula counts by its signs, not by their names. */
function widthOf(markdown: string): number {
  const text = markdown
    .replace(/\$([^$]+)\$/g, (_, tex: string) =>
      tex
        .replace(/\\(text|math|operator|left|right|hat|bar|[dt]?frac)\w*|[{}^_ ]/g, "")
        .replace(/\\\w+|[=+<>-]/g, "xx"),
    )
    .replace(/\]\([^)]*\)|<[^<>]+>|[*`[]/g, "")
    .replace(/&#?\w+;/g, "x");
  return sum(Array.from(text.trim(), (sign) => (sign > "~" ? 1 : /[ .,:()]/.test(sign) ? 0.28 : 0.56)));
}

const linesOf = (text: string, room = WIDTH, type = TYPE) => Math.ceil((widthOf(text) * type) / room) || 1;

const titleHeight = (text: string) => 50 * sum(text.split("\n").map((one) => linesOf(one, WIDTH, 38))) + 20;

function codeHeight(code: string): number {
  const columns = (line: string) => sum(Array.from(line, (sign) => (sign > "~" ? 1.67 : 1)));
  const lines = code.trimEnd().split("\n");
  return CODE_LINE * sum(lines.map((line) => Math.ceil(columns(line) / CODE_COLUMNS) || 1)) + 26 + GAP;
}

/** The columns that are too wide for their share of the slide wrap. */
function tableHeight(rows: string[][]): number {
  const widthIn = (cell = "") => Math.max(...cell.split(/\n|<br>/).map(widthOf)) * TYPE + 1;
  const widths = (rows[0] ?? []).map((_, i) => Math.max(...rows.map((row) => widthIn(row[i]))));
  let [room, left] = [WIDTH - 28 * widths.length, widths.length];
  for (const width of [...widths].sort((a, b) => a - b)) {
    if (width <= room / left) [room, left] = [room - width, left - 1];
  }
  const widest = left > 0 ? Math.max(TYPE, room / left) : WIDTH;
  const linesIn = (cell: string) => sum(cell.split(/\n|<br>/).map((line) => linesOf(line, widest)));
  return sum(rows.map((row) => ROW + 36 * (Math.max(1, ...row.map(linesIn)) - 1))) + GAP;
}

function paragraphHeight(text: string, room: number): number {
  const parts = text.split(/\$\$([^]*?)\$\$/);
  const formula = (tex: string) =>
    (/\\(d?frac|sum|binom|int|prod|under)/.test(tex) ? 88 : 54) * tex.split("\\\\").length;
  const prose = (words: string) =>
    sum(words.split(/<br ?\/?>| {2}\n/).map((line) => LINE * linesOf(line, room)));
  const pictures = text.match(/!\[|<img/g)?.length ?? 0;
  if (pictures > 0) return PICTURE * pictures;
  return sum(parts.map((part, i) => (i % 2 ? formula(part) : part.trim() ? prose(part) : 0)));
}

export function markdownHeight(source: string): number {
  let [height, indent] = [0, 0];
  let rows: string[][] | undefined;
  parser.parse(source, {}).forEach(({ type, content, nesting, level }, i, tokens) => {
    if (/list_(open|close)|blockquote/.test(type)) indent += nesting * (type.includes("list") ? 36 : 62);
    if (type === "blockquote_open") height += 34;
    if (type === "table_open") rows = [];
    if (type === "tr_open") rows!.push([]);
    if (type === "table_close") [height, rows] = [height + tableHeight(rows!), undefined];
    if (type === "fence" || type === "code_block") height += codeHeight(content);
    if (type !== "inline" && type !== "html_block") return;
    if (rows) rows[rows.length - 1].push(content);
    else if (tokens[i - 1]?.type === "heading_open") height += titleHeight(content);
    else height += paragraphHeight(content, WIDTH - indent) + (level > 1 ? 10 : GAP);
  });
  return height;
}

const textsIn = (markup: string, pattern: RegExp) => Array.from(markup.matchAll(pattern), ([, text]) => text);

/** The question, the options, and room for the longest reason. */
function quizHeight(markup: string): number {
  const [question] = textsIn(markup, /evalbook-question">([^]*?)<\/p>/g);
  const options = textsIn(markup, /<summary>([^]*?)<\/summary>/g).map(
    (one) => LINE * linesOf(one, 1100) + 28,
  );
  const reasons = textsIn(markup, /<\/summary>([^]*?)<\/details>/g).map((one) => linesOf(one, 1060));
  return 46 * linesOf(question, WIDTH, 34) + 20 + sum(options) + LINE * Math.max(...reasons) + 40;
}

function htmlHeight(markup: string): number {
  if (markup.includes('class="evalbook-quiz"')) return quizHeight(markup);
  const rows = textsIn(markup, /<tr\b[^>]*>([^]*?)<\/tr>/g).map((row) =>
    textsIn(row, /<t[hd]\b[^>]*>([^]*?)<\/t[hd]>/g),
  );
  const around = markup.replace(/<(table|style|script)\b[^]*?<\/\1>/g, "").split(/<\/(?:div|p|li|h\d)>/);
  const lines = around.filter(widthOf).map((text) => LINE * linesOf(text) + 8);
  return (rows.length > 0 ? tableHeight(rows) : GAP) + sum(lines);
}

/** The text of an output that is shown as it was printed. */
export function plainTextOf(output: Output): string | undefined {
  if (output.output_type === "stream") return output.text;
  if (output.output_type === "error") return output.traceback?.join("\n");
  const { "text/plain": text, ...others } = output.data ?? {};
  return Object.keys(others).length === 0 ? String(text ?? "") : undefined;
}

export function outputHeight(output: Output): number {
  const text = plainTextOf(output);
  if (text !== undefined || !("data" in output)) return codeHeight(text ?? "");
  const { data } = output;
  if (PLOTLY_MIME in data) {
    const { title = "" } = Object(Object(data[PLOTLY_MIME]).layout);
    return CHART + titleHeight(String(title?.text ?? title));
  }
  if (CLAIM_MIME in data) return LINE * linesOf(String(data["text/plain"]), 1110) + 12 + GAP;
  if (typeof data["text/html"] === "string") return htmlHeight(data["text/html"]);
  const markdown = data["text/markdown"] ?? data["text/latex"];
  return typeof markdown === "string" ? markdownHeight(markdown) : PICTURE + GAP;
}

function pieceHeight({ kind, source, outputs }: Piece): number {
  if (kind === "outputs") return sum(outputs.map(outputHeight));
  return kind === "code" ? codeHeight(source) : markdownHeight(source);
}

/** Above 1, a slide needs smaller type than the back row can read. */
export function fullness(pieces: Piece[]): number {
  return (sum(pieces.map(pieceHeight)) - GAP) / ROOM;
}
