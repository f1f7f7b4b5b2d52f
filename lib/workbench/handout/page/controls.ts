import { storedFigure } from "./charts";
import { add, addButton, all } from "./dom";
import { plotlyFor } from "./plotly";
import { site } from "./site/site";

/** Covers or uncovers what only the teacher's page has. */
export function setCovers({ isOpen }: { isOpen: boolean }): void {
  for (const cover of all<HTMLDetailsElement>(".cover")) cover.open = isOpen;
  for (const button of all(".bar .covers")) button.textContent = isOpen ? "全部遮住" : "全部翻开";
}

/** The buttons in the bar. They are made here, since they do nothing without a script. */
export function addButtons(): void {
  const bar = document.querySelector(".bar")!;
  if (document.querySelector(".cover")) {
    const button = addButton(
      bar,
      "",
      () => setCovers({ isOpen: button.textContent === "全部翻开" }),
      "covers",
    );
    setCovers({ isOpen: false });
  }
  const sources = () => all<HTMLDetailsElement>("details.source");
  if (sources().length === 0) return;
  const fold = add(bar, "button", "", "收起代码");
  let isOpen = true;
  fold.onclick = () => {
    isOpen = !isOpen;
    for (const source of sources()) source.open = isOpen && !source.classList.contains("auxiliary");
    fold.textContent = isOpen ? "收起代码" : "展开代码";
  };
  add(bar, "button", "print", "打印").onclick = printWhole;
}

/** A site may still be fetching what charts and formulas need. */
async function printWhole(): Promise<void> {
  const needed: string[] = all(".chart[data-height]").map((figure) => plotlyFor(storedFigure({ figure })));
  if (all(".katex").length > 0) needed.push("maths");
  if (site && !site.has(needed)) await site.fetch(needed);
  print();
}

const IMPORT_OR_COMMENT = /^import\b[^"']*["'].*|^\/\/.*/gm;

/** On a phone the imports alone would fill a screen, between the lesson's question and its first picture. */
export function foldImports(): void {
  if (innerWidth > 520) return;
  for (const source of all<HTMLDetailsElement>("details.source[open]")) {
    const isImports = !source.querySelector("pre")!.textContent!.replace(IMPORT_OR_COMMENT, "").trim();
    if (isImports && !source.closest(".exercise")) source.open = false;
  }
}

/** Marks, in the sidebar, the section that is being read. */
export function followReading(): void {
  const entries = all<HTMLAnchorElement>(".sidebar a").map((link) => ({
    link,
    target: document.getElementById(decodeURIComponent(link.hash.slice(1)))!,
  }));
  let marked: Element[] = [];
  function mark(): void {
    if (!document.querySelector<HTMLElement>(".sidebar")?.offsetWidth) return;
    const link = entries
      .filter(({ target }) => target.getBoundingClientRect().top < innerHeight / 4)
      .pop()?.link;
    marked.forEach((element) => element.classList.remove("current"));
    marked = [link, link?.closest(".lessons > li")].filter((element) => !!element);
    marked.forEach((element) => element.classList.add("current"));
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
}
