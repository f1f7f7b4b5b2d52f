/** Where a slide is in the page, and which slide the page is at. */
import { all } from "../../page/dom";
import { cellAt } from "./blocks";
import type { Slide } from "./slide";

/** The last of some elements that begins above the upper part of the screen. */
export function lastAbove(elements: HTMLElement[]): HTMLElement | undefined {
  return elements
    .filter((one) => one.offsetHeight > 0 && one.getBoundingClientRect().top < 0.55 * innerHeight)
    .pop();
}

/** The first slide of the section in view. */
export function slideInView(article: HTMLElement, slides: Slide[]): number {
  const headings = all("[data-cell] > h2", article).filter((one) => !one.closest(".role, .veil:not([open])"));
  // A reader who came by a link has that section's heading at the top, however short the section is.
  const atTop = headings.find((one) => Math.abs(one.getBoundingClientRect().top) < 80);
  const heading = scrollY > 0 ? (atTop ?? lastAbove(headings)) : undefined;
  if (!heading) return 0;
  const place = Number(heading.parentElement!.dataset.cell);
  const own = slides.findIndex((slide) => slide.at === place && slide.heading === heading.textContent);
  const next = slides.findIndex(({ at }) => at >= place);
  const isLedIn =
    next >= 0 && slides[next].footer.textContent === heading.textContent && slides[next].at === place;
  return own >= 0 && !isLedIn ? own : next >= 0 ? next : slides.length - 1;
}

/** What is covered in the page stays so, and the page goes to its cover. */
export function scrollToSlide(article: HTMLElement, { at }: Slide): void {
  const cell = cellAt(article, at);
  (cell?.closest("details:not([open])") ?? cell ?? article).scrollIntoView();
  // Scrolling is by whole pixels, which may cut the top off the first line.
  scrollBy(0, -1);
}
