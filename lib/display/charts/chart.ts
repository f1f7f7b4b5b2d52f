import { describe, InputError } from "../../core/errors";
import { checkOptions } from "../../core/options";
import { escapeTemplate } from "../escape";
import { isMissing, MISSING, numberWriter } from "../format";
import type { Attributes, Figure } from "../plot";
import { COLORS } from "./colors";

/** A straight line across the chart at one `x` or one `y`, named in the legend. */
export interface ReferenceLine {
  x?: number | string;
  y?: number;
  label?: string;
  color?: string;
}

/** What every chart builder takes. */
export interface ChartOptions {
  /** The finding, as a sentence. */
  title: string;
  xLabel?: string;
  yLabel?: string;
  /** How an axis writes its numbers, as a d3-format string: ".0%", ".2f", ",d". */
  xFormat?: string;
  yFormat?: string;
  /** The lowest and highest value on an axis. */
  xRange?: readonly number[];
  yRange?: readonly number[];
  logX?: boolean;
  logY?: boolean;
  lines?: readonly ReferenceLine[];
  /** In pixels. */
  height?: number;
  /** The chart in words. By default it is made from the title and the data. */
  alt?: string;
}

export interface Series {
  name?: string;
  color?: string;
}

/** Numbers to draw. An undefined one leaves a gap. */
export type Values = ArrayLike<number | undefined>;
export type Positions = ArrayLike<number | string>;

const COMMON = ["title", "xLabel", "yLabel", "xFormat", "yFormat", "xRange", "yRange"] as const;
const DASHES = ["dash", "dot", "dashdot", "longdash"];

export function checkChart<T extends ChartOptions>(
  where: string,
  options: T,
  own: (keyof T & string)[],
): void {
  checkOptions(where, options, [...COMMON, ...own, "logX", "logY", "lines", "height", "alt"]);
  for (const line of options.lines ?? []) {
    checkOptions(where, line, ["x", "y", "label", "color"]);
    if ((line.x === undefined) !== (line.y === undefined)) continue;
    throw new InputError(where, `the line ${describe(line)} needs either x or y.`);
  }
}

/** Refuses series with unknown keys, or whose `columns` are missing (`required` ones) or of unequal length. */
export function checkSeries<T extends Series>(
  where: string,
  series: readonly T[],
  keys: { required: (keyof T & string)[]; columns?: (keyof T & string)[]; styles?: (keyof T & string)[] },
): void {
  const { required, columns = [], styles = [] } = keys;
  if (!Array.isArray(series) || series.length === 0) {
    throw new InputError(where, `series is ${describe(series)}. Use [{ name, ${required.join(", ")} }].`);
  }
  series.forEach((one: T, i) => {
    checkOptions(where, one, ["name", ...required, ...columns, "color", ...styles]);
    const lengthOf = (key: keyof T): number | undefined =>
      (one[key] as ArrayLike<unknown> | undefined)?.length;
    for (const key of [...required, ...columns.filter((name) => one[name] !== undefined)]) {
      if (typeof one[key] !== "object" || lengthOf(key) === undefined) {
        throw new InputError(where, `series[${i}].${key} is ${describe(one[key])}. Use an array.`);
      }
      if (lengthOf(key) === lengthOf(required[0])) continue;
      throw new InputError(
        where,
        `series[${i}] has ${lengthOf(required[0])} ${required[0]} values but ${lengthOf(key)} ${key} values. ` +
          "Give as many of each.",
      );
    }
  });
}

/** Ticks may be coarse, but a value that is read out or pointed at deserves a decimal. */
function valueFormat(format: string | undefined): string | undefined {
  return format?.replace(".0%", ".1%");
}

/** Writes the values of one axis in words, for the text alternative. */
export function axisWriter(format: string | undefined): (value: number | string | undefined) => string {
  const write = format === undefined ? undefined : numberWriter("chart", valueFormat(format)!);
  const roughly = (value: number): string =>
    String(Math.abs(value) < 100 ? Number(value.toPrecision(3)) : Math.round(value));
  return (value) => {
    if (typeof value === "string") return value;
    return isMissing(value) ? MISSING : (write ?? roughly)(value!);
  };
}

