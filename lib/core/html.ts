/** HTML is written through this one template, so a text can never be taken for markup. */

/** Markup, which `html` leaves as it is. `String(…)` gives its text. */
export class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

/** What may stand in a template. An array is its items in a row, and `false` or `undefined` is nothing. */
export type Content = Html | string | number | false | undefined | Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function markupOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (content instanceof Html) return String(content);
  return String(content).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

/** Markup with values in it. Each is escaped, unless it is markup itself. Quote attributes with `"`. */
export function html(pieces: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(pieces.reduce((markup, piece, i) => markup + markupOf(values[i - 1]) + piece));
}

/** Takes a text for markup: only what a renderer has made, never what a user wrote. */
export function trusted(markup: string): Html {
  return new Html(markup);
}
