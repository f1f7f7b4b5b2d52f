/** What to do about tables, formulas and columns of text that are too wide. */
import { add, all } from "./dom";
import { site } from "./site/site";

const BLOCKS = ".evalbook-table, .katex-display";
/** On a screen, what would need smaller type than this scrolls instead. */
const SMALLEST_ON_SCREEN = 11;
/** A4 between our margins, in pixels. */
const ROOM = 658;
const SMALLEST_TYPE = 7;
/** A table that would need smaller type than this is printed in parts. */
const TYPE_OF_PARTS = 10;

const typeSize = (block: HTMLElement): number => parseFloat(getComputedStyle(block).fontSize);

/** Shrinks what is a little too wide for the screen, since a table's last column is often its point. */
export function fitToScreen(within?: ParentNode): void {
  const blocks = all(BLOCKS, within);
  for (const block of blocks) block.classList.remove("shrunk");
  for (const cell of all(".out-of-sight", within)) cell.classList.remove("out-of-sight");
  const sizes = blocks.map((block) =>
    block.scrollWidth > block.clientWidth
      ? (0.98 * typeSize(block) * block.clientWidth) / block.scrollWidth
      : 0,
  );
  blocks.forEach((block, i) => {
    if (sizes[i] < SMALLEST_ON_SCREEN) return;
    block.style.setProperty("--shrunk", `${sizes[i]}px`);
    block.classList.add("shrunk");
  });
  // A narrow column of long texts beyond the edge would make the rows in sight tall for no visible reason.
  const beyond = blocks.flatMap((block) => {
    const edge = block.getBoundingClientRect().right - block.scrollLeft - 2 * typeSize(block);
    return all("td.evalbook-prose", block).filter((cell) => cell.getBoundingClientRect().left > edge);
  });
  for (const cell of beyond) cell.classList.add("out-of-sight");
}

export function keepFittedToScreen(): void {
  let fittedWidth = 0;
  function fit(): void {
    if (innerWidth === fittedWidth) return;
    fittedWidth = innerWidth;
    fitToScreen();
  }
  addEventListener("resize", fit);
  for (const veil of all(".veil, .cover")) veil.addEventListener("toggle", () => fitToScreen(veil));
  void document.fonts.ready.then(fit);
  if (site) document.fonts.addEventListener("loadingdone", () => fitToScreen());
}

/** Adds a table again for paper, in parts of at most `room` pixels as it is set now. Each has its first column. */
function addParts(block: HTMLElement, table: HTMLTableElement, room: number): void {
  const rows = Array.from(table.rows);
  const widths = Array.from(rows[0].cells, (cell) => cell.getBoundingClientRect().width);
  if (rows.some((row) => row.cells.length !== widths.length)) return;
  const parts: number[][] = [];
  let used = Infinity;
  for (let column = 1; column < widths.length; column++) {
    if (used + widths[column] > room) {
      parts.push([0]);
      used = widths[0];
    }
    parts[parts.length - 1].push(column);
    used += widths[column];
  }
  if (parts.length < 2) return;
  const sheet = add(block, "div", "table-parts paper-only");
  table.after(sheet);
  for (const [index, columns] of parts.entries()) {
    const copy = sheet.appendChild(table.cloneNode(true) as HTMLTableElement);
    if (index > 0) copy.createCaption().textContent = "续表";
    for (const row of Array.from(copy.rows)) {
      Array.from(row.cells).forEach((cell, column) => columns.includes(column) || cell.remove());
    }
  }
  block.style.setProperty("--fit", `${TYPE_OF_PARTS}px`);
  block.classList.add("in-parts");
}

/** Gives each block that is wider than the paper a type size at which it fits. */
export function fitToPaper(): void {
  const columns = all(".terminal").filter((text) => /\S( {2,}|\t)\S.*\n/.test(text.textContent!));
  const blocks = [...all(BLOCKS), ...columns].filter((block) => !block.matches(".in-parts"));
  for (const block of blocks) block.classList.add("measured");
  for (const block of blocks) {
    const room = block.closest(".role") ? ROOM - 30 : ROOM;
    const size = (room * typeSize(block)) / block.scrollWidth;
    if (size >= 14) continue;
    block.style.setProperty("--fit", `${Math.max(SMALLEST_TYPE, size * 0.9)}px`);
    block.classList.add("too-wide");
    const table = block.querySelector("table");
    if (table && size * 0.9 < TYPE_OF_PARTS)
      addParts(block, table, (0.95 * room * typeSize(block)) / TYPE_OF_PARTS);
  }
  for (const block of blocks) block.classList.remove("measured");
}
