import { InputError } from "../../core/errors";
import type { Attributes, Figure } from "../plot";
import {
  about,
  assemble,
  axisWriter,
  type ChartOptions,
  checkChart,
  checkSeries,
  hoverTemplate,
  type Positions,
  type Series,
  type Values,
} from "./chart";
import { colorOf } from "./colors";

export interface BarSeries extends Series {
  /** One value for each category. */
  y: Values;
  /** The ends of each bar's error bar. */
  low?: Values;
  high?: Values;
  /** One colour for each bar, in place of `color`. */
  colors?: readonly string[];
}

export interface BarChartOptions extends ChartOptions {
  categories: Positions;
  series: readonly BarSeries[];
  /** Lays the bars on their side. The values then run along x, so `xLabel` and `xFormat` describe them. */
  horizontal?: boolean;
}

/** Up to this many bars carry their value as a label. */
const LABELLED = 16;

function errorBars({ y, low, high }: BarSeries): Attributes | undefined {
  if (!low || !high) return undefined;
  const gaps = (ends: Values): number[] => Array.from(ends, (end, i) => Math.abs(end! - y[i]!));
  return { type: "data", symmetric: false, array: gaps(high), arrayminus: gaps(low), thickness: 1.5 };
}

/**
 * Bars for each category, side by side where there are several series.
 *
 * @example
 * const series = [{ name: "1-近邻", y: [0.95, 0.7] }, { name: "逻辑回归", y: [0.9, 0.76] }];
 * plot(barChart({ title: "排名反过来了", categories: ["随机划分", "分组划分"], yFormat: ".0%", series }));
 */
export function barChart(options: BarChartOptions): Figure {
  checkChart("barChart", options, ["categories", "series", "horizontal"]);
  const { series, horizontal = false } = options;
  checkSeries("barChart", series, { required: ["y"], columns: ["low", "high", "colors"] });
  const categories = Array.from(options.categories ?? [], String);
  const odd = series.findIndex((one) => one.y.length !== categories.length);
  if (odd >= 0) {
    throw new InputError(
      "barChart",
      `there are ${categories.length} categories, but series[${odd}] has ${series[odd].y.length} values. Give one for each.`,
    );
  }

  const [across, along] = horizontal ? (["y", "x"] as const) : (["x", "y"] as const);
  const write = axisWriter(options[`${along}Format`]);
  const barCount = categories.length * series.length;
  const data = series.map((one, i) => ({
    type: "bar",
    orientation: horizontal ? "h" : "v",
    name: one.name,
    [across]: categories,
    [along]: one.y,
    [`error_${along}`]: errorBars(one),
    marker: { color: one.colors ?? colorOf(one, i) },
    ...(barCount <= LABELLED && {
      text: Array.from(one.y, write),
      // An error bar would run through a label at the bar's end.
      ...(one.low ? { textposition: "auto", insidetextanchor: "start" } : { textposition: "outside" }),
      textangle: 0,
      cliponaxis: false,
    }),
    hovertemplate: hoverTemplate(options, one),
  }));

  const isFlat =
    !options.lines && series.every(({ y, low }) => !low && Array.from(y).every((value) => !value));
  const layout = {
    barmode: "group",
    bargap: 0.3,
    height: horizontal ? Math.min(900, 130 + 30 * barCount + 8 * categories.length) : undefined,
    [`${across}axis`]: { type: "category", showgrid: false, autorange: horizontal ? "reversed" : true },
    // Around bars that are all 0, plotly would draw an axis from −1 to 1.
    ...(isFlat && { [`${along}axis`]: { rangemode: "nonnegative" } }),
  };
  const summary = series.map((one) => {
    const values = categories.slice(0, LABELLED).map((category, k) => `${category} ${write(one.y[k])}`);
    return about(
      one,
      values.join("，") + (categories.length > LABELLED ? `，等共 ${categories.length} 项` : ""),
    );
  });
  return assemble(options, { kind: "条形图", data, layout, summary });
}
