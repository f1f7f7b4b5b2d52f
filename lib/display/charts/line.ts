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

export interface LineSeries extends Series {
  x: Positions;
  y: Values;
  /** The edges of a band around the line, to show the spread. */
  low?: Values;
  high?: Values;
  /** True for a dashed line, or one of plotly's "dot", "dash", "dashdot". */
  dash?: boolean | string;
  /** Whether to mark each point. By default a solid line of up to 25 points does. */
  markers?: boolean;
}

export interface LineChartOptions extends ChartOptions {
  series: readonly LineSeries[];
}

const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "triangle-down"];
const FEW_POINTS = 8;

function band({ x, low, high }: LineSeries, color: string): Attributes[] {
  if (!low || !high) return [];
  const outline = (there: ArrayLike<unknown>, back: ArrayLike<unknown>): unknown[] => [
    ...Array.from(there),
    ...Array.from(back).reverse(),
  ];
  const style = { fill: "toself", fillcolor: color, opacity: 0.18, line: { width: 0 }, hoverinfo: "skip" };
  return [{ type: "scatter", mode: "lines", x: outline(x, x), y: outline(low, high), ...style }];
}

/** Ticks at the points themselves, where a log axis has only a few. */
function logTicks({ series, logX }: LineChartOptions): Attributes | undefined {
  const positions = [...new Set(series.flatMap((one) => Array.from(one.x)))];
  return logX && positions.length <= FEW_POINTS ? { tickvals: positions, dtick: undefined } : undefined;
}

/**
 * Lines, each with an optional band for its spread.
 *
 * @example
 * const series = [{ name: "测试集", x: [10, 50, 100], y: [0.8, 0.92, 0.95], color: COLORS.test }];
 * plot(lineChart({ title: "样本越多越准", xLabel: "训练样本数", yLabel: "准确率", yFormat: ".0%", series }));
 */
export function lineChart(options: LineChartOptions): Figure {
  checkChart("lineChart", options, ["series"]);
  const { series } = options;
  checkSeries("lineChart", series, {
    required: ["x", "y"],
    columns: ["low", "high"],
    styles: ["dash", "markers"],
  });

  const bands = series.flatMap((one, i) =>
    band(one, colorOf(one, i)).map((trace) => ({ ...trace, legendgroup: `${i}` })),
  );
  const lines = series.map((one, i) => ({
    type: "scatter",
    mode: (one.markers ?? (!one.dash && one.x.length <= 25)) ? "lines+markers" : "lines",
    name: one.name,
    legendgroup: `${i}`,
    x: one.x,
    y: one.y,
    line: { color: colorOf(one, i), width: 2.5, dash: one.dash === true ? "dash" : one.dash || undefined },
    marker: { size: 8, symbol: SYMBOLS[i % SYMBOLS.length] },
    hovertemplate: hoverTemplate(options, one),
  }));

  const [writeX, writeY] = [axisWriter(options.xFormat), axisWriter(options.yFormat)];
  const summary = series.map((one) => {
    const last = one.x.length - 1;
    const picked = last < 0 ? [] : [...new Set([0, Math.floor(last / 2), last])];
    return about(one, picked.map((k) => `在 ${writeX(one.x[k])} 处为 ${writeY(one.y[k])}`).join("，"));
  });
  const layout = { xaxis: logTicks(options) };
  return assemble(options, { kind: "折线图", data: [...bands, ...lines], layout, summary });
}
