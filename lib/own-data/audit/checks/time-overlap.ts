import { range } from "../../../core/statistics";
import { type AuditTable, bySide } from "../audit-table";
import type { Column } from "../column";
import { type EvidenceChart, type Outcome, quoted, share } from "../report";

const PERIODS = 5;

/** How many rows of each side fall in each of a few periods. `ordered` is by time. */
function chartPeriods(table: AuditTable, time: Column, ordered: number[]): EvidenceChart {
  const at = (row: number): number => time.numbers![row]!;
  const [start, span] = [at(ordered[0]), at(ordered[ordered.length - 1]) - at(ordered[0])];
  const periodOf = (row: number): number =>
    Math.min(PERIODS - 1, Math.floor((PERIODS * (at(row) - start)) / span));
  const periods = range(PERIODS)
    .map((period) => ordered.filter((row) => periodOf(row) === period))
    .filter((rows) => rows.length > 0);
  const counts = (side: 0 | 1): number[] => periods.map((rows) => bySide(table, rows)[side].length);
  return {
    title: "训练样本并不都早于测试样本",
    categories: periods.map(([first]) => String(time.cells[first])),
    categoryLabel: `${time.name}（各时段的起点）`,
    series: [
      { name: "训练集", side: "train", values: counts(0) },
      { name: "测试集", side: "test", values: counts(1) },
    ],
    valueLabel: "样本数",
    shares: false,
    horizontal: true,
  };
}

/** Training rows later than test rows: the model has seen the future. Equal times are allowed. */
export function checkTimeOverlap(table: AuditTable): Outcome {
  const { time, size, nTrain, nTest, index, features } = table;
  if (!time) {
    const dates = features.filter(({ role }) => role === "date").map(({ name }) => name);
    const hint = dates.length > 0 ? `${quoted(dates)}看起来是日期，` : "";
    return { skipped: `没有指定时间列。${hint}如果模型要用来预测未来，请指定。` };
  }
  const at = (row: number): number => time.numbers![row]!;
  const ordered = range(size)
    .filter((row) => at(row) !== null)
    .sort((a, b) => at(a) - at(b));
  const [train, test] = bySide(table, ordered);
  if (train.length === 0 || test.length === 0) return { skipped: `有一边的“${time.name}”全是空的。` };
  if (time.distinct === 1) return { skipped: `“${time.name}”只有一个取值，分不出先后。` };
  const limits = time.missing > 0 ? [`有 ${time.missing} 行缺少“${time.name}”，不知道它们的先后。`] : [];
  const latest = train[train.length - 1];
  const late = train.filter((row) => at(row) > at(test[0]));
  const early = test.filter((row) => at(row) < at(latest));
  if (late.length === 0) return { limits };

  const span = (name: string, rows: number[]): Record<string, string | number> => ({
    集合: name,
    最早: String(time.cells[rows[0]]),
    最早一行的行号: index[rows[0]],
    最晚: String(time.cells[rows[rows.length - 1]]),
    最晚一行的行号: index[rows[rows.length - 1]],
  });
  return {
    limits,
    finding: {
      summary:
        `有 ${late.length} 个训练样本（${share(late.length, nTrain)}）晚于最早的测试样本；对 ${early.length} 个` +
        `测试样本（${share(early.length, nTest)}）来说，模型已经见过它们之后发生的事。`,
      fix: "如果模型要用来预测未来，就选一个时间点，之前的用来训练，之后的用来测试（timeSeriesSplit）。",
      count: early.length,
      rows: [...late, ...early].sort((a, b) => a - b),
      columns: [time.name],
      examples: [span("训练集", train), span("测试集", test)],
      chart: chartPeriods(table, time, ordered),
    },
  };
}
