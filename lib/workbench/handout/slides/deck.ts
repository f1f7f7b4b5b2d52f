/** A lesson's slides as its page holds them. Code, outputs and prose are in the article already, so a slide points there. */
import type { Element, ElementContent } from "hast";
import { type Content, html, type Html } from "../../../core/html";
import type { Edition, Lesson, LessonCell, Warn } from "../../lesson/lesson";
import { fullness } from "../../lesson/slide-room";
import type { Piece, Slide } from "../../lesson/slides";
import type { CellContext } from "../render/context";
import { renderMarkdown } from "../render/markdown";
import { findAll, serialize } from "../render/tree";

/** The estimate of a slide's height is good to a few per cent. */
const TOO_FULL = 1.04;

export function reviewSlides(lesson: Lesson, warn: Warn): void {
  lesson.slidesOf("teacher").forEach(({ pieces }, index) => {
    const share = fullness(pieces);
    if (share <= TOO_FULL) return;
    warn(
      `${pieces[0].cell.where}: slide ${index + 1} is too full (about ${Math.round(100 * share)}% of its room), ` +
        'so its type is made smaller. Shorten it, or set the slide type of one of its cells to "Slide" or "Skip".',
    );
  });
}

/** `article` is the markup of the cells, each of which has its place in `lesson.cellsOf(edition)` as `data-cell`. */
export function deckHtml(
  lesson: Lesson,
  edition: Edition,
  article: string,
  contextOf: (cell: LessonCell) => CellContext,
): Content {
  const slides = lesson.slidesOf(edition);
  const read = lesson.cellsOf(edition);
  const veils = [...new Set(slides.map(({ veil }) => veil))];

  function markdownHtml(source: string, cell: LessonCell): Html {
    const tree = renderMarkdown(source, { ...contextOf(cell), nextLabel: (kind) => kind });
    for (const { properties, tagName } of findAll(tree, () => true)) {
      delete properties.id;
      // A picture is in the file once. The page finds it again by its length and its end.
      const src = tagName === "img" ? String(properties.src) : "";
      if (src && article.includes(src))
        Object.assign(properties, { src: undefined, dataSame: `${src.length} ${src.slice(-200)}` });
    }
    return serialize(tree);
  }

  function pieceHtml({ cell, kind, source, cut, step }: Piece): Html {
    const data = { kind, cell: kind === "markdown" ? undefined : read.indexOf(cell), cut, step };
    const piece = JSON.stringify({ ...data, isVeiled: cell.tags.has("veiled") || undefined });
    return html`<div data-piece="${piece}">${kind === "markdown" && markdownHtml(source, cell)}</div>`;
  }

  function slideHtml({ pieces, section, spoken, veil }: Slide): Html {
    const [{ cell }] = pieces;
    const place = lesson.cells
      .slice(lesson.cells.indexOf(cell))
      .find((one) => !one.hiddenAs && read.includes(one));
    const data = {
      at: place ? read.indexOf(place) : read.length - 1,
      spoken: spoken.map((one) => read.indexOf(one)),
      veil: veil && veils.indexOf(veil),
    };
    const question = veil?.question;
    const isAskedHere = question && pieces.some(({ source }) => source.includes(question));
    const [name] = renderMarkdown(`## ${section.title || lesson.heading}`, contextOf(cell)).children;
    return html`<section data-slide="${JSON.stringify(data)}">${[
      pieces.map(pieceHtml),
      question && !isAskedHere && html`<aside>${markdownHtml(question, cell)}</aside>`,
      html`<footer>${serialize((name as Element).children as ElementContent[])}</footer>`,
    ]}</section>\n`;
  }

  return slides.length > 0 && html`<template class="deck">${slides.map(slideHtml)}</template>`;
}
