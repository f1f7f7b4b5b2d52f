/** An evaluation in sentences. Each claims only what a corrected test showed. */
import { quote } from "../../core/question";
import { MIN_UNITS } from "../../own-data/verdict/units";
import {
  isMean,
  METRIC_NAMES,
  type ModelResult,
  type PredictionsEvaluation,
  type ResultComparison,
} from "../../own-data/results/result";
import { figuresOf, leaderFirst, sizeOf, writeP } from "./figures";

type Result = PredictionsEvaluation;

/** With more models, only the leader's comparisons are put into words. */
const FEW = 3;

export const TESTS: Record<Result["test"], string> = {
  mcnemar: "McNemar 精确检验",
  signFlip: "以组为单位的配对置换检验",
  pairedT: "配对 t 检验",
  delong: "DeLong 检验",
  delta: "基于 delta 方法的配对 t 检验",
};

function names(models: { name: string }[]): string {
  const all = models.map(({ name }) => `“${name}”`);
  return all.length > 1 ? `${all.slice(0, -1).join("、")}和${all.at(-1)}` : all.join("");
}

/** The metric's name, with a space where it meets Chinese text in a Latin letter. */
export function metricIn({ metric }: Result): string {
  return METRIC_NAMES[metric].replace(/^(?=\w)|(?<=\w)$/g, " ");
}

export function ranked({ models, greaterIsBetter }: Result): ModelResult[] {
  return [...models].sort((a, b) => (greaterIsBetter ? b.estimate - a.estimate : a.estimate - b.estimate));
}

/** The comparisons of the model that is ahead, each from its side. */
function ofLeader(result: Result): ResultComparison[] {
  const [{ name }] = ranked(result);
  return result.comparisons.map((one) => leaderFirst(one, result)).filter(({ a }) => a === name);
}

export function headline(result: Result): string {
  const { models, comparisons, units, group } = result;
  const all = [...comparisons, ...models.flatMap((model) => model.againstBaseline ?? [])];
  if (
    all.some(({ verdict }) => verdict === "withheld") ||
    (all.length === 0 && result.questions.length > 0)
  ) {
    return "暂不下结论，请先回答问题";
  }
  if (units < MIN_UNITS) return `只有 ${units} ${group === undefined ? "个样本" : "组"}，得不出结论`;
  const [best] = ranked(result);
  const [leader, against] = [names([best]), best.againstBaseline?.verdict];
  if (models.length === 1) {
    if (!against) return `${leader}的${metricIn(result)}是 ${figuresOf(result).value(best.estimate)}`;
    return against === "undecided"
      ? `还不能说${leader}好于基线`
      : `${leader}${against === "better" ? "好于" : "不如"}基线`;
  }
  const beaten = ofLeader(result).flatMap(({ b, verdict }) => (verdict === "better" ? [{ name: b }] : []));
  const level = models.filter(({ name }) => name !== best.name && !beaten.some((one) => one.name === name));
  const but =
    against && against !== "better"
      ? `；${against === "worse" ? `但${leader}不如` : `还不能说${leader}好于`}基线`
      : "";
  if (beaten.length === 0) return `还不能说哪个模型${models.length === 2 ? "更" : "最"}好${but}`;
  return `${leader}好于${names(beaten)}${level.length > 0 ? `，与${names(level)}还分不出高下` : ""}${but}`;
}

export function scoresInWords(result: Result): string {
  const { value, range } = figuresOf(result);
  const each = ranked(result)
    .slice(0, FEW)
    .map((model, k) =>
      k === 0
        ? `${names([model])}的${metricIn(result)}为 ${value(model.estimate)}（95% 置信区间 ${range(model)}）`
        : `${names([model])}为 ${value(model.estimate)}（${range(model)}）`,
    );
  const rest = result.models.length > FEW ? "，其余见表" : "";
  const baseline =
    result.baseline === undefined ? "" : `；基线（${result.baselineName}）为 ${value(result.baseline)}`;
  return `在 ${sizeOf(result)}上，${each.join("，")}${rest}${baseline}。`;
}

function comparisonInWords(one: ResultComparison, result: Result, other: string): string {
  const { gap, gapRange, unit } = figuresOf(result);
  const size = one.difference < 0 ? { low: -one.high, high: -one.low } : one;
  const p = `${one.pValue === one.uncorrectedPValue ? "" : "校正后 "}p ${writeP(one.pValue).replace(/^\d/, "= $&")}`;
  const how =
    one.difference === 0
      ? `与${other}相同（${p}）`
      : `比${other}${one.difference > 0 ? "高" : "低"} ${gap(Math.abs(one.difference))}${unit && ` ${unit}`}（95% 置信区间 ${gapRange(size)}，${p}）`;
  return `“${one.a}”的${metricIn(result)}${how}，差异${one.verdict === "undecided" ? "未达到显著水平" : "显著"}。`;
}

