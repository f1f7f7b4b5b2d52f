import { checkpoint } from "../../core/cancellation";
import { range } from "../../core/statistics";
import { type AuditTable, type Column, encode } from "../audit-table";
import type { Copies } from "../copies";
import { fitLine, fitLookup, type Predict, typical } from "../one-column-model";
import { type Outcome, quoted, share } from "../report";
import { dealFolds, sampleRows, unitsOf } from "../sampling";

const MAX_ROWS = 10_000;
const MIN_ROWS = 20;
/** A perfect column proves little unless the baseline makes at least this many mistakes. */
const MIN_MISTAKES = 8;
const FOLDS = 5;

/** How well one column alone predicts. `skill` is the share of the baseline's error that it removes. */
interface Score {
  name: string;
  error: number;
  skill: number;
  /** The skill less two standard errors. */
  atLeast: number;
}

/** A text may spell out its own label, as in 【差评】. This column says which labels each text mentions. */
function labelsMentioned({ text, label, task }: AuditTable): Column[] {
  if (!text || label.numbers || task !== "classification" || label.distinct > 100) return [];
  const names = [...new Set(label.cells)].filter((cell) => cell !== null).map((c) => String(c).toLowerCase());
  const cells = text.cells.map((cell) => {
    const lower = String(cell ?? "").toLowerCase();
    return names.filter((name) => lower.includes(name)).join();
  });
  return [{ ...text, cells, codes: encode(cells) }];
}

/** Cross-validates a model of each column alone, best first. Undefined if `rows` are too few to tell. */
async function scoreColumns(table: AuditTable, columns: Column[], rows: number[], units: number[]) {
  const classify = table.task === "classification";
  const target = classify ? Array.from(table.label.codes) : (table.label.numbers as number[]);
  const grouped = new Set(rows.map((row) => units[row])).size >= 4 * FOLDS;
  const folds = dealFolds(rows, (row) => (grouped ? units[row] : row), FOLDS);
  const loss = (row: number, guess: number): number =>
    classify ? Number(guess !== target[row]) : Math.abs(guess - target[row]);
  const crossValidate = (fit: (train: number[]) => Predict): number[] =>
    folds.flatMap((test, k) => {
      const predict = fit(folds.filter((_, other) => other !== k).flat());
      return test.map((row) => loss(row, predict(row)));
    });
  const total = (losses: number[]): number => losses.reduce((a, b) => a + b, 0);

  const constant = typical(
    rows.map((row) => target[row]),
    classify,
  );
  const mistakes = rows.map((row) => loss(row, constant)).filter((value) => value > 0);
  if (rows.length < MIN_ROWS || mistakes.length < MIN_MISTAKES) return undefined;
  const baseline = total(mistakes);
  const scores: Score[] = [];
  for (const column of columns) {
    await checkpoint();
    let losses = crossValidate((train) => fitLookup(column, target, train, classify));
    if (!classify && column.numbers) {
      const straight = crossValidate((train) => fitLine(column, target, train));
      if (total(straight) < total(losses)) losses = straight;
    }
    const spread = Math.sqrt(total(losses.map((value) => value ** 2)) + (classify ? 1 : 0));
    const skill = 1 - total(losses) / baseline;
    scores.push({
      name: column.name,
      error: total(losses) / rows.length,
      skill,
      atLeast: skill - (2 * spread) / baseline,
    });
  }
  return { scores: scores.sort((a, b) => b.skill - a.skill), baseline: baseline / rows.length };
}

/**
 * A column is suspect if it is nearly perfect, or very good while no other comes close. In an easy problem,
 * such as iris, several honest columns are very good.
 */
function suspects(scores: Score[]): Score[] {
  const certain = scores.filter(({ skill, atLeast }) => skill >= 0.98 || atLeast >= 0.9);
  const rest = scores.filter((score) => !certain.includes(score));
  const standsOut = rest[0]?.skill >= 0.85 && 1 - rest[0].skill < (1 - (rest[1]?.skill ?? 0)) / 4;
  return standsOut ? [...certain, rest[0]] : certain;
}

/** One column that all but gives the label away, which usually means that it was filled in afterwards. */
export async function checkTargetLeak(table: AuditTable, { near }: Copies): Promise<Outcome> {
  const { size, nTrain, nTest, label, features, task } = table;
  const columns = [...features, ...labelsMentioned(table)];
  if (columns.length === 0) return { skipped: "除了文本、分组和时间，没有别的特征列。" };
  const units = unitsOf(table, near);
  const score = (upTo: number) => {
    const labelled = range(upTo).filter((row) => label.cells[row] !== null);
    return scoreColumns(table, columns, sampleRows(labelled, near, MAX_ROWS), units);
  };
  let result = await score(size);
  if (!result) return { skipped: "有标签的样本太少，或者标签几乎全都一样，分不清泄漏和巧合。" };
  let found = suspects(result.scores);
  let scope = "";
  if (found.length === 0 && result.scores[0].skill > 0.2) {
    // A column that is filled in afterwards may be filled in for the training rows alone.
    result = (await score(nTrain)) ?? result;
    found = result.scores.filter(({ atLeast }) => atLeast >= 0.95);
    scope = "在训练集里，";
  }
  const limits = ["一次只看一列。几列合起来才泄漏标签，或者只泄漏一部分，都查不出来。"];
  if (found.length === 0) return { limits };

  const classify = task === "classification";
  const head = classify ? "准确率" : "平均绝对误差";
  const write = (error: number): string =>
    classify ? share(1 - error) : String(Number((error < 1e-9 * result.baseline ? 0 : error).toPrecision(3)));
  const names = found.map(({ name }) => name);
  // The text was only searched for the label, so its score says nothing else about it.
  const shown = result.scores
    .filter(({ name }) => name !== table.text?.name || names.includes(name))
    .slice(0, 8);
  return {
    limits,
    finding: {
      summary:
        `${scope}只用“${names[0]}”这一列预测“${label.name}”，交叉验证的${head}就有 ${write(found[0].error)}，` +
        `而什么都不看的基线是 ${write(result.baseline)}。` +
        (names.length > 1 ? `${quoted(names.slice(1))}也有类似的效果。` : "") +
        "好得反常的列，常常是知道结果之后才填上的。",
      fix: "问一问：真正做预测的那一刻，拿得到这一列吗？拿不到就删掉；确实拿得到，它就只是一个很强的特征。",
      count: nTest,
      columns: names,
      examples: found.slice(0, 10).map(({ name, error }) => ({
        列: name,
        [`只用这一列的${head}`]: write(error),
        [`基线的${head}`]: write(result.baseline),
      })),
      chart: {
        title: `只凭“${names[0]}”，就能消除基线 ${share(found[0].skill)} 的误差`,
        categories: shown.map(({ name }) => name),
        series: [{ name: "只用一列", values: shown.map(({ skill }) => Math.max(0, skill)) }],
        valueLabel: "只用这一列时，误差比基线少多少（不如基线记为 0）",
        shares: true,
        horizontal: true,
      },
    },
  };
}
