import type { AuditTable } from "../audit-table";
import { type Column, encode } from "../column";
import { type ColumnScores, type Score, scoreColumns } from "../column-scores";
import type { Copies } from "../copies";
import { findFormulas } from "../formulas/find-formulas";
import type { Formula } from "../formulas/sample";
import { movesInStep } from "../in-step";
import { findPrevious } from "../previous";
import { type EvidenceChart, type Outcome, quoted, share } from "../report";
import { sampleRows, unitsOf } from "../sampling";

const MAX_ROWS = 10_000;
/** The share of the baseline's error that a column removes, for it to be nearly perfect, and to be mentioned. */
const [PERFECT, STRONG] = [0.98, 0.6];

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

/**
 * A column is suspect if it is nearly perfect, or very good while no other comes close. In an easy problem,
 * such as iris, several honest columns are very good.
 */
function suspects(scores: Score[]): Score[] {
  const certain = scores.filter(({ skill, atLeast }) => skill >= PERFECT || atLeast >= 0.9);
  const rest = scores.filter((score) => !certain.includes(score));
  const standsOut = rest[0]?.skill >= 0.85 && 1 - rest[0].skill < (1 - (rest[1]?.skill ?? 0)) / 4;
  return standsOut ? [...certain, rest[0]] : certain;
}

/** The strongest feature, if it is worth a second look. */
function noteStrongest({ features }: AuditTable, { scores, isSeries }: ColumnScores): string[] {
  const orders = features.filter(({ role }) => role === "id" || role === "date").map(({ name }) => name);
  return scores
    .filter(({ name, skill }) => skill >= (isSeries ? STRONG / 2 : STRONG) && !orders.includes(name))
    .slice(0, 1)
    .map(
      ({ name, skill }) =>
        `“${name}”是很强的特征，只用它就能消除基线 ${share(skill)} 的误差。它还不像泄漏，但请确认预测时拿得到它。`,
    );
}

/** The best few columns, with each formula among them as one bar. */
function chartSkills(
  { text }: AuditTable,
  { scores, baseline }: ColumnScores,
  found: Score[],
  formulas: Formula[],
): EvidenceChart {
  // The text was only searched for the label, so its score says nothing else about it.
  const alone = scores.filter((score) => score.name !== text?.name || found.includes(score));
  const together = formulas.filter(({ names }) => names.length > 1);
  const shown = [
    ...together.map(({ names, error }) => ({ name: names.join("、"), skill: 1 - error / baseline })),
    ...alone,
  ].slice(0, 8);
  return {
    title: `只凭“${shown[0].name}”，就能消除基线 ${share(Math.max(0, shown[0].skill))} 的误差`,
    categories: shown.map(({ name }) => name),
    series: [{ name: "只用这些列", values: shown.map(({ skill }) => Math.max(0, skill)) }],
    valueLabel: "误差比基线少多少（不如基线记为 0）",
    shares: true,
    horizontal: true,
  };
}

/**
 * A column that all but gives the label away, which usually means that it was filled in afterwards; or
 * several from which the label was worked out.
 */
export async function checkTargetLeak(table: AuditTable, { near }: Pick<Copies, "near">): Promise<Outcome> {
  const { size, nTrain, nTest, label, features, task } = table;
  const columns = [...features, ...labelsMentioned(table)];
  if (columns.length === 0) return { skipped: "除了文本、分组和时间，没有别的特征列。" };
  const [units, previous] = [unitsOf(table, near), findPrevious(table)];
  const sample = (upTo: number): number[] =>
    sampleRows(
      table.inFileOrder.filter((row) => row < upTo && label.cells[row] !== null),
      near,
      MAX_ROWS,
    );
  const rows = sample(size);
  const whole = await scoreColumns(table, columns, rows, units, previous);
  if (!whole) return { skipped: "有标签的样本太少，或者标签几乎全都一样，分不清泄漏和巧合。" };
  const perfect = whole.scores.filter(({ skill }) => skill >= PERFECT).map(({ name }) => name);
  const others = features.filter(({ name }) => !perfect.includes(name));
  let result = whole;
  let found = suspects(result.scores);
  const formulas = (
    await findFormulas(table, others, rows, whole.isSeries ? previous?.values : undefined)
  ).filter(({ names }) => names.length > 1 || !found.some(({ name }) => name === names[0]));
  const named = [...found.map(({ name }) => name), ...formulas.flatMap(({ names }) => names)];
  const inStep = features
    .filter(
      ({ name, role }) =>
        whole.isSeries && task === "regression" && role === "number" && !named.includes(name),
    )
    .filter((column) => movesInStep(column, label, rows, previous!))
    .map(({ name }) => name);
  const isClean = (): boolean => found.length + formulas.length + inStep.length === 0;
  let scope = "";
  if (isClean() && whole.scores[0].skill > 0.2) {
    // A column that is filled in afterwards may be filled in for the training rows alone.
    result = (await scoreColumns(table, columns, sample(nTrain), units, previous)) ?? result;
    found = result.scores.filter(({ atLeast }) => atLeast >= 0.95);
    scope = "在训练集里，";
  }
  const limits = ["只能发现几乎等于标签的列，以及四则运算、界限这类简单的公式。只泄漏一部分的列查不出来。"];
  if (isClean()) return { limits, notes: noteStrongest(table, whole) };

  const { baseline, isSeries } = result;
  const classify = task === "classification";
  const head = classify ? "准确率" : "平均绝对误差";
  const write = (error: number): string =>
    classify ? share(1 - error) : String(Number((error < 1e-6 * baseline ? 0 : error).toPrecision(3)));
  const hasScores = found.length + formulas.length > 0;
  const singles = found.map(({ name }) => name);
  const sentences = [
    ...found
      .slice(0, 1)
      .map(
        ({ name, error }) =>
          `${scope}只用“${name}”这一列预测“${label.name}”，交叉验证的${head}就有 ${write(error)}。`,
      ),
    singles.length > 1 ? `${quoted(singles.slice(1))}也有类似的效果。` : "",
    ...formulas.map(({ names, how, error, fitted = 1 }) => {
      const where = fitted < 1 ? `在 ${share(fitted)} 的行里` : "";
      return `把${quoted(names, 40)}${how}，${where}几乎就能算出“${label.name}”，${where && "这些行的"}${head}是 ${write(error)}。`;
    }),
    hasScores ? `作为对比，${isSeries ? "照搬上一个值" : "什么都不看"}的基线是 ${write(baseline)}。` : "",
    inStep.length > 0 ? `${quoted(inStep)}和“${label.name}”在同一时刻同涨同落，像是和它一起测出来的。` : "",
    "好得反常的列，常常是知道结果之后才填上的，或者本来就是结果的一部分。",
  ];
  return {
    limits,
    finding: {
      summary: sentences.join(""),
      fix: "问一问：真正做预测的那一刻，拿得到这些列吗？拿不到就删掉；确实拿得到，它们就只是很强的特征。",
      count: nTest,
      columns: [...new Set([...singles, ...formulas.flatMap(({ names }) => names), ...inStep])],
      examples: [...found.slice(0, 10).map(({ name, error }) => ({ names: [name], error })), ...formulas].map(
        ({ names, error }) => ({ 所用的列: names.join("、"), [head]: write(error), 基线: write(baseline) }),
      ),
      chart: hasScores ? chartSkills(table, result, found, formulas) : undefined,
    },
  };
}
