import { range } from "../../core/statistics";
import type { AuditTable } from "../audit/audit-table";
import { MAX_ALONE } from "../audit/checks/group-overlap";
import { classNames, gather } from "../audit/column";
import { share } from "../audit/report";
import type { Evidence } from "./evidence";

/** Beyond this share of rows without a group, the groups cannot be kept apart. */
const MAX_UNGROUPED = 0.2;

function groupFault({ group, size }: AuditTable): string | undefined {
  if (!group) return undefined;
  if (group.missing > MAX_UNGROUPED * size) {
    return `有 ${share(group.missing, size)} 的行缺少“${group.name}”，不知道它们属于哪一组。如果空白表示“同上”，请先填满；如果各行互不相干，就不要指定分组列（group）。`;
  }
  const groups = gather(
    range(size).filter((row) => group.cells[row] !== null),
    (row) => group.codes[row],
  );
  const alone = [...groups.values()].filter((rows) => rows.length === 1).length;
  if (alone <= MAX_ALONE * (size - group.missing)) return undefined;
  return (
    `“${group.name}”${alone < groups.size ? "几乎" : ""}每组只有一行，分组检查什么也没有查到。` +
    "请把分组列（group）改成标明同一个人、同一台设备的那一列；如果各行确实互不相干，就不要指定分组列（group）。"
  );
}

export function timeFault({ time }: AuditTable): string | undefined {
  if (!time || time.distinct > 1) return undefined;
  return `“${time.name}”${time.distinct === 0 ? "整列都是空的" : "只有一个取值"}，分不出先后。请另选一个时间列（time），或者不指定。`;
}

function isSameTableTwice({ nTrain, nTest, label, features }: AuditTable): boolean {
  const isRepeated = ({ codes }: typeof label): boolean =>
    range(nTrain).every((row) => codes[row] === codes[nTrain + row]);
  return nTrain === nTest && features.length > 0 && [label, ...features].every(isRepeated);
}

const UNREPAIRED = {
  time: "按时间划分之后，剩下的数据不够训练或测试，模型仍然见过未来。需要更长时间的数据；如果不是要预测未来，就不要指定时间列（time）。",
  group:
    "把各组分开之后，剩下的数据不够训练或测试，同一组仍在两边。需要更多的组；如果模型只用在已有的组上，就不要指定分组列（group）。",
  copies: "去掉测试样本的副本之后，训练集所剩无几。请检查训练集和测试集是不是同一份数据。",
};

/** The faults of the table or the roles that allow no verdict, each with what settles it. */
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
        ({ summary, column }) =>
          summary + (choice.kept.some(({ name }) => name === column) ? "也可以不用这一列（ignore）。" : ""),
      ),
    groupFault(table),
    timeFault(table),
    isTwice && "训练集和测试集是同一张表。如果它们是一个工作簿里的两张工作表，请分别选定工作表（sheet）。",
    ...repairs.abandoned.filter(() => !isTwice).map((kind) => UNREPAIRED[kind]),
    choice.kept.length === 0 && "没有可用的特征列。如果有成段的文字，请把它指定为文本列（text）。",
    task === "classification" &&
      tested.size === 1 &&
      `最后的测试集里只有一类（${classNames(label, [...tested])}），测不出模型会不会区分。需要更多的测试数据，或者加大测试集的比例（testSize）。`,
  ].filter((reason) => typeof reason === "string");
}
