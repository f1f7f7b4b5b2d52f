import { range, sum } from "../../../core/statistics";
import { type AuditTable, bySide } from "../audit-table";
import { gather } from "../column";
import { MAX_EXAMPLES, type Outcome, share } from "../report";

/** Where more rows than this are groups of their own, the column names rows, not groups. */
export const MAX_ALONE = 0.98;

/** A user or a patient on both sides: the model may learn who it is, not what we ask. */
export function checkGroupOverlap(table: AuditTable): Outcome {
  const { group, size, nTest, index } = table;
  if (!group) return { skipped: "没有指定分组列。如果多行数据来自同一个用户、病人或设备，请指定。" };
  if (group.missing === size) return { skipped: `“${group.name}”整列都是空的。` };
  const limits =
    group.missing > 0 ? [`有 ${group.missing} 行缺少“${group.name}”，不知道它们属于哪一组。`] : [];
  const known = range(size).filter((row) => group.cells[row] !== null);
  const groups = [...gather(known, (row) => group.codes[row]).values()].map((rows) => bySide(table, rows));
  const alone = groups.filter(([train, test]) => train.length + test.length === 1).length;
  if (alone > MAX_ALONE * known.length && groups.every(([train, test]) => train.length * test.length === 0)) {
    return {
      skipped: `“${group.name}”${alone < known.length ? "几乎" : ""}每组只有一行，怎样划分都不会重叠，所以什么也没有查到。`,
    };
  }
  const tested = groups.filter(([, test]) => test.length > 0);
  const shared = tested.filter(([train]) => train.length > 0).sort((a, b) => b[1].length - a[1].length);
  if (shared.length === 0) return { limits };

  const count = sum(shared.map(([, test]) => test.length));
  return {
    limits,
    finding: {
      summary:
        `测试集里“${group.name}”有 ${tested.length} 个不同的取值，其中 ${shared.length} 个在训练集里也出现过，` +
        `涉及 ${count} 个测试样本（${share(count, nTest)}）。这样测出的成绩，未必能代表模型在没见过的组上的表现。`,
      fix: "如果模型将来要用在新的组上，就按组划分（groupShuffleSplit、groupKFold）；如果只用在已有的组上，重叠是合理的。",
      count,
      rows: shared.flat(2).sort((a, b) => a - b),
      columns: [group.name],
      examples: shared.slice(0, MAX_EXAMPLES).map(([train, test]) => ({
        组: String(group.cells[test[0]]),
        训练样本数: train.length,
        测试样本数: test.length,
        测试集行号:
          test
            .slice(0, 3)
            .map((row) => index[row])
            .join("、") + (test.length > 3 ? "……" : ""),
      })),
    },
  };
}
