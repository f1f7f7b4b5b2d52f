import { range } from "../../core/statistics";
import { bySide } from "../audit/audit-table";
import { type Column, ID_NAME } from "../audit/column";
import { typical } from "../audit/one-column-model";
import { quoted, share } from "../audit/report";
import type { TableVerdict } from "./result";
import type { Trial } from "./steps";
import { followsRowOrder } from "./unnamed-order";
import type { Evidence } from "./evidence";

const MIN_GROUPS = 20;

function aboutWinning(evidence: Evidence, trial: Trial): (string | false)[] {
  const { table, choice } = evidence;
  const mayBeGroup = ({ name, role, distinct }: Column): boolean =>
    (ID_NAME.test(name) || (role === "category" && distinct >= MIN_GROUPS)) && distinct <= table.size / 2;
  const likely = table.group ? [] : choice.kept.filter(mayBeGroup).map(({ name }) => name);
  return [
    choice.spared.length > 0 &&
      `${quoted(choice.spared)}好得反常，是按 trusted 保留的；如果其实是泄漏，这个结论就不成立。`,
    likely.length > 0 &&
      `${quoted(likely)}的取值反复出现，训练集和测试集里都有，所以这个结论只适用于见过的取值。如果模型要用在新的取值上，请把那一列指定为 group。`,
    followsRowOrder(evidence, trial) &&
      `文件里相邻的行，“${table.label.name}”很接近，照搬上一行就不比模型差多少。如果各行是按时间排的，或者同一个对象的几行挨在一起，这个结论就不成立：请补上相应的列，指定为 time 或 group。`,
  ];
}

function aboutNotWinning({ table, choice, isOneTable }: Evidence): (string | false)[] {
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
    task === "classification" &&
      !!label.numbers &&
      label.distinct > 5 &&
      `“${label.name}”被当作类别，差一点也算全错。如果它是数量，请把 task 设为 "regression" 再试。`,
    unseen.length > 0 &&
      `测试集里${quoted(unseen)}的取值大多没有在训练集里出现过，模型用不上。请看看两个文件的写法是否一致。`,
  ];
}

/** What would make a reader take this verdict for more than it is. It is said right beside the verdict. */
export function listCautions(evidence: Evidence, verdict: TableVerdict["verdict"]): string[] {
  const { repairs, isOneTable, trial } = evidence;
  if (!trial) return [];
  return [
    repairs.cutByTime &&
      !isOneTable &&
      "两个文件的时间有交叉，所以把它们合并之后，按时间重新划分了：最后的测试集不再是你给的那个文件。",
    ...(verdict === "better" ? aboutWinning(evidence, trial) : []),
    ...(verdict === "worse" || verdict === "undecided" ? aboutNotWinning(evidence) : []),
  ].filter((caution) => caution !== false);
}
