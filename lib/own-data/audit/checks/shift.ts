import { checkpoint } from "../../../core/cancellation";
import { mean, range, sum } from "../../../core/statistics";
import { normalCriticalValue } from "../../../inference/distributions";
import { effectiveCount } from "../../../inference/units";
import { rocAuc } from "../../../metrics/roc-auc";
import { type AuditTable, bySide } from "../audit-table";
import { type Column, gather } from "../column";
import { LEVEL } from "../chance";
import type { Copies } from "../copies";
import { type Outcome, quoted } from "../report";
import { dealFolds, sampleRows, unitsOf } from "../sampling";
import { describeDifference, tellingWords, wordChart } from "../shift-evidence";
import { markRows, type Marks, scoreSides } from "../side-model";

const MAX_ROWS = 4000;
/** The fewest independent observations on each side of each half. */
const MIN_UNITS = 4;
/** With enough rows any difference is significant. One below this AUC is too slight to report. */
const MIN_AUC = 0.6;

/** How many independent rows these are worth, if the rows of a unit are alike. */
function effectiveSize(rows: number[], units: number[]): number {
  return effectiveCount([...gather(rows, (row) => units[row]).values()].map((unit) => unit.length));
}

/**
 * The standard deviation of the AUC where the sides do not differ. Alike rows of one unit add to it when
 * they are on one side, and cancel when they are on both.
 */
function chanceSpread(table: AuditTable, rows: number[], units: number[]): number {
  const [train, test] = bySide(table, rows).map((side) => side.length);
  const pulls = [...gather(rows, (row) => units[row]).values()].map((unit) =>
    sum(unit.map((row) => (row < table.nTrain ? -1 / train : 1 / test))),
  );
  return Math.sqrt(Math.max(sum(pulls.map((pull) => pull ** 2)), 1 / train + 1 / test) / 12);
}

/**
 * Training and test rows that a model can tell apart (a classifier two-sample test). The model is fitted on
 * half of the rows and scored on the rest, both ways round, for each column and for all together.
 */
export async function checkShift(table: AuditTable, { near }: Copies): Promise<Outcome> {
  const { nTrain, nTest, size, text, label, features, group, time } = table;
  // IDs and times differ between the sides of a sound split too.
  const columns = features.filter(
    (one) => one.role !== "id" && one.name !== group?.name && one.name !== time?.name,
  );
  if (text) columns.push(text);
  if (label.missing === 0) columns.push(label);
  if (columns.length === 0) return { skipped: "没有可供比较的列。" };

  const rows = [range(nTrain), range(nTrain, size)].flatMap((side) => sampleRows(side, near, MAX_ROWS));
  const isThin = (half: number[], units: number[]): boolean =>
    bySide(table, half).some((side) => effectiveSize(side, units) < MIN_UNITS);
  const cut = (units: number[]): number[][] => dealFolds(rows, (row) => units[row], 2);
  let units = unitsOf(table, near);
  // A few groups that all lie on both sides, such as three shops, are no obstacle.
  const [trained, tested] = bySide(table, rows).map((side) => new Set(side.map((row) => units[row])));
  if (cut(units).some((half) => isThin(half, units)) && [...tested].every((unit) => trained.has(unit)))
    units = near;
  const halves = cut(units);
  if (halves.some((half) => isThin(half, units))) {
    return { skipped: `有一边${group ? "的组" : "互不重复的样本"}太少，分不清分布偏移和随机波动。` };
  }

  const sides = halves.map((half) => half.map((row) => Number(row >= nTrain)));
  const aucOf = (scores: number[][]): number => mean(scores.map((half, k) => rocAuc(sides[k], half)!));
  const together = halves.map((half) => half.map(() => 0));
  const results: { column: Column; auc: number; marks?: Marks }[] = [];
  for (const column of columns) {
    await checkpoint();
    const marks = await markRows(column, rows);
    const scores = halves.map((half, k) => scoreSides(marks, halves[1 - k], half, nTrain));
    scores.forEach((half, k) => half.forEach((score, i) => (together[k][i] += score)));
    results.push({ column, auc: aucOf(scores), marks: column === text ? marks : undefined });
  }
  results.sort((a, b) => b.auc - a.auc);

  // The two halves' AUCs are far from independent, so their mean is given the spread of one.
  const spread = mean(halves.map((half) => chanceSpread(table, half, units)));
  const chance = 0.5 + spread * normalCriticalValue(1 - (4 * LEVEL) / (columns.length + 1));
  if (chance >= 1) return { skipped: `${group ? "组" : "样本"}太少，分不清分布偏移和随机波动。` };
  const bar = Math.max(MIN_AUC, chance);
  const best = Math.max(results[0].auc, aucOf(together));
  if (best < bar) {
    return {
      limits: [
        `只能发现 AUC 达到 ${bar.toFixed(2)} 的差别。更小的差别，以及各列之间关系的变化，都查不出来。`,
      ],
    };
  }

  const clear = results.filter(({ auc }) => auc >= bar);
  const culprits = clear.length > 0 ? clear : results.slice(0, 3);
  const names = culprits.map(({ column }) => column.name);
  const textMarks = culprits.find(({ marks }) => marks)?.marks;
  const words = textMarks ? tellingWords(table, textMarks, rows) : [];
  const shown = results.slice(0, 8);
  return {
    finding: {
      summary:
        `让一个模型去猜样本来自训练集还是测试集，AUC 达到 ${best.toFixed(2)}（完全分不清是 0.5）。` +
        `差别最大的是${quoted(names)}。`,
      fix:
        "先确认测试集像不像模型将来要面对的数据。像，就保留它，并补充同类的训练数据；不像，就重新收集或重新划分。" +
        "按时间划分时，有一些偏移是正常的。",
      count: nTest,
      columns: names,
      words: words.map(({ word }) => word),
      examples: culprits.slice(0, 8).map(({ column, auc }) => ({
        列: column.name,
        "只用这一列的 AUC": auc.toFixed(2),
        ...describeDifference(table, column, words),
      })),
      chart:
        words.length > 0
          ? wordChart(words)
          : {
              title: `最能区分训练集和测试集的是“${names[0]}”`,
              categories: shown.map(({ column }) => column.name),
              series: [{ name: "AUC", values: shown.map(({ auc }) => Number(auc.toFixed(2))) }],
              valueLabel: "只用这一列的 AUC（0.5 表示分不清）",
              shares: false,
              horizontal: true,
            },
    },
  };
}
