import type { MimeBundle } from "../../core/host";
import {
  METRIC_NAMES,
  type ModelResult,
  type PredictionsEvaluation,
  type ResultMetric,
} from "../../own-data/results/result";
import { barChart } from "../charts/bar";
import { colorOf, COLORS } from "../charts/colors";
import { lineChart, type LineSeries } from "../charts/line";
import { percent } from "../format";
import { figureBundle } from "../plot";
import { figuresOf } from "./figures";
import { metricIn, ranked } from "./words";

type Result = PredictionsEvaluation;

const HEIGHT = 320;
const WHOLE = { xRange: [0, 1], yRange: [0, 1.02], xFormat: ".0%", yFormat: ".0%", height: HEIGHT };

/** Each model with its interval. One model's fits in a sentence. */
export function estimateCharts(result: Result): MimeBundle[] {
  const models = ranked(result);
  if (models.length === 1) return [];
  const { value, format } = figuresOf(result);
  const [first, last] = [models[0], models[models.length - 1]];
  const endOf = (end: "low" | "high") =>
    models.map((model) => (Number.isFinite(model[end]) ? model[end] : model.estimate));
  const chart = barChart({
    title: `各模型的${metricIn(result).trimEnd()}：${[...new Set([first, last].map(({ estimate }) => value(estimate)))].join(models.length > 2 ? " 到 " : " 对 ")}`,
    categories: models.map(({ name }) => name),
    horizontal: true,
    xLabel: `${METRIC_NAMES[result.metric]}（越${result.greaterIsBetter ? "高" : "低"}越好；横线是 95% 置信区间）`,
    xFormat: format.endsWith("%") ? ".0%" : format,
    series: [
      {
        color: COLORS.test,
        y: models.map(({ estimate }) => estimate),
        low: endOf("low"),
        high: endOf("high"),
      },
    ],
    lines: result.baseline === undefined ? [] : [{ x: result.baseline, label: "基线" }],
  });
  return [figureBundle(chart)];
}

/** Average precision is the area under stairs. A straight line would flatter a model with few distinct scores. */
function stairs(x: number[], y: number[]): [number[], number[]] {
  return [x.slice(1).flatMap((end, k) => [x[k], end]), y.slice(1).flatMap((height) => [height, height])];
}

/** The ROC, P-R and calibration curves of the models that have scores. */
export function curveCharts(result: Result): MimeBundle[] {
  const linesOf = (
    curve: (model: ModelResult) => [number[], number[]] | undefined,
    markers = false,
  ): LineSeries[] =>
    result.models.flatMap((model, k) => {
      const [x, y] = curve(model) ?? [];
      return x && y ? [{ name: model.name, color: colorOf({}, k), x, y, markers }] : [];
    });
  const span = (metric: ResultMetric): string => {
    const values = result.models.flatMap(({ metrics }) => metrics[metric] ?? []);
    return [...new Set([Math.min(...values), Math.max(...values)].map(figuresOf(result, metric).value))].join(
      "～",
    );
  };
  const guide = (name: string, y: number[]): LineSeries => ({
    name,
    x: [0, 1],
    y,
    dash: true,
    color: COLORS.muted,
  });

  const roc = linesOf(({ roc }) => roc && [roc.fpr, roc.tpr]);
  if (roc.length === 0) return [];
  const share = result.baselines.averagePrecision!;
  const charts = [
    lineChart({
      ...WHOLE,
      title: `ROC 曲线：AUC 是 ${span("rocAuc")}，乱猜是 0.5`,
      xLabel: "假正例率",
      yLabel: "真正例率",
      series: [...roc, guide("乱猜", [0, 1])],
    }),
    lineChart({
      ...WHOLE,
      title: `P-R 曲线：平均查准率是 ${span("averagePrecision")}，乱猜是 ${share.toFixed(3)}`,
      xLabel: "查全率",
      yLabel: "查准率",
      series: [
        ...linesOf(({ precisionRecall: pr }) => pr && stairs(pr.recall, pr.precision)),
        guide("乱猜", [share, share]),
      ],
    }),
  ];
  const calibration = linesOf(({ calibration: bins }) => bins && [bins.probPred, bins.probTrue], true);
  if (calibration.length > 0) {
    const gaps = calibration.flatMap(({ x, y }) => Array.from(x, (p, k) => Math.abs(Number(p) - y[k]!)));
    charts.push(
      lineChart({
        ...WHOLE,
        title: `校准曲线：各箱的预测概率与实际比例最多相差 ${percent(Math.max(...gaps), 0).slice(0, -1)} 个百分点`,
        xLabel: "预测的概率（按大小分箱，各箱的样本数相近）",
        yLabel: "实际是正类的比例",
        series: [...calibration, guide("完全校准", [0, 1])],
      }),
    );
  }
  return charts.map((chart) => figureBundle(chart));
}
