import { describe, InputError } from "../core/errors";
import { type MimeBundle, PLOTLY_MIME } from "../core/host";
import { checkOptions } from "../core/options";
import { escapeLabel } from "./escape";
import { show } from "./output";

// Plotly has thousands of attributes and checks them itself; `any` lets a cell adjust a figure freely.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Attributes = Record<string, any>;

/** A plotly figure. Its labels are plain text: "<b>" is shown as it is, and "\n" breaks the line. */
export interface Figure {
  data: Attributes[];
  layout?: Attributes;
  config?: Attributes;
  frames?: Attributes[];
  /** What the chart shows, in words, for readers who cannot see it. By default its title. */
  alt?: string;
}

/** Attributes whose strings are plotly's own syntax, not labels. */
const SYNTAX = /(template|format|operation|source)$/;

/** A copy that JSON can carry, with every label escaped. */
function toPlain(value: unknown, key: string): unknown {
  if (typeof value === "string") return SYNTAX.test(key) ? value : escapeLabel(value);
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number") {
    if (!Number.isFinite(value)) return null;
    // Digits that no screen can show would only make the notebook larger.
    return Math.abs(value) < 1000 ? Number(value.toPrecision(10)) : value;
  }
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Promise) throw new InputError("plot", `${key} is ${describe(value)}.`);
  if (value instanceof Date) return value.toJSON();
  if (Symbol.iterator in value)
    return Array.from(value as Iterable<unknown>, (item) => toPlain(item, key) ?? null);
  if ("arraySync" in value && typeof value.arraySync === "function") return toPlain(value.arraySync(), key);
  if ("$isSeries" in value && "values" in value) return toPlain(value.values, key);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([name, item]) => [name, toPlain(item, name)]));
}

/** Plotly ignores `title: "…"` without a word, though its older versions and most examples use it. */
function withTitleObjects(layout: Attributes): Attributes {
  const fix = (owner: Attributes): Attributes =>
    typeof owner?.title === "string" ? { ...owner, title: { text: owner.title } } : owner;
  const entries = Object.entries(fix(layout));
  return Object.fromEntries(entries.map(([name, item]) => [name, /^[xy]axis/.test(name) ? fix(item) : item]));
}

export function isFigure(value: unknown): value is Figure {
  const { data, layout } = (value ?? {}) as Partial<Figure>;
  return (
    Array.isArray(data) && typeof layout === "object" && data.every((trace) => typeof trace === "object")
  );
}

/** What `plot` shows, as an output. */
export function figureBundle(figure: Figure): MimeBundle {
  if (!Array.isArray(figure?.data)) {
    throw new InputError(
      "plot",
      `the figure is ${describe(figure)}. Give it a chart such as lineChart({ … }), or plotly's { data, layout }.`,
    );
  }
  checkOptions("plot", figure, ["data", "layout", "config", "frames", "alt"]);
  const { alt, ...rest } = figure;
  const layout = withTitleObjects(figure.layout ?? {});
  return {
    [PLOTLY_MIME]: toPlain({ ...rest, layout }, "the figure"),
    "text/plain": String(alt ?? layout.title?.text ?? "图表"),
  };
}

/**
 * Shows a chart: one from a builder such as `lineChart`, or any plotly `{ data, layout }`.
 *
 * @example
 * plot({ data: [{ type: "bar", x: ["甲", "乙"], y: [3, 5] }], layout: { title: "乙比甲多" } });
 */
export function plot(figure: Figure): void {
  show(figureBundle(figure));
}
