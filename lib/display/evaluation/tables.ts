import type { MimeBundle } from "../../core/host";
import { range, sum } from "../../core/statistics";
import {
  METRIC_NAMES,
  type ModelResult,
  type PredictionsEvaluation,
  type ResultComparison,
  type ResultMetric,
} from "../../own-data/results/result";
import { MIN_UNITS } from "../../own-data/verdict/units";
import { MISSING, percent } from "../format";
import { gridBundle } from "../grid";
import { figuresOf, leaderFirst, sizeOf, writeP } from "./figures";
import { metricIn, ranked, TESTS } from "./words";

type Result = PredictionsEvaluation;

/** So many models, each with its intervals, fit across a page. */
const ACROSS = 3;
const MOST_CLASSES = 12;
/** What a thesis's table has beside the deciding metric. */
const CUSTOMARY: ResultMetric[] = [
  "accuracy",
  "f1",
  "rocAuc",
  "macroF1",
  "meanAbsoluteError",
  "rootMeanSquaredError",
  "r2",
];

/** A table of texts. The columns in `words` are set flush left, as the first is. */
function grid(caption: string, heads: string[], rows: string[][], note?: string, words = [0]): MimeBundle {
  const numeric = heads.map((_, j) => !words.includes(j));
  return gridBundle({
    caption,
    heads,
    numeric,
    rows: rows.map((row) => row.map((text) => ({ text }))),
    note,
  });
}

function inLots<T>(items: T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((k) => items.slice(k * size, (k + 1) * size));
}

function metricsOf({ models }: Result): ResultMetric[] {
  return [...new Set(models.flatMap(({ metrics }) => Object.keys(metrics) as ResultMetric[]))];
}

function cellOf(result: Result, { metrics, intervals }: ModelResult, metric: ResultMetric): string {
  return metrics[metric] === undefined
    ? MISSING
    : figuresOf(result, metric).both(metrics[metric], intervals[metric]!);
}

function baselineOf(result: Result, metric: ResultMetric): string {
  return result.baselines[metric] === undefined
    ? MISSING
    : figuresOf(result, metric).value(result.baselines[metric]);
}

/** A row for each model and for the baseline, and a column for each metric. */
function rowsByModel(result: Result, metrics: ResultMetric[]): string[][] {
  const rows = result.models.map((model) => [
    model.name,
    ...metrics.map((one) => cellOf(result, model, one)),
  ]);
  return result.baseline === undefined
    ? rows
    : [...rows, ["基线", ...metrics.map((one) => baselineOf(result, one))]];
}

/** Few models go across, and otherwise the metrics do. */
export function metricTables(result: Result): MimeBundle[] {
  const { models, posLabel } = result;
  const metrics = metricsOf(result);
  if (metrics.length === 1 && models.length <= ACROSS) return [];
  const caption = "各项指标（括号里是 95% 置信区间）";
  const note =
    (posLabel === undefined ? "" : `正类是“${posLabel}”。`) +
    (result.baseline === undefined ? "" : "基线是不看输入的猜法在这项指标上的成绩。");
  if (models.length > ACROSS) {
    return inLots(metrics, ACROSS).map((lot) =>
      grid(caption, ["模型", ...lot.map((one) => METRIC_NAMES[one])], rowsByModel(result, lot), note),
    );
  }
  const rows = metrics.map((metric) => [
    METRIC_NAMES[metric],
    ...models.map((model) => cellOf(result, model, metric)),
    baselineOf(result, metric),
  ]);
  return [grid(caption, ["指标", ...models.map(({ name }) => name), "基线"], rows, note)];
}

function verdictOf({ a, b, verdict }: ResultComparison): string {
  return { better: `${a} 更好`, worse: `${b} 更好`, undecided: "分不出高下", withheld: "暂不下结论" }[
    verdict
  ];
}

export function comparisonTables(result: Result): MimeBundle[] {
  const { comparisons, models, test } = result;
  const all = [
    ...comparisons.map((one) => leaderFirst(one, result)),
    ...models.flatMap((model) => model.againstBaseline ?? []),
  ];
  if (all.length === 0) return [];
  const { gap, gapRange, unit } = figuresOf(result);
  const isCorrected = comparisons.length > 1 || all.length - comparisons.length > 1;
  const rows = all.map((one) => [
    `${one.a} − ${one.b}`,
    gap(one.difference),
    gapRange(one),
    ...(isCorrected ? [writeP(one.uncorrectedPValue)] : []),
    writeP(one.pValue),
    result.units < MIN_UNITS ? "得不出结论" : verdictOf(one),
  ]);
  const heads = [
    "比较",
    unit ? `差（${unit.slice(1)}）` : "差",
    "95% 置信区间",
    "p 值",
    ...(isCorrected ? ["校正后的 p 值"] : []),
    "结论",
  ];
  const note = isCorrected
    ? "比较的次数多了，总有一次碰巧显著，所以结论以 Holm 校正后的 p 值为准。区间未作校正。"
    : undefined;
  return [
    grid(`逐对比较${metricIn(result).trimEnd()}：${TESTS[test]}`, heads, rows, note, [0, heads.length - 1]),
  ];
}

