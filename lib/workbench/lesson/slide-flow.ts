/** Slides for a notebook with no marks: a heading begins one, and what follows it flows onto as many as it needs. */
import MarkdownIt from "markdown-it";
import { PLOTLY_MIME } from "../../core/host";
import type { LessonCell } from "./cells";
import { NAMES_EXERCISE } from "./exercises";
import type { Output } from "./notebook";
import { type Share, shareOf } from "./slide-cut";
import { type Piece, piecesOf } from "./slide-pieces";
import { fullness, markdownHeight, outputHeight, plainTextOf, ROOM } from "./slide-room";

/** The room under a heading, with some to spare: a full page of text is no slide. */
const BODY = 0.75 * ROOM;
const LONGEST_CODE = 13;
/** A long table or text gets this many slides. Nobody reads more of it from a seat. */
const MOST_SHARES = 3;
const HEADING = /^#{1,6} |^.+\n[=-]+$/;

const parser = new MarkdownIt({ html: true });

/** Joins parts for as long as `goesOn` says. */
function gather(
  parts: string[],
  joint: string,
  goesOn: (gathered: string, next: string) => boolean,
): string[] {
  const runs: string[] = [];
  for (const part of parts) {
    if (runs.length > 0 && goesOn(runs[runs.length - 1], part)) runs[runs.length - 1] += joint + part;
    else runs.push(part);
  }
  return runs;
}

const isOpen = (text: string, marks: string[]) => marks.some((mark) => text.split(mark).length % 2 === 0);

