import { range } from "../../../core/statistics";
import { normalCriticalValue } from "../../../inference/distributions";
import { wilson, wilsonInterval } from "../../../inference/wilson-interval";
import type { AuditTable } from "../audit-table";
import { gather } from "../column";
import type { Copies } from "../copies";
import { type Outcome, share } from "../report";

/** An interval of more than ±10 points cannot tell a good model from a mediocre one. */
const MAX_RADIUS = 0.1;
const MIN_MINORITY = 10;
const MIN_GROUPS = 5;

/** Half the width of the 95% interval of a share, where it is widest. */
const radius = (n: number): number => wilson(0.5, n).high - 0.5;
/** The same for a mean, in standard deviations. */
const deviations = (n: number): string => (normalCriticalValue(0.95) / Math.sqrt(n)).toFixed(2);
const points = (n: number): string => `±${(100 * radius(n)).toFixed(1)} 个百分点`;

/** An interval too wide to conclude anything: too few test rows, of the rarer classes, or of groups. */
export function checkTestSize(table: AuditTable, { near }: Copies): Outcome {
  const { nTrain, nTest, size, label, group, task } = table;
  const rows = [...gather(range(nTrain, size), (row) => near[row]).values()].map(([first]) => first);
  const n = rows.length;
  const classify = task === "classification";
  const counted = n < nTest ? `测试集去掉副本后只有 ${n} 个样本` : `测试集只有 ${n} 个样本`;
  const labelled = rows.filter((row) => label.cells[row] !== null);
  const [commonest] = [...gather(labelled, (row) => label.codes[row]).values()].sort(
    (a, b) => b.length - a.length,
  );
  const minority = classify && commonest ? labelled.length - commonest.length : Infinity;
  const groups =
    group?.missing === 0 ? new Set(range(nTrain, size).map((row) => group.codes[row])) : undefined;
  const newGroups =
    groups && !range(nTrain).some((row) => groups.has(group!.codes[row])) ? groups.size : Infinity;

  let summary: string;
  if (radius(n) > MAX_RADIUS) {
    summary = classify
      ? `${counted}，准确率的 95% 置信区间最宽可达 ${points(n)}，很难据此判断模型的好坏。`
      : `${counted}，平均误差的 95% 置信区间约为 ±${deviations(n)} 倍的误差标准差，模型的误差究竟有多大，只能估个大概。`;
  } else if (minority < MIN_MINORITY) {
    const effect =
      minority === 0
        ? "其他类别上的表现完全测不到"
        : `这些样本上查全率的 95% 置信区间最宽可达 ${points(minority)}`;
    summary = `测试集里不属于“${label.cells[commonest[0]]}”的样本只有 ${minority} 个，${effect}。`;
  } else if (newGroups < MIN_GROUPS) {
    summary = `测试集只来自 ${newGroups} 个组。同一组的样本彼此相似，换几个组，成绩就可能大不一样。`;
  } else return {};

  const sizes = [n, ...[100, 400, 2500].filter((other) => other > 1.5 * n)];
  const example = (count: number): Record<string, string | number> => {
    if (!classify) return { 测试样本数: count, "区间的半宽（误差标准差的倍数）": deviations(count) };
    const { estimate, low, high } = wilsonInterval(Math.round(0.8 * count), count);
    return {
      测试样本数: count,
      假如测得的准确率: share(estimate),
      "95% 置信区间": `${share(low)}～${share(high)}`,
    };
  };
  return {
    finding: {
      summary,
      fix: "收集更多的测试数据，或者改用交叉验证，让每个样本都被测到一次；报告成绩时务必附上置信区间。",
      count: nTest,
      examples: radius(n) > MAX_RADIUS ? sizes.map(example) : [],
    },
  };
}
