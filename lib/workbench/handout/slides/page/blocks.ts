/** What stands on a slide: copies of the lesson's code and outputs as the page now has them, and the slide's own words. */
import { type Cut, type Share, shareOf } from "../../../lesson/slide-cut";
import { add, all } from "../../page/dom";

/** As slides/deck.ts writes it. */
export interface Piece {
  kind: "markdown" | "code" | "outputs";
  /** The `data-cell` of the element that has the code or the outputs. */
  cell?: number;
  cut?: Cut;
  step: number;
  isVeiled?: boolean;
  element: HTMLElement;
}

export function cellAt(article: HTMLElement, place: number | undefined): HTMLElement | null {
  return article.querySelector(`[data-cell="${place}"]`);
}

/** A chart's drawing is left behind: the slide makes its own. */
function copyOf(element: Element): HTMLElement {
  const stored = element.matches("figure.chart[data-height]") && element.querySelector("script");
  if (!stored) return element.cloneNode(true) as HTMLElement;
  const figure = Object.assign(document.createElement("figure"), { className: "slide-chart" });
  const words = element.querySelector<HTMLElement>(".chart-text")!;
  figure.dataset.text = words.dataset.stored ?? words.textContent!;
  figure.append(stored.cloneNode(true));
  return figure;
}

function keepShare(block: HTMLElement, share: Share): void {
  const rows = all("tbody tr", block);
  const text = block.querySelector("samp");
  if (rows.length > 0) {
    const kept = shareOf(rows, share);
    for (const row of rows) if (!kept.rows.includes(row)) row.remove();
    if (kept.remark) add(block, "p", "evalbook-note", kept.remark);
  } else if (text) {
    const kept = shareOf(text.textContent!.split("\n"), share);
    text.textContent = [...kept.rows, kept.remark ?? ""].join("\n").trimEnd();
  }
}

function outputsOf(cell: HTMLElement, cut: Cut | undefined): HTMLElement[] {
  const blocks = all(".stored, .output", cell)
    .slice(cut?.from, cut?.to)
    .flatMap((output) => Array.from(output.children))
    .flatMap((part) => (part.matches(".prose") ? Array.from(part.children) : part))
    .map(copyOf);
  if (cut?.share) for (const block of blocks) keepShare(block, cut.share);
  return blocks;
}

export function blocksOf({ kind, cell, cut, element }: Piece, article: HTMLElement): HTMLElement[] {
  const own = cellAt(article, cell);
  const blocks =
    kind === "outputs"
      ? own
        ? outputsOf(own, cut)
        : []
      : (kind === "code" && own ? all(".source > pre.code", own) : Array.from(element.children)).map(copyOf);
  for (const block of blocks) {
    // What the page did for its own width, for paper and for its reader.
    for (const part of all(".label, .paper-only", block)) part.remove();
    for (const part of [block, ...all("*", block)]) {
      part.classList.remove("shrunk", "out-of-sight");
      part.removeAttribute("id");
      if (part.matches(".evalbook-option")) part.removeAttribute("open");
    }
    for (const image of all<HTMLImageElement>("img[data-same]", block)) {
      const isSame = ({ src }: HTMLImageElement) => `${src.length} ${src.slice(-200)}` === image.dataset.same;
      image.src = all<HTMLImageElement>("img", article).find(isSame)?.src ?? "";
    }
  }
  return blocks;
}
