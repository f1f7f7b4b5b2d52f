import { range } from "../../core/statistics";
import type { AuditTable } from "../audit/audit-table";
import { MAX_ALONE } from "../audit/checks/group-overlap";
import { gather } from "../audit/column";
import { MAX_LEFT } from "../audit/formulas/arithmetic";
import { quoted, share } from "../audit/report";
import type { Evidence } from "./evidence";
import type { Trial } from "./steps";
import { unnamedTime } from "./unnamed-order";

/** Beyond this share of rows without a group, the groups cannot be kept apart. */
const MAX_UNGROUPED = 0.2;

function groupFault({ group, size }: AuditTable): string | undefined {
  if (!group) return undefined;
  if (group.missing > MAX_UNGROUPED * size) {
    return `有 ${share(group.missing, size)} 的行缺少“${group.name}”，不知道它们属于哪一组。如果空白表示“同上”，请先填满；如果各行互不相干，就不要指定 group。`;
  }
  const groups = gather(
    range(size).filter((row) => group.cells[row] !== null),
    (row) => group.codes[row],
  );
  const alone = [...groups.values()].filter((rows) => rows.length === 1).length;
  if (alone <= MAX_ALONE * (size - group.missing)) return undefined;
  return (
    `“${group.name}”${alone < groups.size ? "几乎" : ""}每组只有一行（如${quoted([...groups.values()].slice(0, 3).map(([row]) => String(group.cells[row])))}），分组检查什么也没有查到。` +
    "请把 group 改成标明同一个人、同一台设备的那一列；如果各行确实互不相干，就不要指定 group。"
  );
}

export function timeFault({ time }: AuditTable): string | undefined {
  if (!time || time.distinct > 1) return undefined;
  return `“${time.name}”${time.distinct === 0 ? "整列都是空的" : "只有一个取值"}，分不出先后。请把 time 改成别的列，或者不指定。`;
}

function isSameTableTwice({ nTrain, nTest, label, features }: AuditTable): boolean {
  const isRepeated = ({ codes }: typeof label): boolean =>
    range(nTrain).every((row) => codes[row] === codes[nTrain + row]);
  return nTrain === nTest && features.length > 0 && [label, ...features].every(isRepeated);
}

const UNREPAIRED = {
  time: "按时间划分之后，剩下的数据不够训练或测试，模型仍然见过未来。需要更长时间的数据；如果不是要预测未来，就不要指定 time。",
  group:
    "把各组分开之后，剩下的数据不够训练或测试，同一组仍在两边。需要更多的组；如果模型只用在已有的组上，就不要指定 group。",
  copies: "去掉测试样本的副本之后，训练集所剩无几。请检查 train 和 test 是不是同一份数据。",
};

/** Why no verdict can be given, each with what settles it. */
export function reasonsToWithhold({
  table,
  choice,
  repairs,
  notices,
  isOneTable,
  trial,
}: Evidence): string[] {
  const { label, task } = table;
  const isTwice = !isOneTable && isSameTableTwice(table);
  const tested = new Set(trial?.rows.map((row) => label.cells[row]));
  return [
    ...notices
      .filter(({ affectsVerdict }) => affectsVerdict)
      .map(
        ({ text, column }) =>
          text + (choice.kept.some(({ name }) => name === column) ? "也可以把这一列写进 ignore。" : ""),
      ),
    groupFault(table),
    timeFault(table),
    isTwice && "train 和 test 是同一张表。如果它们是一个工作簿里的两张工作表，请分别指定 sheet。",
    ...repairs.abandoned.filter(() => !isTwice).map((kind) => UNREPAIRED[kind]),
    choice.kept.length === 0 &&
      (choice.dropped.length > 0
        ? `去掉疑似泄漏标签的${quoted(choice.dropped, 40)}之后，就没有特征了。如果预测时确实拿得到，请写进 trusted。`
        : "没有可用的特征列。成段的文字请指定为 text，被当成编号或日期的特征请写进 trusted。"),
    task === "classification" &&
      tested.size === 1 &&
      `最后的测试集里只有“${[...tested][0]}”这一类，测不出模型会不会区分。需要更多的测试数据，或者加大 testSize。`,
  ].filter((reason) => typeof reason === "string");
}

/** What stands in the way of "better" alone: a leak that was not looked for, or that no check could name. */
export function doubtsAboutWinning(evidence: Evidence, trial: Trial): string[] {
  const [{ table, audit, choice }, { measure, guesses, baselines }] = [evidence, trial];
  const time = unnamedTime(evidence, trial);
  const [error, baseline] = [guesses, baselines[0].guesses].map((some) => measure.errorOf(some));
  const names = choice.kept.filter(({ role }) => role !== "text").map(({ name }) => name);
  return [
    !audit.checked.includes("target-leak") &&
      !choice.isVouchedFor &&
      `样本太少，没能检查${quoted(names)}有没有泄漏标签。如果确认预测时拿得到，请写进 trusted。`,
    table.task === "regression" &&
      error < MAX_LEFT * baseline &&
      choice.spared.length === 0 &&
      !choice.isVouchedFor &&
      `模型几乎分毫不差，“${table.label.name}”多半是由${quoted(names, 40)}中的几列算出来的。请把预测时拿不到的列写进 ignore；如果都拿得到，就全部写进 trusted。`,
    time &&
      `按“${time.name}”排列，“${table.label.name}”是一条前后相连的序列，应当按先后划分，并且和“照搬上一个值”比较。请把这一列指定为 time；` +
        (time.role === "date"
          ? "如果不是要预测未来，请把它写进 ignore。"
          : "如果它不是时间，请写进 ignore（不用它）或 trusted（当作特征）。"),
  ].filter((reason) => typeof reason === "string");
}