/** The plotly placeholder for a value, such as `%{y:.1%}`. */
export function placeholder(attribute: string, format: string | undefined): string {
  return `%{${attribute}${format ? `:${valueFormat(format)}` : ""}}`;
}

/** What pointing at a point shows. */
export function hoverTemplate(options: ChartOptions, series: Series, firstLine?: string): string {
  const line = (label: string | undefined, value: string): string =>
    label ? `${escapeTemplate(String(label))}：${value}` : value;
  const lines = [
    firstLine ?? (series.name === undefined ? undefined : escapeTemplate(String(series.name))),
    line(options.xLabel, placeholder("x", options.xFormat)),
    line(options.yLabel, placeholder("y", options.yFormat)),
  ];
  return `${lines.filter(Boolean).join("<br>")}<extra></extra>`;
}

/** The lowest and highest of the numbers among `values`, or undefined where there are none. */
export function extent(values: ArrayLike<unknown>): [number, number] | undefined {
  let [low, high] = [Infinity, -Infinity];
  for (const value of Array.from(values)) {
    if (typeof value !== "number" || !Number.isFinite(value)) continue;
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low <= high ? [low, high] : undefined;
}

function axis(label?: string, format?: string, range?: readonly number[], log?: boolean): Attributes {
  return {
    title: label === undefined ? undefined : { text: label },
    // Whole percentages get decimals where needed, or a narrow axis would read 96%, 96%, 97%.
    tickformat: format?.replace(".0%", ".2~%"),
    range: log ? range?.map(Math.log10) : range,
    ...(log && { type: "log", dtick: "D2", minorloglabels: "complete" }),
  };
}

function referenceLine({ x, y, label, color = COLORS.truth }: ReferenceLine, position: number): Attributes {
  return {
    type: "line",
    ...(x === undefined
      ? { xref: "paper", x0: 0, x1: 1, y0: y, y1: y }
      : { yref: "paper", y0: 0, y1: 1, x0: x, x1: x }),
    line: { color, width: 2, dash: DASHES[position % DASHES.length] },
    name: label,
    showlegend: label !== undefined,
  };
}

/** What a builder adds to the common options. */
export interface ChartParts {
  /** The kind of chart, in Chinese. */
  kind: string;
  data: Attributes[];
  layout?: Attributes;
  /** What the data shows, one phrase for each series. */
  summary: string[];
}

/** Puts a figure together: axes, legend, reference lines and the text alternative. */
export function assemble(options: ChartOptions, { kind, data, layout = {}, summary }: ChartParts): Figure {
  const { title, xLabel, yLabel, lines = [] } = options;
  const named = data.filter((trace) => trace.name !== undefined && trace.showlegend !== false);
  const spaced = (label: string): string => String(label).replace(/^\w/, " $&");
  const axes = [xLabel && `横轴是${spaced(xLabel)}`, yLabel && `纵轴是${spaced(yLabel)}`].filter(Boolean);
  const marks = lines.map(({ x, y, label = "参考线" }) =>
    x === undefined
      ? `${label}：${axisWriter(options.yFormat)(y)}`
      : `${label}：${axisWriter(options.xFormat)(x)}`,
  );
  const sentences = [title, [kind, ...axes].join("，"), [...summary, ...marks].join("；")];
  return {
    data: data.map((trace) => ({ ...trace, showlegend: named.includes(trace) })),
    layout: {
      title: { text: title },
      height: options.height ?? layout.height,
      showlegend: named.length > 1 || lines.some((line) => line.label !== undefined),
      ...Object.fromEntries(Object.entries(layout).filter(([name]) => name !== "height")),
      shapes: [...(layout.shapes ?? []), ...lines.map(referenceLine)],
      xaxis: { ...axis(xLabel, options.xFormat, options.xRange, options.logX), ...layout.xaxis },
      yaxis: { ...axis(yLabel, options.yFormat, options.yRange, options.logY), ...layout.yaxis },
    },
    alt: options.alt ?? `${sentences.filter(Boolean).join("。").replace(/\n/g, " ")}。`,
  };
}

/** `名称：内容`, or the content alone for a series with no name. */
export function about(series: Series, content: string): string {
  return series.name === undefined ? content : `${series.name}：${content}`;
}
