/** Gives each block its place, in the largest type that fits. What is too much for one slide goes on to the next. */
import { type Content, type Run, type Table, type Text, textBlock, type Timed, wordsOf } from "./blocks";
import {
  columnExtents,
  lineEnds,
  lineHeight,
  linesOf,
  settingOf,
  SMALL,
  SPACING,
  sum,
  tableGrid,
  textHeight,
  wholePoints,
} from "./measure";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const SLIDE = { width: 1280, height: 720 };
const [LEFT, WIDTH] = [64, 1152];
export const BOXES = {
  title: { x: LEFT, y: 24, width: WIDTH, height: 100 },
  body: { x: LEFT, y: 140, width: WIDTH, height: 540 },
  coverTitle: { x: LEFT, y: 130, width: WIDTH, height: 180 },
  coverBody: { x: LEFT, y: 350, width: WIDTH, height: 330 },
  number: { x: 1136, y: 684, width: 120, height: 28 },
} satisfies Record<string, Box>;

const SIZES = [36, 34, 32, 30, 28, 26].map(wholePoints);
/** For a title of one line, and of two. */
const TITLE_SIZES = [
  [44, 42, 40, 38, 36, 34],
  [34, 32],
].map((sizes) => sizes.map(wholePoints));
const COVER_SIZES = [
  [68, 56],
  [56, 48, 40],
];
/** The size at which formulas are photographed. */
export const PHOTO_TYPE = 32;
const GAP = 14;
/** The least that a chart or an image is left with. */
const SMALLEST_PICTURE = 330;
/** One slide of the lesson becomes this many at most. Nobody reads more of one output from a seat. */
const MOST_PAGES = 12;

export interface Page {
  title: Run[];
  titleSize: number;
  isCover: boolean;
  /** The size of the body's type. */
  size: number;
  placed: { block: Timed; box: Box }[];
  notes: string[];
}

/** The runs' text from `start` to `end`. */
function sliceRuns(runs: Run[], start: number, end = Infinity): Run[] {
  let at = 0;
  return runs.flatMap((run) => {
    const text = run.text.slice(Math.max(0, start - at), Math.max(0, end - at));
    at += run.text.length;
    return text ? { ...run, text } : [];
  });
}

/** The least that a block needs. */
function sizeOf(block: Timed, size: number): { width: number; height: number } {
  if (block.kind === "text") return { width: WIDTH, height: textHeight(block, size, WIDTH) };
  if (block.kind === "chart") return { width: WIDTH, height: SMALLEST_PICTURE };
  if (block.kind === "table") {
    const { columns, heights } = tableGrid(block, size, WIDTH);
    return { width: sum(columns), height: sum(heights) };
  }
  const { width, height } = block.photo!;
  const wanted = block.kind === "image" ? Math.min(1, SMALLEST_PICTURE / height) : size / PHOTO_TYPE;
  const scale = Math.min(wanted, WIDTH / width, BOXES.body.height / height);
  return { width: width * scale, height: height * scale };
}

const heightOf = (blocks: Timed[], size: number) =>
  sum(blocks.map((block) => sizeOf(block, size).height + GAP)) - GAP;

/** Code is harder to read with its lines broken than in smaller type, and so is a table with its words broken. */
function isTooWide(block: Timed, size: number): boolean {
  if (block.kind === "paragraph") return size > PHOTO_TYPE;
  if (block.kind === "table") return sum(columnExtents(block, size).map(({ most }) => most)) > WIDTH;
  return (
    block.kind === "text" &&
    block.look === "code" &&
    block.paragraphs.some((line) => linesOf(line, block, size, WIDTH).length > 1)
  );
}

/** It is never larger than the title's, which may be a quiz's question. */
function bestSize(blocks: Timed[], room: number, most = Infinity): number | undefined {
  const hasChart = blocks.some(({ kind }) => kind === "chart");
  return SIZES.find(
    (size) =>
      size <= most &&
      heightOf(blocks, size) <= room &&
      (size <= SMALL || !(hasChart || blocks.some((block) => isTooWide(block, size)))),
  );
}

