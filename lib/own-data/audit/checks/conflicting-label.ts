import { range } from "../../../core/statistics";
import { type AuditTable, showInput } from "../audit-table";
import { gather } from "../column";
import type { Copies } from "../copies";
import { MAX_EXAMPLES, type Outcome } from "../report";

/** The same input with different labels, on either side. Inputs that are equal by chance may well differ. */
export function checkConflictingLabels(table: AuditTable, { alike }: Copies): Outcome {
  const { nTrain, size, index, label, text, features } = table;
  if (!text && features.every(({ role }) => role === "id"))
    return { skipped: "没有可供比较的特征列或文本列。" };
  if (label.missing === size) return { skipped: "所有的行都没有标签。" };
  const labelled = range(size).filter((row) => label.cells[row] !== null);
  const conflicts = [...gather(labelled, (row) => alike[row]).values()]
    .map((rows) => ({ rows, byLabel: [...gather(rows, (row) => label.codes[row]).values()] }))
    .filter(({ byLabel }) => byLabel.length > 1);
  if (conflicts.length === 0) return {};

  const rows = conflicts.flatMap((conflict) => conflict.rows).sort((a, b) => a - b);
  const show = ([row]: number[]): string =>
    `${label.cells[row]}（${row < nTrain ? "训练集" : "测试集"}行号 ${index[row]}）`;
  return {
    finding: {
      summary:
        `有 ${conflicts.length} 组样本（共 ${rows.length} 行）${text ? "文本" : "特征"}相同，标签却不同。` +
        "可能是标错了，也可能是标签还取决于别的信息。",
      fix: "回到数据来源核对这些行，改正或删除标错的；如果都没有错，就要想一想是不是缺了关键的特征。",
      count: rows.length,
      rows,
      columns: [label.name],
      examples: conflicts.slice(0, MAX_EXAMPLES).map(({ rows: [first], byLabel }) => ({
        相同的输入: showInput(table, first),
        一个标签: show(byLabel[0]),
        另一个标签: show(byLabel[1]),
      })),
    },
  };
}
