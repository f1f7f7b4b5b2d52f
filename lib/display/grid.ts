import type { MimeBundle } from "../core/host";
import { type Html, html } from "../core/html";
import { htmlBundle } from "./output";

/** A table whose cells are already text. */
export interface Grid {
  caption?: string;
  heads: string[];
  /** Which columns hold figures, and so are set flush right. */
  numeric: boolean[];
  rows: { text: string; highlighted?: boolean }[][];
  /** What was left out. */
  note?: string;
}

/** Beyond this many characters a cell's text may wrap; shorter ones stay on one line. */
const SHORT_TEXT = 16;

/** Columns on a terminal: Chinese characters take two. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7a3\uff00-\uff60]/g)?.length ?? 0);
}

function toHtml({ caption, heads, numeric, rows, note }: Grid): Html {
  const element = (tag: string, text: string, classes: (string | false | undefined)[]): Html => {
    const names = classes.filter(Boolean).map((name) => `evalbook-${name}`);
    return html`<${tag}${names.length > 0 && html` class="${names.join(" ")}"`}>${text}</${tag}>`;
  };
  const head = heads.map((text, j) => element("th", text, [numeric[j] && "number"]));
  const body = rows.map((row) => {
    const cells = row.map(({ text, highlighted }, j) =>
      element("td", text, [
        numeric[j] ? "number" : widthOf(text) > SHORT_TEXT && "prose",
        highlighted && "highlight",
      ]),
    );
    return html`<tr>${cells}</tr>\n`;
  });
  return html`<div class="evalbook-table">${caption && element("div", caption, ["caption"])}<table>
<thead><tr>${head}</tr></thead><tbody>
${body}</tbody></table>${note && element("div", note, ["note"])}</div>`;
}

function toText({ caption, heads, numeric, rows, note }: Grid): string {
  const lines = [heads, ...rows.map((row) => row.map(({ text }) => text.replace(/\s+/g, " ")))];
  const widths = heads.map((_, j) => lines.reduce((widest, line) => Math.max(widest, widthOf(line[j])), 0));
  const pad = (text: string, j: number): string => {
    const spaces = " ".repeat(widths[j] - widthOf(text));
    return numeric[j] ? spaces + text : text + spaces;
  };
  return [caption, ...lines.map((line) => line.map(pad).join("  ").trimEnd()), note]
    .filter(Boolean)
    .join("\n");
}

export function gridBundle(grid: Grid): MimeBundle {
  return htmlBundle(toHtml(grid), toText(grid));
}