/** Charts and images share the room that the rest leaves. */
function place(blocks: Timed[], size: number, body: Box): Page["placed"] {
  const growing = blocks.filter(({ kind }) => kind === "chart" || kind === "image").length;
  const spare = body.height - heightOf(blocks, size);
  const gap = GAP + (growing > 0 ? 0 : Math.min(14, spare / blocks.length));
  // A little text stands nearer to the middle.
  let y = body.y + (growing > 0 || body !== BOXES.body ? 0 : (spare - (gap - GAP) * blocks.length) / 4);
  return blocks.map((block) => {
    let { width, height } = sizeOf(block, size);
    if (block.kind === "chart") height += spare / growing;
    if (block.kind === "image") {
      const scale = Math.min(
        (height + spare / growing) / height,
        WIDTH / width,
        (2 * block.photo!.width) / width,
      );
      [width, height] = [width * scale, height * scale];
    }
    const isCentred = block.kind === "formula" || block.kind === "image";
    const box = { x: body.x + (isCentred ? (WIDTH - width) / 2 : 0), y, width, height };
    y += height + gap;
    return { block, box };
  });
}

/** A table that is too wide, as several, each with its first column. */
function byColumns(table: Table & Timed): Timed[] {
  const widths = columnExtents(table, SMALL).map(({ least }) => least);
  const groups = [[0]];
  for (let j = 1; j < widths.length; j++) {
    if (sum([...groups.at(-1)!, j].map((k) => widths[k])) > WIDTH) groups.push([0]);
    groups.at(-1)!.push(j);
  }
  return groups.map((group) => ({ ...table, rows: table.rows.map((row) => group.map((j) => row[j])) }));
}

function cutText(text: Text & Timed, room: number, isAlone: boolean): [Timed, Timed] | undefined {
  const { paragraphs } = text;
  let count = 0;
  while (
    count < paragraphs.length &&
    textHeight({ ...text, paragraphs: paragraphs.slice(0, count + 1) }, SMALL, WIDTH) <= room
  )
    count++;
  if (count > 0)
    return [
      { ...text, paragraphs: paragraphs.slice(0, count) },
      { ...text, paragraphs: paragraphs.slice(count) },
    ];
  if (!isAlone) return undefined;
  const [first, ...others] = paragraphs;
  const { size, spacing, padding } = settingOf(text, SMALL);
  const end = linesOf(first, text, SMALL, WIDTH)[
    Math.floor((room - 2 * padding.y) / lineHeight(size, spacing)) - 2
  ];
  return [
    { ...text, paragraphs: [{ ...first, runs: sliceRuns(first.runs, 0, end) }] },
    { ...text, paragraphs: [{ depth: first.depth, runs: sliceRuns(first.runs, end) }, ...others] },
  ];
}

/** The head is repeated. A row that is taller than a slide goes on in a row of its own. */
function cutTable(table: Table & Timed, room: number, isAlone: boolean): [Timed, Timed] | undefined {
  const { rows } = table;
  const { columns, heights } = tableGrid(table, SMALL, WIDTH);
  const heads = rows.length > 1 && rows[0].every(({ isHead }) => isHead) && heights[0] < room / 2 ? 1 : 0;
  const withRows = (own: Table["rows"]) => ({ ...table, rows: [...rows.slice(0, heads), ...own] });
  let count = heads;
  while (count < rows.length - 1 && sum(heights.slice(0, count + 1)) <= room) count++;
  if (count > heads) return [withRows(rows.slice(heads, count)), withRows(rows.slice(count))];
  if (!isAlone) return undefined;
  const lines = Math.floor((room - heads * heights[0]) / lineHeight(SMALL, SPACING.table)) - 2;
  const ends = rows[heads].map(
    ({ runs }, j) => lineEnds(runs, columns[j] / SMALL - 1)[lines - 1] ?? Infinity,
  );
  return [
    withRows([rows[heads].map((cell, j) => ({ ...cell, runs: sliceRuns(cell.runs, 0, ends[j]) }))]),
    withRows([
      rows[heads].map((cell, j) => ({ ...cell, runs: sliceRuns(cell.runs, ends[j]) })),
      ...rows.slice(heads + 1),
    ]),
  ];
}

