import { describe, InputError } from "../../core/errors";
import { checkOptions } from "../../core/options";
import { percent } from "../format";
import type { Attributes, Figure } from "../plot";
import { extent } from "./chart";
import { COLORS } from "./colors";
import { slider } from "./slider";

const WHERE = "thresholdChart";

export interface ThresholdChartOptions {
  /** The finding. The rates at the slider's threshold are written after it. */
  title: string;
  /** The scores of the positive rows, and those of the negative rows. */
  positives: readonly number[];
  negatives: readonly number[];
  /** The slider's stops. A row is called positive if its score is at least the threshold. */
  thresholds: readonly number[];
  /** The stop shown first, counted from 0. Default the middle one. */
  active?: number;
  /** What the scores are. */
  xLabel?: string;
}

type Rates = ReturnType<typeof ratesOf>;

/** The scores stand above, on plotly's first pair of axes; the two curves stand side by side below. */
const ON_PR = { xaxis: "x2", yaxis: "y2" };
const ON_ROC = { xaxis: "x3", yaxis: "y3" };
const CURVE = "#7A5CC6";
const GOLDEN = 0.618034;

function ratesOf(tp: number, fp: number, { positives, negatives }: ThresholdChartOptions) {
  const [fn, tn] = [positives.length - tp, negatives.length - fp];
  const precision = tp + fp === 0 ? undefined : tp / (tp + fp);
  return { tp, fp, fn, tn, precision, recall: tp / positives.length, fpr: fp / negatives.length };
}

/** The rates at each distinct score, from above the highest down. */
function sweep(options: ThresholdChartOptions): Rates[] {
  const rows = [
    ...options.positives.map((score) => ({ score, positive: 1 })),
    ...options.negatives.map((score) => ({ score, positive: 0 })),
  ].sort((a, b) => b.score - a.score);
  const curve = [ratesOf(0, 0, options)];
  let tp = 0;
  rows.forEach(({ score, positive }, i) => {
    tp += positive;
    if (score !== rows[i + 1]?.score) curve.push(ratesOf(tp, i + 1 - tp, options));
  });
  return curve;
}

/** The same points in both panels. */
function onBothCurves(points: Rates[], style: Attributes): Attributes[] {
  const column = (rate: keyof Rates): unknown[] => points.map((point) => point[rate]);
  const hover = (x: string, y: string): string => `${x}：%{x:.1%}<br>${y}：%{y:.1%}<extra></extra>`;
  return [
    { ...ON_PR, x: column("recall"), y: column("precision"), hovertemplate: hover("查全率", "查准率") },
    { ...ON_ROC, x: column("fpr"), y: column("recall"), hovertemplate: hover("假正例率", "真正例率") },
  ].map((trace) => ({ type: "scatter", ...trace, ...style }));
}

/** A dot for each row, spread evenly over the height of its class's band. */
function dots(scores: readonly number[], band: number): Attributes {
  const y = scores.map((_, i) => Number((band - 0.42 + 0.5 * ((i * GOLDEN) % 1)).toFixed(2)));
  const marker = { size: 5, opacity: 0.7, color: band === 1 ? CURVE : COLORS.muted };
  return { type: "scatter", mode: "markers", x: scores, y, marker, hoverinfo: "skip" };
}

function axes({ xLabel = "模型给出的分数" }: ThresholdChartOptions, span: number[]): Attributes {
  const rate = (text: string, anchor: string, domain: number[]): Attributes => ({
    title: { text },
    anchor,
    domain,
    range: [-0.04, 1.04],
    tickvals: [0, 0.5, 1],
    fixedrange: true,
  });
  const plain = { showgrid: false, fixedrange: true };
  const classes = { tickvals: [0, 1], ticktext: ["反例", "正例"] };
  return {
    xaxis: { ...plain, title: { text: xLabel, standoff: 2 }, range: span, side: "top" },
    yaxis: { ...plain, ...classes, range: [-0.5, 1.5], domain: [0.64, 1] },
    xaxis2: rate("查全率", "y2", [0, 0.4]),
    yaxis2: rate("查准率", "x2", [0, 0.57]),
    xaxis3: rate("假正例率", "y3", [0.6, 1]),
    yaxis3: rate("真正例率", "x3", [0, 0.57]),
  };
}

