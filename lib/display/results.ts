import type { Contamination } from "../own-data/index";
import { formatCount } from "../core/errors";
import type { MimeBundle } from "../core/host";
import { mean } from "../core/statistics";
import type {
  BootstrapEstimate,
  CrossValidation,
  MultiMetricCrossValidation,
  SearchedModel,
} from "../evaluation/index";
import type {
  BootstrapInterval,
  CorrectedTComparison,
  FiveByTwoComparison,
  FriedmanTest,
  Interval,
  McNemarComparison,
  PredictionComparison,
} from "../inference/index";
import type { ConfusionMatrix } from "../metrics/index";
import { numberWriter, percent } from "./format";
import { sourceBundle, tableBundle } from "./table";

type Search = SearchedModel<unknown, unknown, Record<string, unknown>, unknown>;
type Comparison = McNemarComparison | CorrectedTComparison | FiveByTwoComparison | PredictionComparison;

const SHARES = new Map(
  Object.entries({
    accuracy: "准确率",
    errorRate: "错误率",
    precision: "查准率",
    recall: "查全率",
    balancedAccuracy: "平衡准确率",
  }),
);
const OTHERS = new Map(
  Object.entries({
    f1: "F1",
    fbeta: "Fβ",
    rocAuc: "AUC",
    averagePrecision: "平均查准率",
    logLoss: "对数损失",
    brierScore: "Brier 分数",
    cohenKappa: "κ 系数",
    r2: "R²",
    meanSquaredError: "均方误差",
    meanAbsoluteError: "平均绝对误差",
    rootMeanSquaredError: "均方根误差",
    medianAbsoluteError: "中位绝对误差",
    meanAbsolutePercentageError: "平均绝对百分比误差",
    meanPinballLoss: "分位数损失",
    score: "得分",
  }),
);

/** A metric's name for students, and how its values are written. */
function aboutMetric(metric: string): { name: string; write: (value: number | undefined) => string } {
  const write = numberWriter("table", SHARES.has(metric) ? ".1%" : ".4r");
  return {
    name: SHARES.get(metric) ?? OTHERS.get(metric) ?? metric,
    write: (value) => (value === undefined ? "无定义" : write(value)),
  };
}

/** 平均准确率, but not 平均平均绝对误差. */
function meanOf(name: string): string {
  return name.startsWith("平均") ? `${name}的均值` : `平均${name}`;
}

function crossValidation(result: CrossValidation<number | undefined>): MimeBundle {
  const { scores, trainScores, nUndefined, nSkipped } = result;
  const { name, write } = aboutMetric(result.metric);
  const caption = [
    `${formatCount(scores.length)} 次划分：${meanOf(name)} ${write(result.mean)}，标准差 ${write(result.std)}`,
    nUndefined > 0 && `${nUndefined} 次无定义，未计入平均`,
    nSkipped > 0 && `另有 ${nSkipped} 次没有测试样本，已跳过`,
  ];
  return sourceBundle(
    {
      rowCount: scores.length,
      columns: trainScores ? [`测试集${name}`, `训练集${name}`] : [name],
      cell: (i, j) => write((j === 0 ? scores : trainScores!)[i]),
      rowName: (i) => `第 ${i + 1} 次`,
    },
    { caption: caption.filter(Boolean).join("；"), maxRows: 12 },
  );
}

function multiMetricCrossValidation({ metrics, nSkipped }: MultiMetricCrossValidation): MimeBundle {
  const entries = Object.entries(metrics);
  const someUndefined = entries.some(([, { nUndefined }]) => nUndefined > 0);
  const rows = entries.map(([key, result]) => {
    const { name, write } = aboutMetric(result.metric);
    const keySaysNoMore = key === result.metric || key.toLowerCase() === name.toLowerCase();
    const scores = result.scores.filter((score) => score !== undefined).sort((a, b) => a - b);
    const onTrain = result.trainScores?.filter((score) => score !== undefined);
    return {
      指标: keySaysNoMore ? name : result.metric === "score" ? key : `${key}（${name}）`,
      均值: write(result.mean),
      标准差: write(result.std),
      最小: write(scores[0]),
      最大: write(scores.at(-1)),
      ...(onTrain && { 训练集均值: write(onTrain.length > 0 ? mean(onTrain) : undefined) }),
      ...(someUndefined && { 无定义次数: result.nUndefined }),
    };
  });
  const caption = [
    `${formatCount(entries[0][1].scores.length)} 次划分：各指标在测试集上的得分`,
    someUndefined && "无定义的未计入均值",
    nSkipped > 0 && `另有 ${nSkipped} 次没有测试样本，已跳过`,
  ];
  return tableBundle(rows, { caption: caption.filter(Boolean).join("；") });
}

function bootstrapEstimate(result: BootstrapEstimate): MimeBundle {
  const { name, write } = aboutMetric(result.metric);
  const estimates = [
    ["训练误差", result.apparent],
    ["朴素自助法", result.naive],
    ["包外估计", result.outOfBag],
    [".632 估计", result.point632],
    [".632+ 估计", result.point632Plus],
  ] as const;
  const skipped = result.nSkipped > 0 ? `；另有 ${result.nSkipped} 轮没有包外样本，已跳过` : "";
  return tableBundle(
    estimates.map(([method, error]) => ({ 估计方法: method, [name]: write(error) })),
    { caption: `自助法：${formatCount(result.roundErrors.length)} 轮${skipped}` },
  );
}

