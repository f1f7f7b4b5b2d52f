import { InputError } from "../../core/errors";
import { checkPositive } from "../../core/options";
import { mean, range } from "../../core/statistics";
import type { Figure } from "../plot";
import {
  about,
  assemble,
  axisWriter,
  type ChartOptions,
  checkChart,
  checkSeries,
  extent,
  hoverTemplate,
  type Series,
  type Values,
} from "./chart";
import { colorOf } from "./colors";

export interface SampleSeries extends Series {
  values: Values;
}

export interface HistogramOptions extends ChartOptions {
  series: readonly SampleSeries[];
  /** Bars are centred on the multiples of this width. By default it suits the values. */
  binWidth?: number;
}

export interface BoxChartOptions extends ChartOptions {
  series: readonly SampleSeries[];
  /** Lays the boxes on their side. The values then run along x, so `xLabel` and `xFormat` describe them. */
  horizontal?: boolean;
}

const MAX_BINS = 2000;

function numbersOf({ values }: SampleSeries): number[] {
  return Array.from(values).filter((value): value is number => Number.isFinite(value));
}

function summarise(series: readonly SampleSeries[], format: string | undefined): string[] {
  const write = axisWriter(format);
  return series.map((one) => {
    const values = numbersOf(one);
    const ends = extent(values)?.map(write);
    return about(
      one,
      ends ? `${values.length} 个值，从 ${ends[0]} 到 ${ends[1]}，平均 ${write(mean(values))}` : "没有数据",
    );
  });
}

/** Accuracies on n test rows are multiples of 1/n; a width that ignores such a step gives a comb. */
function chooseBinWidth(values: number[]): number {
  const [low, high] = extent(values) ?? [0, 0];
  // Values that differ only by rounding share one bar, and this width centres it on them.
  const size = Math.max(-low, high);
  if (size < 1e-12) return 0.001;
  if (high - low < 1e-8 * size) return size / 200;
  const distinct = [...new Set(values.map((value) => Number(value.toPrecision(12))))].sort((a, b) => a - b);
  const gaps = distinct.slice(1).map((value, i) => value - distinct[i]);
  const step = extent(gaps)![0];
  const wanted = (distinct.at(-1)! - distinct[0]) / 25;
  const isStepped = gaps.every((gap) => Math.abs(gap / step - Math.round(gap / step)) < 1e-4);
  if (isStepped && step > wanted / 20) return step * Math.max(1, Math.round(wanted / step));
  const unit = 10 ** Math.floor(Math.log10(wanted));
  return unit * [1, 2, 5, 10].find((multiple) => multiple * unit >= 0.8 * wanted)!;
}

/**
 * How often each value occurs. Several series overlap, on the same bins.
 *
 * @example
 * const series = [{ name: "留出法", values: [0.92, 0.94, 0.94, 0.98] }];
 * plot(histogram({ title: "每次划分的结果都不同", xLabel: "准确率", yLabel: "次数", xFormat: ".0%", series }));
 */
export function histogram(options: HistogramOptions): Figure {
  checkChart("histogram", options, ["series", "binWidth"]);
  const { series } = options;
  checkSeries("histogram", series, { required: ["values"] });
  const all = series.flatMap(numbersOf);
  const { binWidth = chooseBinWidth(all) } = options;
  checkPositive("histogram", "binWidth", binWidth);

  // The small margin keeps values that lie on a bin's edge together despite rounding errors.
  const binOf = (value: number): number => Math.round(value / binWidth + 1e-7);
  const [lowest, highest] = (extent(all) ?? [0, 0]).map(binOf);
  // A lone bar gets empty ones on each side, or plotly would stretch it across the whole axis.
  const margin = lowest === highest ? 15 : 0;
  const [first, last] = [lowest - margin, highest + margin];
  if (last - first >= MAX_BINS) {
    throw new InputError(
      "histogram",
      `binWidth ${binWidth} gives more than ${MAX_BINS} bars. Use a larger one.`,
    );
  }
  const labelled = { yLabel: "次数", ...options };
  const data = series.map((one, i) => {
    const counts = new Array<number>(last - first + 1).fill(0);
    for (const value of numbersOf(one)) counts[binOf(value) - first]++;
    const drawn = range(counts.length).filter((bin) => counts[bin] > 0 || margin > 0);
    return {
      type: "bar",
      name: one.name,
      x: drawn.map((bin) => (first + bin) * binWidth),
      y: drawn.map((bin) => counts[bin]),
      width: 0.92 * binWidth,
      marker: { color: colorOf(one, i), opacity: series.length > 1 ? 0.65 : 0.9 },
      hovertemplate: hoverTemplate(labelled, one),
    };
  });
  const summary = summarise(series, options.xFormat);
  return assemble(labelled, { kind: "直方图", data, layout: { barmode: "overlay" }, summary });
}

/**
 * A box for each series (quartiles, median, and the mean as a dashed line) with its values as points.
 *
 * @example
 * const series = [{ name: "留出法", values: [0.9, 0.96, 1] }, { name: "10 折", values: [0.94, 0.95, 0.96] }];
 * plot(boxChart({ title: "交叉验证更稳定", yLabel: "准确率", yFormat: ".0%", series }));
 */
export function boxChart(options: BoxChartOptions): Figure {
  checkChart("boxChart", options, ["series", "horizontal"]);
  const { series, horizontal = false } = options;
  checkSeries("boxChart", series, { required: ["values"] });
  const [across, along] = horizontal ? (["y", "x"] as const) : (["x", "y"] as const);
  const data = series.map((one, i) => ({
    type: "box",
    name: String(one.name ?? i + 1),
    showlegend: false,
    [along]: one.values,
    boxmean: true,
    boxpoints: one.values.length <= 500 ? "all" : "outliers",
    jitter: 0.7,
    pointpos: 0,
    line: { color: colorOf(one, i), width: 2 },
    marker: { color: colorOf(one, i), size: one.values.length > 50 ? 4 : 7, opacity: 0.5 },
    hoveron: "points",
    hovertemplate: hoverTemplate(options, {}),
  }));
  const layout = {
    height: horizontal ? 120 + 56 * series.length : undefined,
    [`${across}axis`]: { type: "category", showgrid: false, autorange: horizontal ? "reversed" : true },
  };
  return assemble(options, {
    kind: "箱线图",
    data,
    layout,
    summary: summarise(series, options[`${along}Format`]),
  });
}
