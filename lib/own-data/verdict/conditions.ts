import { quoted } from "../audit/report";
import { MIN_UNITS, momentsOf } from "./units";
import type { Evidence } from "./evidence";

type Maybe = string | false | undefined;

function aboutGroups({ table, trial }: Evidence): Maybe[] {
  const { group } = table;
  const turns = trial?.splits.length ?? 1;
  if (group) {
    return [
      `假定模型要用在没见过的“${group.name}”上。`,
      turns > 1 && `组数不多，所以把各组分成 ${turns} 批轮流测试，再把结果合在一起。`,
      group.missing > 0 && `有 ${group.missing} 行缺少“${group.name}”，各算作单独的一组。`,
    ];
  }
  return [
    "没有指定 group：假定各行来自互不相干的对象。",
    turns > 1 &&
      `样本不多，所以改用 ${turns} 折交叉验证，让每一行都测试一次。各折的训练集有重叠，区间和 p 值只是近似的。`,
  ];
}

function aboutTime({ table, trial }: Evidence): Maybe[] {
  const { time } = table;
  if (!time) return ["没有指定 time：假定规律不随时间变化。"];
  const moments = trial ? momentsOf(table, trial.rows).length : Infinity;
  return [
    `假定模型要按“${time.name}”预测未来，而且同一行的各个特征都比标签先知道。和标签同时产生的列请写进 ignore。`,
    trial?.problem.previous &&
      "标签的上一个值有助于预测，模型和基线都用上了它，所以评估的是“只往前预测一步”。",
    moments < MIN_UNITS && `测试集只有 ${moments} 个时间点，区间和检验都没有计入不同时期之间的起伏。`,
  ];
}

function aboutScore({ table, audit, trial }: Evidence): Maybe[] {
  const { label, task } = table;
  const found = (kind: string): boolean => audit.findings.some((finding) => finding.kind === kind);
  const units = trial?.divisions.at(-1);
  const tested = new Set(trial?.rows.map((row) => label.cells[row]));
  const untested =
    task === "classification" && trial ? [...new Set(label.cells)].filter((cell) => !tested.has(cell)) : [];
  return [
    task === "classification" &&
      label.numbers &&
      label.distinct > 2 &&
      `“${label.name}”的 ${label.distinct} 个数字被当作类别。如果它是数量，请把 task 设为 "regression"。`,
    trial?.problem.metric === "balancedAccuracy" &&
      "各类别的多少相差悬殊，总猜最多的一类就能得到不低的准确率，所以改用平衡准确率，即各类查全率的平均。",
    untested.length > 0 && `最后的测试集里没有${quoted(untested.map(String))}，分数不涉及这些类别。`,
    units &&
      units.parts.length < 30 &&
      `测试集只有 ${units.parts.length} ${units.name}，置信区间本身也很粗略。`,
    found("conflicting-label") && "互相冲突的标签还没有核对，它们会影响分数。",
    trial && found("shift") && "原来的训练集和测试集分布不同，分数取决于测试集像不像将来的数据。",
    trial && "只评估了一个没有调参的线性模型；更合适的模型可能做得更好。",
  ];
}

/** What a verdict assumes, and all that was done to the data on the way to it. */
export function listConditions(evidence: Evidence, leftOut: string[]): string[] {
  const { choice, notices, audit } = evidence;
  return [
    ...notices.filter(({ affectsVerdict }) => !affectsVerdict).map(({ text }) => text),
    ...leftOut,
    ...choice.uses.map(
      ({ name, use, note }) => note && `${use === "dropped" ? "没有使用" : ""}“${name}”：${note}。`,
    ),
    ...audit.notes,
    ...aboutGroups(evidence),
    ...aboutTime(evidence),
    ...aboutScore(evidence),
  ].filter((condition): condition is string => !!condition);
}
