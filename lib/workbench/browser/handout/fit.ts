/** Smaller type for tables and formulas that are too wide. */
import { all } from "./dom";

const BLOCKS = ".evalbook-table, .katex-display";
/** On a screen, what would need smaller type than this scrolls instead. */
const SMALLEST_ON_SCREEN = 11;
/** A4 between our margins, in pixels. */
const ROOM = 658;
const SMALLEST_TYPE = 7;

const typeSize = (block: HTMLElement): number => parseFloat(getComputedStyle(block).fontSize);

/** Shrinks what is a little too wide for the screen, since a table's last column is often its point. */
export function fitToScreen(within?: ParentNode): void {
  const blocks = all(BLOCKS, within);
  for (const block of blocks) block.classList.remove("shrunk");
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
}

export function keepFittedToScreen(): void {
  let fittedWidth = 0;
  function fit(): void {
    if (innerWidth === fittedWidth) return;
    fittedWidth = innerWidth;
    fitToScreen();
  }
  addEventListener("resize", fit);
  for (const veil of all(".veil")) veil.addEventListener("toggle", () => fitToScreen(veil));
  void document.fonts.ready.then(fit);
}

/** Gives each table or formula that is wider than the paper a type size at which it fits. */
export function fitToPaper(): void {
  const blocks = all(BLOCKS);
  for (const block of blocks) block.style.width = "0";
  const ems = blocks.map((block) => block.scrollWidth / typeSize(block));
  blocks.forEach((block, i) => {
    block.style.width = "";
    const size = (block.closest(".role") ? ROOM - 30 : ROOM) / ems[i];
    if (size >= 14) return;
    block.style.setProperty("--fit", `${Math.max(SMALLEST_TYPE, size * 0.9)}px`);
    block.classList.add("too-wide");
    block.classList.toggle("far-too-wide", size * 0.9 < SMALLEST_TYPE);
  });
}
