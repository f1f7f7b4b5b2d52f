/** `df.print()` and `console.table` draw tables in characters, which neither wrap nor line up around Chinese. */
import { html, type Html } from "../../../core/html";

/** Its one group is the whole table, from the top rule to the bottom one. */
export const TEXT_TABLE = /(^[╔┌][═╤─┬]+[╗┐]\n(?:[║│╟├].*\n)+[╚└][═╧─┴]+[╝┘]$\n*)/m;

/** Such a table as HTML, or undefined where a value holds a bar, so that the columns cannot be told apart. */
export function textTableHtml(text: string): Html | undefined {
  const [top, ...lines] = text.split("\n");
  const [heads, ...rows] = lines
    .filter((line) => /^[║│]/.test(line))
    .map((line) =>
      line
        .slice(1, -1)
        .split("│")
        .map((cell) => cell.trim()),
    );
  if (!heads || [heads, ...rows].some((row) => row.length !== top.split(/[╤┬]/).length)) return undefined;
  const numeric = heads.map((_, j) => rows.every((row) => /^[-+\d.e…]*$/.test(row[j])));
  const kindOf = (cell: string, j: number) => (numeric[j] ? "number" : cell.length > 16 ? "prose" : "text");
  const rowHtml = (tag: string, row: string[]): Html =>
    html`<tr>${row.map((cell, j) => html`<${tag} class="evalbook-${kindOf(cell, j)}">${cell}</${tag}>`)}</tr>`;
  const table = html`<thead>${rowHtml("th", heads)}</thead><tbody>${rows.map((row) => rowHtml("td", row))}</tbody>`;
  return html`<div class="rich"><div class="evalbook-table"><table>${table}</table></div></div>`;
}