function confusionMatrix({ labels, matrix }: ConfusionMatrix<unknown>): MimeBundle {
  return sourceBundle(
    {
      rowCount: labels.length,
      columns: labels.map((label) => `预测为 ${label}`),
      cell: (i, j) => matrix[i][j],
      rowName: (i) => `真实为 ${labels[i]}`,
    },
    { caption: "混淆矩阵" },
  );
}

const NO_INTERVAL = "无法估计（各次的结果都相同）";

function interval(result: Interval & Partial<BootstrapInterval>): MimeBundle {
  const { name, write } = aboutMetric(result.metric ?? "accuracy");
  const method = result.method === "wilson" ? "Wilson 区间" : `自助法，${name}`;
  const end = (value: number): string => (Number.isFinite(value) ? write(value) : NO_INTERVAL);
  return tableBundle([{ 估计值: write(result.estimate), 下限: end(result.low), 上限: end(result.high) }], {
    caption: `${numberWriter("table", "~%")(result.confidenceLevel)} 置信区间（${method}）`,
  });
}

const TESTS = {
  mcnemar: "McNemar 精确检验",
  correctedT: "校正的重采样 t 检验",
  "5x2cv": "5×2 交叉验证 t 检验",
  signFlip: "按组的配对置换检验",
  bootstrap: "配对自助法（McNemar 检验只用于 accuracy，以及声明了 isAccuracy 的指标）",
};

function comparison(result: Comparison): MimeBundle {
  const { name, write } = aboutMetric(result.metric);
  const details = {
    ...("low" in result && {
      [`差的 ${percent(result.confidenceLevel, 0)} 置信区间`]: Number.isFinite(result.low)
        ? `${write(result.low)} ～ ${write(result.high)}`
        : NO_INTERVAL,
    }),
    ...("onlyA" in result && { "只有 A 判对": result.onlyA, "只有 B 判对": result.onlyB }),
    ...(result.test === "5x2cv" && { "t 统计量": result.t }),
  };
  const row = {
    A: write(result.scoreA),
    B: write(result.scoreB),
    "A − B": write(result.difference),
    ...details,
  };
  return tableBundle([{ ...row, "p 值": result.pValue }], {
    caption: `比较${name}：${TESTS[result.test]}`,
    format: { "p 值": ".2g" },
  });
}

function friedmanTest(result: FriedmanTest): MimeBundle {
  const [write, p] = [numberWriter("table", ".3f"), numberWriter("table", ".2g")];
  const caption = [
    `Friedman 检验（${result.ranks.length} 个数据集）：χ² = ${write(result.chiSquared)}，p = ${p(result.pValue)}`,
    `F = ${result.f === Infinity ? "∞" : write(result.f)}，p = ${p(result.fPValue)}`,
    `临界值域 CD = ${write(result.criticalDifference)}（α = ${result.alpha}）`,
  ];
  return tableBundle(
    result.meanRanks.map((rank, j) => ({ 算法: `第 ${j + 1} 个`, 平均序值: write(rank) })),
    { caption: caption.join("；") },
  );
}

function gridSearch({ metric, cvResults, bestIndex }: Search): MimeBundle {
  const { name, write } = aboutMetric(metric);
  const rows = cvResults.map(({ params, mean, std }, i) => ({
    ...params,
    [meanOf(name)]: write(mean),
    标准差: write(std),
    入选: i === bestIndex ? "✓" : "",
  }));
  return tableBundle(rows, {
    caption: "网格搜索（入选者的分数偏乐观，不能当作最终成绩）",
    highlight: (row) => row.入选 !== "",
  });
}

function contamination({ matches, doubtful, tooShort, size }: Contamination): MimeBundle {
  const caption = [
    `${formatCount(size)} 道题中，有 ${formatCount(matches.length)} 道在语料里找到了`,
    doubtful.length > 0 && `另有 ${formatCount(doubtful.length)} 道可能只是巧合，见 doubtful`,
    tooShort.length > 0 && `${formatCount(tooShort.length)} 道太短，没有查`,
  ];
  const fields = ["row", "text", "passage", "document", "edits"] as const;
  return sourceBundle(
    {
      rowCount: matches.length,
      columns: ["题号", "题目", "语料中的原文", "文档号", "相差的字数"],
      cell: (i, j) => matches[i][fields[j]],
    },
    { caption: caption.filter(Boolean).join("；"), maxRows: 12 },
  );
}

const VIEWS = {
  contamination,
  crossValidation,
  multiMetricCrossValidation,
  bootstrapEstimate,
  confusionMatrix,
  interval,
  comparison,
  friedmanTest,
  gridSearch,
};

/** The table of an evaluation's result, or undefined for any other value. */
export function resultBundle(value: { kind?: unknown }): MimeBundle | undefined {
  const { kind } = value;
  if (typeof kind !== "string" || !Object.hasOwn(VIEWS, kind)) return undefined;
  return VIEWS[kind as keyof typeof VIEWS](value as never);
}