/** Takes from `blocks` what fills one slide. */
function takePage(blocks: Timed[]): Timed[] {
  const page: Timed[] = [];
  while (blocks.length > 0) {
    const [block] = blocks;
    const room = BOXES.body.height - heightOf(page, SMALL) - GAP;
    if (sizeOf(block, SMALL).height <= room + 0.01) {
      page.push(blocks.shift()!);
      continue;
    }
    const isAlone =
      page.every((one) => one.kind === "text" && one.look === "caption") && room > BOXES.body.height / 2;
    const parts =
      block.kind === "text"
        ? cutText(block, room, isAlone)
        : block.kind === "table"
          ? cutTable(block, room, isAlone)
          : undefined;
    if (!parts) break;
    page.push(parts[0]);
    blocks[0] = parts[1];
    break;
  }
  return page;
}

/** A title of one line if it can be, and else of two. */
function titleSize(title: Run[], isCover: boolean): number | undefined {
  const bold = title.map((run) => ({ ...run, bold: true }));
  const [one, two] = isCover ? COVER_SIZES : TITLE_SIZES;
  const fits = (lines: number) => (size: number) => lineEnds(bold, WIDTH / size).length <= lines;
  return one.find(fits(1)) ?? two.find(fits(2));
}

export function layOut(content: Content, warn: (problem: string) => void): Page[] {
  let { title } = content;
  const blocks = content.blocks.flatMap((block) => (block.kind === "table" ? byColumns(block) : [block]));
  const MORE = { text: "（续）" };
  if (!titleSize([...title, MORE], false)) {
    blocks.unshift({ ...textBlock("plain", ...title), step: 0 });
    title = [{ text: `${[...wordsOf(title).replaceAll("\n", " ")].slice(0, 20).join("")}…` }];
  }
  const pageOf = (own: Timed[], size: number, isCover: boolean, shown = title): Page => ({
    title: shown,
    titleSize: titleSize(shown, isCover)!,
    isCover,
    size,
    placed: place(own, size, isCover ? BOXES.coverBody : BOXES.body),
    notes: content.notes,
  });
  const isCover = content.isCover || blocks.length === 0;
  const coverSize = isCover && titleSize(title, true) && bestSize(blocks, BOXES.coverBody.height);
  if (coverSize) return [pageOf(blocks, coverSize, true)];
  const size = bestSize(blocks, BOXES.body.height, titleSize(title, false));
  if (size) return [pageOf(blocks, size, false)];

  const pages: Page[] = [];
  while (blocks.length > 0 && pages.length < MOST_PAGES) {
    pages.push(pageOf(takePage(blocks), SMALL, false, pages.length > 0 ? [...title, MORE] : title));
  }
  warn(
    `this slide is too full, so it takes ${pages.length} in PowerPoint${blocks.length > 0 ? ", and the rest is left out" : ""}.`,
  );
  if (blocks.length === 0) return pages;
  const remark = { ...textBlock("plain", { text: "其余内容太长，没有放进幻灯片，请看讲义。" }), step: 0 };
  return [...pages, pageOf([remark], SMALL, false, [...title, MORE])];
}

/** A page as one slide for each click. Its blocks keep their places, so that a click seems only to add some. */
export function byClicks(page: Page): Page[] {
  const steps = [...new Set(page.placed.map(({ block }) => block.step))];
  const isContinued = wordsOf(page.title).endsWith("（续）");
  if (steps[0] !== 0 && !(isContinued && steps.length > 0)) steps.unshift(0);
  return steps.map((step) => ({
    ...page,
    placed: page.placed
      .filter(({ block }) => block.step <= step)
      .map(({ block, box }) => ({
        box,
        block:
          block.kind === "text" && block.then && block.step < step ? { ...block, look: block.then } : block,
      })),
  }));
}
