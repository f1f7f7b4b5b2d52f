import { range } from "../../core/statistics";
import { bySide } from "../audit/audit-table";
import { classNames, type Column, ID_NAME } from "../audit/column";
import { typical } from "../audit/one-column-model";
import { quoted, share } from "../audit/report";
import { followsRowOrder } from "./ask-time";
import { type Evidence, wins } from "./evidence";
import type { Suspect } from "./result";
import type { Trial } from "./steps";
import { MIN_UNITS, momentsOf } from "./units";

type Maybe = string | false | undefined;

const MIN_GROUPS = 20;
const SOMEONE = /用户|客户|病人|患者|被试|姓名|作者|设备|user|customer|patient|subject|author|device/i;

const said = (sentences: Maybe[]): string[] => sentences.filter((one): one is string => !!one);

function aboutWinning(evidence: Evidence, suspects: Suspect[]): Maybe[] {
  const { table, steps } = evidence;
  const { estimate, baseline } = steps!.at(-1)!;
  const leansOn = suspects.filter((one) => (one.estimate - estimate) / (baseline - estimate) > 0.5);
  // Many values alone make no group: the answers to a question of multiple choice have as many.
  const mayBeGroup = ({ name, role, distinct, cells }: Column): boolean =>
    distinct > 1 &&
    distinct <= table.size / 2 &&
    (ID_NAME.test(name) ||
      (role === "category" &&
        distinct >= MIN_GROUPS &&
        (SOMEONE.test(name) || cells.every((cell) => /^\D{0,8}\d+$/.test(String(cell ?? 0))))));
  const likely = table.group ? [] : table.features.filter(mayBeGroup).map(({ name }) => name);
  return [
    suspects.length > 0 &&
      (leansOn.length > 0
        ? `模型主要靠${quoted(leansOn.map(({ name }) => name))}`
        : `${quoted(suspects.map(({ name }) => name))}好得反常`) +
        "。你确认过预测时拿得到；如果其实拿不到，这个结论就不成立。",
    likely.length > 0 &&
      `${quoted(likely)}的取值反复出现，训练集和测试集里都有，所以这个结论只适用于见过的取值。如果模型要用在新的取值上，请把那一列指定为分组列（group）。`,
    followsRowOrder(evidence) &&
      `文件里相邻各行的“${table.label.name}”比较接近。如果同一个对象的几行挨在一起，请补上标明对象的列，指定为分组列（group）；如果各行按时间排列，预测未来的成绩会和这里不同。`,
  ];
}

function aboutNotWinning({ table, choice, isOneTable }: Evidence): Maybe[] {
  const { label, task, size } = table;
  const median = task === "regression" ? typical(label.numbers as number[], false) : undefined;
  const atMedian = label.cells.filter((cell) => cell === median).length;
  const [train, test] = bySide(table, range(size));
  function isMostlyNew({ role, codes }: Column): boolean {
    const seen = new Set(train.map((row) => codes[row]));
    return role === "category" && test.filter((row) => !seen.has(codes[row])).length > test.length / 2;
  }
  const unseen = isOneTable ? [] : choice.kept.filter(isMostlyNew).map(({ name }) => name);
  return [
    atMedian > size / 2 &&
      `${share(atMedian, size)} 的行，“${label.name}”都是 ${median}。按平均绝对误差来比，总猜 ${median} 很难被超过，这不说明特征没有用；可以改为预测“是不是 ${median}”。`,
    unseen.length > 0 &&
      `测试集里${quoted(unseen)}的取值大多没有在训练集里出现过，模型用不上。请看看两个文件的写法是否一致。`,
  ];
}

/** What would make a reader take a verdict for more than it is. It is said right beside the verdict. */
export function listCautions(evidence: Evidence, suspects: Suspect[]): string[] {
  return said([
    evidence.repairs.cutByTime &&
      !evidence.isOneTable &&
      "两个文件的时间有交叉，所以把它们合并之后，按时间重新划分了：最后的测试集不再是你给的那个文件。",
    ...(wins(evidence) ? aboutWinning(evidence, suspects) : aboutNotWinning(evidence)),
  ]);
}

function aboutSplit({ table, trial, options }: Evidence): Maybe[] {
  const { group, time } = table;
  const turns = trial?.splits.length ?? 1;
  const moments = trial && time ? momentsOf(table, trial.rows).length : Infinity;
  return [
    !group && "没有指定分组列：假定各行来自互不相干的对象。",
    group && group.missing > 0 && `有 ${group.missing} 行缺少“${group.name}”，各算作单独的一组。`,
    turns > 1 &&
      (group && options.forecastFor !== "known"
        ? `组数不多，所以把各组分成 ${turns} 批轮流测试，再把结果合在一起。`
        : `样本不多，所以改用 ${turns} 折交叉验证，让每一行都测试一次。各折的训练集有重叠，区间和 p 值只是近似的。`),
    time
      ? `按“${time.name}”用过去预测未来，假定同一行的各个特征都比标签先知道。`
      : "没有指定时间列：假定规律不随时间变化。",
    trial?.problem.previous &&
      "标签的上一个值有助于预测，模型和基线都用上了它，所以评估的是“只往前预测一步”。",
    moments < MIN_UNITS && `测试集只有 ${moments} 个时间点，区间和检验都没有计入不同时期之间的起伏。`,
  ];
}

function hasHugeErrors({ measure, guesses, baselines, hugeMiss }: Trial): boolean {
  const isHeavy = (own: number[]): boolean => measure.isHeavy(measure.scoresOf(own));
  return hugeMiss !== undefined || isHeavy(guesses) || isHeavy(baselines[0].guesses);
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
      `“${label.name}”的 ${label.distinct} 个数字被当作类别，差一点也算全错。`,
    trial?.problem.metric === "balancedAccuracy" &&
      "各类别的多少相差悬殊，总猜最多的一类就能得到不低的准确率，所以改用平衡准确率，即各类查全率的平均。",
    untested.length > 0 && `最后的测试集里没有${classNames(label, untested)}，分数不涉及这些类别。`,
    units &&
      units.parts.length < 30 &&
      `测试集只有 ${units.parts.length} ${units.name}，置信区间本身也很粗略。`,
    trial &&
      hasHugeErrors(trial) &&
      "少数样本的误差特别大，测试集里这样的样本可能碰巧偏少，所以下结论时留了余地：假设再多一个这样的样本，取较保守的结果。也请核对表里特别大的值是不是填错了。",
    found("conflicting-label") && "互相冲突的标签还没有核对，它们会影响分数。",
    trial && found("shift") && "原来的训练集和测试集分布不同，分数取决于测试集像不像将来的数据。",
    trial && "只评估了一个没有调参的线性模型；更合适的模型可能做得更好。",
  ];
}

/** What a verdict assumes, and all that was done to the data on the way to it. */
export function listConditions(evidence: Evidence): string[] {
  const { choice, notices, audit, prepared } = evidence;
  return said([
    ...notices.filter(({ affectsVerdict }) => !affectsVerdict).map(({ summary }) => summary),
    ...prepared.leftOut,
    ...choice.uses.map(
      ({ name, use, note }) => note && `${use === "dropped" ? "没有使用" : ""}“${name}”：${note}。`,
    ),
    ...audit.notes,
    ...aboutSplit(evidence),
    ...aboutScore(evidence),
  ]);
}