/** The whole matrix or, of many classes, the commonest mistakes. */
export function confusionTables(result: Result): MimeBundle[] {
  const { classes = [] } = result;
  const targets = [...classes, "其他"];
  return ranked(result)
    .slice(0, result.models.length > ACROSS ? 1 : ACROSS)
    .flatMap(({ name, confusion }) => {
      if (!confusion) return [];
      if (classes.length > MOST_CLASSES) {
        const mistakes = confusion.flatMap((row, i) =>
          row.flatMap((rows, j) => (i !== j && rows > 0 ? [{ i, j, rows }] : [])),
        );
        const worst = mistakes.sort((a, b) => b.rows - a.rows).slice(0, 5);
        const rows = worst.map(({ i, j, rows }) => [classes[i], targets[j], String(rows)]);
        return rows.length > 0
          ? [grid(`“${name}”最常犯的错`, ["真实为", "预测为", "个数"], rows, undefined, [0, 1])]
          : [];
      }
      const width = confusion.some((row) => row[classes.length] > 0) ? targets.length : classes.length;
      const rows = confusion.map((row, i) => [
        classes[i],
        ...row.slice(0, width).map(String),
        sum(row) > 0 ? percent(row[i] / sum(row)) : MISSING,
      ]);
      return [grid(`“${name}”的混淆矩阵`, ["真实＼预测", ...targets.slice(0, width), "判对的比例"], rows)];
    });
}

export function sliceTables(result: Result): MimeBundle[] {
  const { value, both } = figuresOf(result);
  const { models, slices } = result;
  return [...new Set(slices.map(({ column }) => column))].map((column) => {
    const rows = slices
      .filter((slice) => slice.column === column)
      .map((slice) => {
        const cells = models.map(({ name }) => {
          const own = slice.models.find((model) => model.name === name);
          return !own ? MISSING : models.length > ACROSS ? value(own.estimate) : both(own.estimate, own);
        });
        const wins = slice.comparisons
          .map((one) => leaderFirst(one, result))
          .filter(({ verdict }) => verdict === "better");
        const told =
          wins
            .slice(0, ACROSS)
            .map(({ a, b }) => `${a} 好于 ${b}`)
            .join("；") + (wins.length > ACROSS ? ` 等 ${wins.length} 对` : "");
        const isWaiting = slice.comparisons.some(({ verdict }) => verdict === "withheld");
        return [
          slice.value,
          String(slice.rows),
          ...cells,
          ...(models.length > 1 ? [isWaiting ? "暂不下结论" : told || "分不出高下"] : []),
        ];
      });
    const heads = [
      column,
      "样本数",
      ...models.map(({ name }) => name),
      ...(models.length > 1 ? ["结论"] : []),
    ];
    const note =
      models.length > 1
        ? "所有分项的比较合在一起作 Holm 校正。一项显著而另一项不显著，不说明两项有区别。"
        : undefined;
    return grid(`按“${column}”分项的${metricIn(result).trimEnd()}`, heads, rows, note, [
      0,
      models.length + 2,
    ]);
  });
}

export function thesisTable(result: Result): MimeBundle {
  const { metric, baseline, baselineName } = result;
  const present = metricsOf(result);
  const others = CUSTOMARY.filter(
    (one) => one !== metric && present.includes(one) && !(one === "macroF1" && present.includes("f1")),
  );
  const shown = [metric, ...others.slice(0, 2)];
  const rows = rowsByModel(result, shown);
  const note = `注：括号里是 95% 置信区间。${baseline === undefined ? "" : `${metricIn(result).trimStart()}的基线是${baselineName}${others.length > 0 ? "，其他指标的基线也是不看输入的猜法" : ""}。`}`;
  return grid(
    `模型在 ${sizeOf(result)}上的表现`,
    ["模型", ...shown.map((one) => METRIC_NAMES[one])],
    rows,
    note,
  );
}
