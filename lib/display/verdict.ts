import { KINDS, quoted } from "../own-data/audit/report";
import type { ColumnUse, MetricName, TableVerdict } from "../own-data/verdict/result";
import { describe, InputError } from "../core/errors";
import type { MimeBundle } from "../core/host";
import { checkChoice } from "../core/options";
import { howToAnswer } from "../core/question";
import { prose } from "./audit";
import { barChart } from "./charts/bar";
import { COLORS } from "./charts/colors";
import { percent } from "./format";
import { show } from "./output";
import { figureBundle } from "./plot";
import { tableBundle } from "./table";

const METRICS: Record<MetricName, string> = {
  accuracy: "准确率",
  balancedAccuracy: "平衡准确率",
  meanAbsoluteError: "平均绝对误差",
};

const VERDICTS: Record<TableVerdict["verdict"], string> = {
  better: "模型好于基线",
  worse: "模型不如基线",
  undecided: "还不能说模型好于基线",
  withheld: "暂不下结论",
};

const USES: Record<ColumnUse["use"], string> = {
  label: "标签",
  text: "文本特征",
  number: "数值特征",
  category: "类别特征",
  group: "分组",
  time: "时间",
  dropped: "不使用",
};

export function isVerdict(value: unknown): value is TableVerdict {
  const { kind, steps } = (value ?? {}) as Partial<TableVerdict>;
  return kind === "verdict" && Array.isArray(steps);
}

/** Errors are written with as many decimals as give the last one three digits. */
function decimalsOf({ estimate = 0, baseline = 0 }: TableVerdict): number {
  const size = Math.max(estimate, baseline / 100) || 1;
  return Math.min(12, Math.max(0, 2 - Math.floor(Math.log10(size))));
}

function writerOf(result: TableVerdict): (value: number) => string {
  return (value) => (result.task === "regression" ? value.toFixed(decimalsOf(result)) : percent(value));
}

/** The score with every column, and without each suspect in turn. */
function suspectBundles(result: TableVerdict): MimeBundle[] {
  const { suspects, estimate, baseline, metric } = result;
  if (suspects.length === 0) return [];
  const write = writerOf(result);
  const rows = [
    { 所用的列: "全部", 模型: write(estimate!), 基线: write(baseline!) },
    ...suspects.map((one) => ({
      所用的列: `不用“${one.name}”`,
      模型: write(one.estimate),
      基线: write(one.baseline),
    })),
  ];
  return [tableBundle(rows, { caption: `用与不用可疑的列，${METRICS[metric]}各是多少` })];
}

function verdictBundles(result: TableVerdict): MimeBundle[] {
  const { verdict, reasons, purpose, metric, steps, comparison, columns, suspects } = result;
  const features = columns
    .filter(({ use }) => ["text", "number", "category"].includes(use))
    .map(({ name }) => name);
  const [last, write] = [steps.at(-1), writerOf(result)];
  const score =
    last &&
    `在最后的 ${last.testSize} 个测试样本上，模型的${METRICS[metric]}是 ${write(last.estimate)}` +
      `（95% 置信区间 ${last.high < Infinity ? `${write(last.low)}～${write(last.high)}` : "无法估计"}），基线（${comparison?.name}）是 ${write(last.baseline)}。`;
  const premise = `前提是：真正做预测的那一刻，${quoted(features, 12)}${features.length > 1 ? "都" : ""}已经知道。`;
  const sentences =
    verdict === "withheld"
      ? [...reasons, ...(suspects.length > 0 ? ["问题解决之前，下面的数字不能当作成绩。"] : [])]
      : [purpose, score!, ...reasons, ...(verdict === "better" ? [premise] : [])];
  return [
    prose((text) => [`**结论：${VERDICTS[verdict]}**`, ...sentences.map(text)]),
    ...suspectBundles(result),
  ];
}

/** A titled list, or nothing if it is empty. */
export function list(title: string, items: string[]): MimeBundle[] {
  if (items.length === 0) return [];
  return [prose((text) => [`**${text(title)}**`, items.map((item) => `- ${text(item)}`).join("\n")])];
}

function findingBundles({ audit, steps }: TableVerdict): MimeBundle[] {
  const found = audit.findings.map(({ kind, summary }) => `${KINDS[kind].name}：${summary}`);
  return list(
    `${steps.length > 1 ? "修正划分之前，" : ""}检查发现了什么`,
    found.length > 0 ? found : ["做过的检查没有发现问题；这不等于没有泄漏。"],
  );
}