/** What each comparison that has a verdict showed. */
export function findings(result: Result): string[] {
  const { models, comparisons, units } = result;
  if (units < MIN_UNITS)
    return [`独立的样本不足 ${MIN_UNITS} 个，差距再大也达不到显著水平，因此不作比较；这不是平局。`];
  const isFew = models.length <= FEW;
  const pairs = isFew ? comparisons.map((one) => leaderFirst(one, result)) : ofLeader(result);
  const told = pairs.filter(({ verdict }) => verdict !== "withheld");
  const whose = (verdict: string): ModelResult[] =>
    models.filter((model) => model.againstBaseline?.verdict === verdict);
  const beside = (verdict: string): { name: string }[] =>
    told.filter((one) => one.verdict === verdict).map(({ b }) => ({ name: b }));
  const say = (who: { name: string }[], sentence: (list: string, all: string) => string): string[] =>
    who.length > 0 ? [sentence(names(who), who.length > 1 ? "均" : "")] : [];
  const [only] = models.length === 1 ? models.flatMap((model) => model.againstBaseline ?? []) : [];
  const sentences = [
    ...(isFew
      ? told.map((one) => comparisonInWords(one, result, `“${one.b}”`))
      : [
          ...say(beside("better"), (list) => `“${told[0].a}”显著优于${list}。`),
          ...say(beside("undecided"), (list, all) => `“${told[0].a}”与${list}的差异${all}未达到显著水平。`),
        ]),
    ...(only && only.verdict !== "withheld"
      ? [comparisonInWords(only, result, "基线")]
      : [
          ...say(whose("better"), (list, all) => `${list}${all}显著优于基线。`),
          ...say(whose("worse"), (list, all) => `${list}${all}显著差于基线。`),
          ...say(whose("undecided"), (list, all) => `${list}与基线的差异${all}未达到显著水平。`),
        ]),
  ];
  const isOpen = beside("undecided").length + whose("undecided").length > 0;
  return [
    ...sentences,
    ...reversals(result),
    ...(isOpen ? ["差异不显著只说明现有样本不足以区分优劣，并不说明两者一样好。"] : []),
  ];
}

/** Slices in which a model that is not ahead overall is surely ahead. */
function reversals(result: Result): string[] {
  return result.slices
    .flatMap(({ column, value, comparisons }) =>
      comparisons.flatMap((one) => {
        const overall = result.comparisons.find(({ a, b }) => a === one.a && b === one.b)!;
        if (!["better", "worse"].includes(one.verdict) || one.difference * overall.difference > 0) return [];
        const { a, b } = leaderFirst(one, result);
        return [`与总体不同，在${quote(column)}为${quote(value)}的样本上，“${a}”显著优于“${b}”。`];
      }),
    )
    .slice(0, 5);
}

function intervalsInWords({ metric, group }: Result, isTested: boolean): string {
  const grouped = group === undefined ? "" : `，并按${quote(group)}分组，计入组内的相关`;
  if (metric === "accuracy")
    return `置信区间按 Wilson 方法计算${isTested ? "（差值的按 Bonett–Price 方法）" : ""}${grouped}`;
  if (metric === "rootMeanSquaredError") return `置信区间按 delta 方法计算${grouped}`;
  return `置信区间按${isMean(metric) ? " t 分布" : " delta 方法的标准误"}计算${grouped}`;
}

function method(result: Result): string {
  const { test, comparisons, baseline, models, posLabel, slices, units } = result;
  const isTested = units >= MIN_UNITS && (comparisons.length > 0 || baseline !== undefined);
  const families = [
    comparisons.length > 1 && `模型之间的 ${comparisons.length} 次比较`,
    baseline !== undefined && models.length > 1 && `与基线的 ${models.length} 次比较`,
    slices.length > 0 && comparisons.length > 0 && "各分项的比较",
  ].filter(Boolean);
  const draws = test === "signFlip" ? "，组多时随机置换 3,999 次" : "";
  const parts = [
    posLabel !== undefined && `正类为${quote(posLabel)}。`,
    intervalsInWords(result, isTested),
    isTested && `；比较采用${TESTS[test].replace(/^\w/, " $&")}（双侧，显著性水平 0.05${draws}）`,
    isTested &&
      families.length > 0 &&
      `，${families.join("、")}${families.length > 1 ? "分别" : ""}以 Holm 方法校正 p 值，置信区间未作校正`,
  ];
  return `${parts.filter(Boolean).join("")}。`;
}

/** The method, the results and their limit. */
export function paragraph(result: Result): string {
  return [
    scoresInWords(result),
    ...findings(result),
    ...result.handling,
    method(result),
    "上述区间和检验只反映测试样本的抽样误差，不包括重新训练或重新生成带来的波动。",
  ].join("");
}