/** The blocks at a level of nesting: a cell's paragraphs, or a list's items. */
function blocksOf(source: string, level: number): string[] {
  const lines = source.split("\n");
  const starts = parser
    .parse(source, {})
    .flatMap((token) => (token.level === level && token.map ? token.map[0] : []));
  const blocks = starts.map((start, i) =>
    lines
      .slice(start, starts[i + 1])
      .join("\n")
      .trimEnd(),
  );
  return gather(blocks, "\n\n", (text) => !/^(```|~~~)/.test(text) && isOpen(text, ["$$"]));
}

/** A block in parts that each fit: a table by rows, code by lines, a list by items, and prose by sentences. */
function cutBlock(block: string): string[] {
  const fill = (parts: string[], joint: string, [head, tail] = ["", ""]) =>
    gather(parts, joint, (text, next) => markdownHeight(head + text + joint + next + tail) <= BODY).map(
      (text) => head + text + tail,
    );
  if (markdownHeight(block) <= BODY) return [block];
  const [{ type, markup }] = parser.parse(block, {});
  const lines = block.split("\n");
  if (type === "table_open") return fill(lines.slice(2), "\n", [`${lines[0]}\n${lines[1]}\n`, ""]);
  if (type === "fence") return fill(lines.slice(1, -1), "\n", [`${lines[0]}\n`, `\n${markup}`]);
  if (type === "code_block") return fill(lines, "\n");
  if (type.endsWith("list_open")) {
    const items = blocksOf(block, 1);
    if (items.length > 1) return fill(items, "\n").flatMap(cutBlock);
  }
  if (type === "html_block") return [block];
  const isInside = (text: string) =>
    isOpen(text, ["$$", "**", "`"]) || isOpen(text.replaceAll("$$", ""), ["$"]);
  const partsAt = (text: string, stop: RegExp) => gather(text.split(stop), "", isInside);
  const sentences = partsAt(block, /(?<=[。！？；\n]|[.!?] )(?![”）])/).flatMap((sentence) =>
    markdownHeight(sentence) <= BODY ? sentence : partsAt(sentence, /(?<=[，、 ])/),
  );
  return fill(sentences, "");
}

/** An output's rows, and the output with others in their place. */
function rowsOf(output: Output): [string[], (rows: string[], remark?: string) => Output] | undefined {
  const text = plainTextOf(output);
  if (text !== undefined) {
    const name = output.output_type === "stream" ? output.name : "stdout";
    return [
      text.trimEnd().split("\n"),
      (rows, remark) => ({ output_type: "stream", name, text: [...rows, remark ?? ""].join("\n") }),
    ];
  }
  const table =
    "data" in output && /^([^]*?<tbody>)([^]*)(<\/tbody>[^]*)$/.exec(String(output.data["text/html"]));
  if (!table) return undefined;
  const withRows = (rows: string[], remark?: string) => {
    const markup = table[1] + rows.join("") + table[3] + (remark ? `<p>${remark}</p>` : "");
    return { ...output, data: { "text/html": markup } };
  };
  return [table[2].match(/<tr\b[^]*?<\/tr>/g) ?? [], withRows];
}

function cutOutput(output: Output): { output: Output; share?: Share }[] {
  const parts = outputHeight(output) > BODY && rowsOf(output);
  if (!parts) return [{ output }];
  const [rows, withRows] = parts;
  const sharesOf = (size: number) => {
    const count = Math.min(MOST_SHARES, Math.ceil(rows.length / size));
    return Array.from({ length: count }, (_, index) => {
      const share = { index, count, most: size * count };
      const own = shareOf(rows, share);
      return { output: withRows(own.rows, own.remark), share };
    });
  };
  let size = LONGEST_CODE + 1;
  while (size > 1 && sharesOf(size).some((one) => outputHeight(one.output) > BODY + 70)) size--;
  return sharesOf(size);
}

/** The smallest parts of a piece that can stand on a slide. Code that sets things up, or is long, is left out. */
function partsOf(piece: Piece): Piece[] {
  const { kind, source, outputs, cell } = piece;
  if (kind === "markdown") {
    const blocks = cell.tags.has("python")
      ? []
      : blocksOf(source, 0).filter((block) => !/^[-*_]{3,}$/.test(block));
    return blocks.flatMap(cutBlock).map((block) => ({ ...piece, source: block }));
  }
  if (kind === "code") {
    const setsUp =
      cell.tags.has("parameters") || !source.replace(/^import\b[^]*?["'];?$|^(import|from) .*/gm, "").trim();
    return setsUp || source.split("\n").length > LONGEST_CODE || fullness([piece]) > 0.85 ? [] : [piece];
  }
  return outputs.flatMap((whole, from) =>
    cutOutput(whole).map(({ output, share }) => {
      const to = from < outputs.length - 1 ? from + 1 : undefined;
      return { ...piece, outputs: [output], cut: { from, to, share } };
    }),
  );
}

const isHeading = ({ kind, source }: Piece) => kind === "markdown" && HEADING.test(source);
const beginsExercise = ({ cell, source }: Piece) => cell.role === "exercise" && NAMES_EXERCISE.test(source);
const isVeiled = ({ cell }: Piece) => cell.tags.has("veiled");

/** A chart and a quiz have titles of their own. */
const standsAlone = ({ outputs: [output] }: Piece) =>
  output !== undefined &&
  "data" in output &&
  (PLOTLY_MIME in output.data || String(output.data["text/html"]).includes('class="evalbook-quiz"'));

export function flowOntoSlides(cells: LessonCell[]): Piece[][] {
  const slides: Piece[][] = [];
  let heading: string | undefined;
  for (const part of cells.flatMap(piecesOf).flatMap(partsOf)) {
    const slide = slides.at(-1) ?? [];
    const last = slide.at(-1);
    const isBare = slide.length === 1 && isHeading(slide[0]);
    const isCover = slides.length === 1 && slide[0].source.startsWith("# ");
    const isApart =
      standsAlone(part) ||
      beginsExercise(part) ||
      part.cut?.share ||
      (last && isVeiled(last) && !isVeiled(part));
    // A chart shares its slide with what its own cell says of it, and with nothing else.
    const isTaken = slide.some((one) => standsAlone(one) && one.cell !== part.cell);
    const room = isCover ? 0.55 : slide.some(standsAlone) ? 0.9 : 0.95;
    const suitsCover = part.kind === "markdown" && part.cell.role !== "exercise";
    const fits = fullness([...slide, part]) <= room && (!isCover || suitsCover);
    if (isHeading(part)) {
      heading = part.source.replace(/^#+ /, "### ");
      slides.push([part]);
    } else if (last && !isTaken && (isBare || !isApart) && fits) {
      slide.push({
        ...part,
        step: last.step + Number(part.cell.slideMark === "fragment" && part.cell !== last.cell),
      });
    } else {
      const again: Piece[] = heading
        ? [{ ...part, kind: "markdown", source: heading, outputs: [], cut: undefined }]
        : [];
      const isHeaded = !standsAlone(part) && fullness([...again, part]) <= 1;
      if (isBare && !isCover && isHeaded) slide.push(part);
      else slides.push(isHeaded ? [...again, part] : [part]);
    }
  }
  return slides;
}