/** The threshold and the two classes cut the upper panel into the four cells of the confusion matrix. */
function cells(threshold: number, [left, right]: number[], { tp, fp, fn, tn }: Rates): Attributes {
  const parts = [
    { text: `FN = ${fn}`, edge: left, band: 1, color: COLORS.wrong },
    { text: `TP = ${tp}`, edge: right, band: 1, color: COLORS.right },
    { text: `TN = ${tn}`, edge: left, band: 0, color: COLORS.right },
    { text: `FP = ${fp}`, edge: right, band: 0, color: COLORS.wrong },
  ];
  const shades = parts.map(({ edge, band, color }) => ({
    ...{ type: "rect", x0: edge, x1: threshold, y0: band - 0.48, y1: band + 0.48 },
    ...{ fillcolor: color, opacity: 0.18, line: { width: 0 }, layer: "below" },
  }));
  const line = { color: COLORS.truth, width: 2.5 };
  const counts = parts.map(({ text, edge, band }) => {
    return { text, x: edge, y: band + 0.29, xanchor: edge === left ? "left" : "right" };
  });
  const names = [
    { text: "P-R 曲线", xref: "x2", yref: "y2", x: 0, y: 0.08, xanchor: "left" },
    { text: "ROC 曲线", xref: "x3", yref: "y3", x: 1, y: 0.08, xanchor: "right" },
  ];
  return {
    shapes: [...shades, { type: "line", x0: threshold, x1: threshold, y0: -0.5, y1: 1.5, line }],
    annotations: [...counts, ...names].map((label) => ({ ...label, showarrow: false })),
  };
}

/**
 * A threshold slider. It moves a line through the scores of the two classes, which shows the confusion matrix,
 * and with it one point along the P-R curve and one along the ROC curve.
 *
 * @example
 * const [positives, negatives] = [[0.9, 0.8, 0.4], [0.6, 0.3, 0.1]];
 * plot(thresholdChart({ title: "一个阈值，一个点", positives, negatives, thresholds: [0.2, 0.5, 0.7] }));
 */
export function thresholdChart(options: ThresholdChartOptions): Figure {
  checkOptions(WHERE, options, ["title", "positives", "negatives", "thresholds", "active", "xLabel"]);
  const { title, positives, negatives, thresholds } = options;
  for (const [name, values] of Object.entries({ positives, negatives, thresholds })) {
    if (Array.isArray(values) && values.length > 0 && values.every(Number.isFinite)) continue;
    throw new InputError(
      WHERE,
      `${name} is ${describe(values)}. Give an array of one or more finite numbers.`,
    );
  }
  const [low, high] = extent([...positives, ...negatives, ...thresholds])!;
  const margin = 0.02 * (high - low || 1);
  const span = [low - margin, high + margin];

  const steps = thresholds.map((threshold) => {
    const passing = (scores: readonly number[]): number => scores.filter((one) => one >= threshold).length;
    const at = ratesOf(passing(positives), passing(negatives), options);
    const precision = at.precision === undefined ? "没有定义" : ` ${percent(at.precision, 0)}`;
    const rates = `查准率${precision}，查全率 ${percent(at.recall, 0)}，假正例率 ${percent(at.fpr, 0)}`;
    const text = `${title}。阈值 ${threshold}：${rates}`;
    const marker = { size: 14, color: COLORS.test, line: { color: COLORS.truth, width: 2 } };
    const layout = { ...axes(options, span), ...cells(threshold, span, at), showlegend: false };
    const figure = {
      data: onBothCurves([at], { mode: "markers", marker, cliponaxis: false }),
      layout: { ...layout, title: { text }, height: 440 },
      alt: `${text}。TP = ${at.tp}，FP = ${at.fp}，FN = ${at.fn}，TN = ${at.tn}。图中有 P-R 曲线和 ROC 曲线。`,
    };
    return { label: threshold, figure };
  });

  const share = positives.length / (positives.length + negatives.length);
  const guess = { mode: "lines", line: { color: COLORS.muted, width: 1.5, dash: "dash" }, hoverinfo: "skip" };
  const background = [
    dots(positives, 1),
    dots(negatives, 0),
    { type: "scatter", ...ON_PR, x: [0, 1], y: [share, share], ...guess },
    { type: "scatter", ...ON_ROC, x: [0, 1], y: [0, 1], ...guess },
    ...onBothCurves(sweep(options), { mode: "lines", line: { color: CURVE, width: 2.5 } }),
  ];
  const { active = Math.floor(thresholds.length / 2) } = options;
  return slider({ label: "阈值", steps, active, background });
}
