import { range } from "../../core/statistics";
import type { Attributes, Figure } from "../plot";
import {
  about,
  assemble,
  axisWriter,
  type ChartOptions,
  checkChart,
  checkSeries,
  extent,
  hoverTemplate,
  type Positions,
  type Series,
  type Values,
} from "./chart";
import { colorOf, COLORS } from "./colors";

export interface ScatterSeries extends Series {
  x: Positions;
  y: Values;
  /** What pointing at each point shows. */
  text?: Positions;
  /** A plotly symbol, such as "circle-open", "x" or "star". */
  symbol?: string;
  size?: number;
  opacity?: number;
}

export interface ScatterChartOptions extends ChartOptions {
  series: readonly ScatterSeries[];
  /** Draws the line y = x. A string names it in the legend. */
  diagonal?: boolean | string;
}

const SYMBOLS = ["circle", "diamond", "square", "triangle-up", "triangle-down", "pentagon"];

function diagonalLine({ series, diagonal, logX = false, logY = false }: ScatterChartOptions): Attributes[] {
  const ends = extent(series.flatMap((one) => [...Array.from(one.x), ...Array.from(one.y)]));
  if (!diagonal || !ends) return [];
  const name = diagonal === true ? "两者相等" : diagonal;
  const line = { color: COLORS.truth, width: 1.5, dash: "dash" };
  // With one axis logarithmic and the other not, y = x is a curve.
  const [low, high] = ends;
  const x = logX === logY ? ends : range(41).map((step) => low * (high / low) ** (step / 40));
  return [{ type: "scatter", mode: "lines", name, x, y: x, line, hoverinfo: "skip" }];
}

/**
 * Points, with an optional line y = x to compare an estimate with the truth.
 *
 * @example
 * const series = [{ name: "估计", x: [0.8, 0.85], y: [0.84, 0.9] }];
 * plot(scatterChart({ title: "估计偏高", xLabel: "真实水平", yLabel: "估计值", series, diagonal: true }));
 */
export function scatterChart(options: ScatterChartOptions): Figure {
  checkChart("scatterChart", options, ["series", "diagonal"]);
  const { series } = options;
  checkSeries("scatterChart", series, {
    required: ["x", "y"],
    columns: ["text"],
    styles: ["symbol", "size", "opacity"],
  });

  const points = series.map((one, i) => ({
    type: "scatter",
    mode: "markers",
    name: one.name,
    x: one.x,
    y: one.y,
    text: one.text,
    marker: {
      color: colorOf(one, i),
      symbol: one.symbol ?? SYMBOLS[i % SYMBOLS.length],
      size: one.size ?? 8,
      opacity: one.opacity ?? 0.8,
      line: /-(open|thin)/.test(one.symbol ?? "") ? { width: 2, color: colorOf(one, i) } : undefined,
    },
    hovertemplate: hoverTemplate(options, one, one.text && "%{text}"),
  }));

  const span = (name: string, values: ArrayLike<unknown>, format?: string): string => {
    const ends = extent(values)?.map(axisWriter(format));
    return ends ? `，${name}从 ${ends[0]} 到 ${ends[1]}` : "";
  };
  const summary = series.map((one) =>
    about(
      one,
      `${one.x.length} 个点${span("横坐标", one.x, options.xFormat)}${span("纵坐标", one.y, options.yFormat)}`,
    ),
  );
  return assemble(options, { kind: "散点图", data: [...points, ...diagonalLine(options)], summary });
}
