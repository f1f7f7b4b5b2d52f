/** Plotly wraps no label: it slants those that collide, and cuts off an axis title that is too long. */

import { SMALLEST_VALUE } from "./figure-theme";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- plotly validates its own attributes
export type Attributes = Record<string, any>;

/** Pieces that stay on one line: a Latin word or one other character, with the brackets and stops around it. */
const PIECE = /[（“]?(?:[!-~]+|[^])[），。：；、”]* */gu;
const STOPS = /[），。：；、”]/g;

/** About how many em a line of text takes. */
function widthOf(text: string): number {
  const em = (character: string): number => (character > "~" ? 1 : character === " " ? 0.25 : 0.55);
  return [...text.trim()].reduce((total, character) => total + em(character), 0);
}

/** The label in lines of at most `room` em, or undefined if a single word is wider than that. */
export function wrapLabel(label: string, room: number): string | undefined {
  const lines: string[] = [];
  for (const written of label.split("<br>")) {
    // A remark in brackets reads best on a line of its own.
    for (const part of widthOf(written) > room ? written.split(/(?=（)/) : [written]) {
      const rows: string[][] = [[]];
      for (const piece of part.match(PIECE) ?? []) {
        if (widthOf(piece) > room) return undefined;
        if (widthOf(rows[rows.length - 1].join("") + piece) > room) rows.push([]);
        rows[rows.length - 1].push(piece);
      }
      // No character is left alone on the last line, where the line above can spare one.
      const [last, above] = [...rows].reverse();
      const isAlone = above?.length > 2 && last.length === 1 && widthOf(last[0].replace(STOPS, "")) <= 1;
      if (isAlone && widthOf(above[above.length - 1] + last[0]) <= room) last.unshift(above.pop()!);
      lines.push(...rows.map((row) => row.join("")));
    }
  }
  return lines.map((line) => line.trim()).join("<br>");
}

export function categoriesOn(axis: "x" | "y", layout: Attributes, data: Attributes[]): string[] {
  const names = new Set<string>();
  // On an axis of no stated type, plotly may read a string as a number or a date, but not a Chinese one.
  const type = layout[`${axis}axis`]?.type;
  const isCategory = (value: unknown): boolean =>
    typeof value === "string" && (type === "category" || (type === undefined && /[^ -~]/.test(value)));
  for (const trace of data) {
    const values: unknown[] = trace[axis] ?? (trace.type === "box" ? [trace.name] : []);
    if (Array.isArray(values)) for (const value of values.filter(isCategory)) names.add(value as string);
  }
  return [...names];
}

/** About how many em are left for the x axis. */
function roomFor(layout: Attributes, data: Attributes[], width: number): number {
  const sideNames = categoriesOn("y", layout, data).slice(0, 100);
  return width - 2 - Math.max(4, ...sideNames.map((name) => widthOf(name.split("<br>")[0])));
}

/** Plotly drops each value that is wider than its bar. Here they all stand upright, or with no room all go. */
export function fitBarValues(
  layout: Attributes,
  data: Attributes[],
  width: number,
  fontSize: number,
  smallest = SMALLEST_VALUE,
): void {
  const bars = data.filter(({ type, orientation }) => type === "bar" && orientation === "v");
  const labelled = bars.filter(({ text, textposition }) => Array.isArray(text) && textposition === "outside");
  const abreast = layout.barmode === "group" ? bars.filter(({ visible }) => visible !== false).length : 1;
  const room = roomFor(layout, data, width / fontSize) * fontSize * (1 - (layout.bargap ?? 0.2));
  const barWidth = ({ text }: Attributes): number => room / text.length / abreast;
  const fitIn = (share: number): boolean =>
    labelled.every((trace) =>
      trace.text.every((value: unknown) => widthOf(String(value)) * smallest <= share * barWidth(trace)),
    );
  if (fitIn(0.9)) return;
  // Where the type may not shrink, a lone bar's value may reach into the gaps beside it.
  if (smallest >= fontSize && abreast === 1 && fitIn(1.2)) {
    for (const trace of labelled) Object.assign(trace, { textangle: 0, constraintext: "none" });
    return;
  }
  for (const trace of labelled) {
    const size = Math.min(fontSize, barWidth(trace));
    const upright = { textangle: -90, constraintext: "none", textfont: { size } };
    Object.assign(trace, size >= smallest ? upright : { textposition: "none" });
    if (size >= smallest) layout.margin = { t: 3.5 * size, ...layout.margin };
  }
}

/** Wraps the x axis's title and category names, in place, for a chart that is `width` em wide. */
export function fitLabels(layout: Attributes, data: Attributes[], width: number): void {
  const { xaxis } = layout;
  if (!xaxis) return;
  const room = roomFor(layout, data, width);
  // Axis titles are set a fifth larger.
  if (typeof xaxis.title?.text === "string") {
    xaxis.title.text = wrapLabel(xaxis.title.text, (room + 2) / 1.2) ?? xaxis.title.text;
  }

  const names = categoriesOn("x", layout, data);
  const slot = room / names.length;
  if (names.length === 0 || slot < 1.5 || xaxis.tickangle !== undefined) return;
  const aliases: Record<string, string> = Object.create(null);
  for (const name of names) {
    const wrapped = wrapLabel(name, slot);
    if (wrapped === undefined) return;
    aliases[name] = wrapped;
  }
  Object.assign(xaxis, { tickangle: 0, labelalias: { ...aliases, ...xaxis.labelalias } });
}