function stepBundles(result: TableVerdict): MimeBundle[] {
  const { steps, metric, task } = result;
  if (steps.length === 0) return [prose(() => ["标签有问题，没有训练模型。"])];
  const [first, last, write, name] = [steps[0], steps[steps.length - 1], writerOf(result), METRICS[metric]];
  const isRepaired = steps.length > 1;
  const rows = steps.map((step) => ({
    步骤: step.name,
    训练样本: step.trainSize,
    模型: write(step.estimate),
    ...(isRepaired
      ? { 对照: step.control ? write(step.control.estimate) : "—" }
      : { 基线: write(step.baseline) }),
  }));
  const finding = isRepaired
    ? `修正之前，${name}是 ${write(first.estimate)}；修正之后是 ${write(last.estimate)}`
    : `模型的${name}是 ${write(last.estimate)}，基线是 ${write(last.baseline)}`;
  const chart = barChart({
    title: result.verdict === "withheld" ? `暂不下结论，图中的${name}还不能引用` : finding,
    categories: steps.map((step) => step.name),
    horizontal: true,
    xLabel: `${name}（越${task === "regression" ? "低" : "高"}越好）`,
    xFormat: task === "regression" ? `.${decimalsOf(result)}f` : ".0%",
    series: [
      ...(isRepaired
        ? [{ name: "对照", color: COLORS.right, y: steps.map((step) => step.control?.estimate) }]
        : []),
      {
        name: "模型（横线是 95% 置信区间）",
        color: COLORS.test,
        y: steps.map((step) => step.estimate),
        low: steps.map((step) => step.low),
        high: steps.map((step) => step.high),
      },
      { name: "基线", color: COLORS.muted, y: steps.map((step) => step.baseline) },
    ],
  });
  const caption = isRepaired
    ? `每一步的${name}（对照：不做这一步，但训练样本一样多）`
    : `${name}（没有做任何修改）`;
  const warning = prose(() => [
    "> **注意**：还有问题没有解决，暂不下结论。下面的数字只供排查，不能当作成绩。",
  ]);
  return [
    ...(result.verdict === "withheld" ? [warning] : []),
    tableBundle(rows, { caption }),
    figureBundle(chart),
  ];
}

function columnBundles({ columns, task }: TableVerdict): MimeBundle[] {
  const rows = columns.map(({ name, use, note }) => ({
    列: name,
    用途: use === "label" ? `标签（${task === "regression" ? "回归" : "分类"}）` : USES[use],
    ...(columns.some((column) => column.note) && { 说明: note }),
  }));
  return [
    tableBundle(rows, {
      caption: "每一列的用途",
      highlight: (row, column) => column === "用途" && row.用途 === USES.dropped,
    }),
  ];
}

const PARTS = {
  verdict: verdictBundles,
  questions: ({ questions }: TableVerdict) => list("只有你能回答的问题", questions.map(howToAnswer)),
  steps: stepBundles,
  findings: findingBundles,
  columns: columnBundles,
  answers: ({ answers }: TableVerdict) => list("你的回答", answers),
  conditions: ({ conditions, reasons, purpose }: TableVerdict) =>
    list(
      "前提和对数据的处理",
      conditions.filter((one) => ![...reasons, purpose].includes(one)),
    ),
};

/** A result as outputs: the verdict first, then what it rests on. */
export function allVerdictBundles(result: TableVerdict): MimeBundle[] {
  return Object.values(PARTS).flatMap((bundlesOf) => bundlesOf(result));
}

/**
 * Shows what `evaluateTable` gave, in Chinese: all of it, or one part. A result that is a cell's last value
 * is shown in the same way. No part quotes a row of the table; `showAudit(result.audit)` does.
 *
 * @example
 * const result = await evaluateTable({ data: await readTable("../data/cars.json"), label: "mpg" });
 * showVerdict(result, "verdict");
 */
export function showVerdict(result: TableVerdict, part?: keyof typeof PARTS): void {
  if (!isVerdict(result)) {
    throw new InputError("showVerdict", `the result is ${describe(result)}. Use what evaluateTable() gives.`);
  }
  if (part !== undefined) checkChoice("showVerdict", "the part", part, Object.keys(PARTS));
  (part === undefined ? allVerdictBundles(result) : PARTS[part](result)).forEach(show);
}
