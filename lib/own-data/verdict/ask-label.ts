/** What does the label mean: its blanks, its numbers, and the columns that look like guesses at it? */
import { mean, range } from "../../core/statistics";
import type { AuditTable } from "../audit/audit-table";
import { classNames, type Column, MIN_CLASS } from "../audit/column";
import { quoted, share } from "../audit/report";
import { similarLabels } from "../read/roles";
import { ask, type Doubt, type Evidence, wins, type WouldWin } from "./evidence";

/** Fewer blanks than this share of the rows are taken for gaps. */
const MANY_BLANKS = { classification: 0.05, regression: 0.2 };
const PREDICTION = /(?<![a-z])y?(pred(s|ict(ed|ions?))?|hat|prob(a|s|ability)?)(?![a-z])|预测|模型|model/i;
const TRUTH = /(?<![a-z])(y|y?true|truth|gold|actual|labels?|target|answer)(?![a-z])|真实|实际|答案|标签/i;

export function askAboutBlanks({ table, prepared: { blanks }, options }: Evidence): Doubt | undefined {
  const { label, task, size } = table;
  const areMany =
    blanks >= MIN_CLASS && (blanks >= MANY_BLANKS[task] * (size + blanks) || label.distinct === 1);
  if (!areMany || options.blankLabel) return undefined;
  const meant: [string, string] =
    task === "regression" ? ["表示 0", "zero"] : ["是单独的一类，比如“正常”“没有”", "class"];
  return {
    finding: `有 ${blanks} 行（${share(blanks, size + blanks)}）的“${label.name}”是空白。如果空白有含义，去掉这些行，评估的就是另一个问题了。`,
    questions: [
      ask("blankLabel", `“${label.name}”的空白是什么意思？`, meant, ["不知道结果，不要用这些行", "unknown"]),
    ],
  };
}

/** Asks where the label cannot be read without the task, or where the model wins only at the other one. */
export async function askAboutTask(evidence: Evidence, wouldWin: WouldWin): Promise<Doubt | undefined> {
  const { table, prepared, options } = evidence;
  const { name, cells, numbers, distinct } = table.label;
  if (options.task) return undefined;
  const questions = [
    ask(
      "task",
      `“${name}”是类别，还是数量？`,
      ["类别，猜错了就是错", "classification"],
      ["数量，猜得越接近越好", "regression"],
    ),
  ];
  const words = prepared.labelWords;
  if (words.length > 0) {
    const found = `“${name}”大多是数字，却有 ${words.length} 个值不是（${classNames(table.label, words)}）。`;
    return { finding: `${found}当作数量，这些行不参加评估；当作类别，每个数都是一类。`, questions };
  }
  const [spellings] = similarLabels(cells);
  if (spellings) {
    return {
      finding: `“${name}”里${classNames(table.label, spellings)}只差大小写、全半角或空格。如果是一回事，请在文件里统一写法。`,
      questions: [
        ask("task", `“${name}”里只差写法的值是不同的类别吗？`, ["确实是不同的类别", "classification"]),
      ],
    };
  }
  const mayBeEither =
    numbers?.every(Number.isInteger) && distinct > 2 && distinct <= Math.min(100, table.size / 10);
  const other = table.task === "regression" ? "classification" : "regression";
  if (!mayBeEither || wins(evidence) || !(await wouldWin({ task: other }))) return undefined;
  const finding = `“${name}”是 ${distinct} 个不同的整数。只有把它当作${other === "regression" ? "数量" : "类别"}，模型才好于基线。`;
  return { finding, questions };
}

/** The columns that look like a model's output: the label's own values or probabilities, named as such. */
function findPredictions({ label, task, size }: AuditTable, columns: Column[]): Column[] {
  const classes = new Set(label.cells.map(String));
  const shareOf = (holds: (row: number) => boolean): number =>
    mean(range(size).map((row) => Number(holds(row))));
  const isGuess = ({ cells, numbers }: Column): boolean =>
    task === "regression" ? !!numbers : shareOf((row) => classes.has(String(cells[row]))) >= 0.8;
  const isProbability = ({ numbers, distinct }: Column): boolean =>
    task === "classification" && distinct > 2 && !!numbers?.every((value) => value! >= 0 && value! <= 1);
  const named = columns.filter((one) => PREDICTION.test(one.name) && (isGuess(one) || isProbability(one)));
  const isOutput = ({ name }: Column): boolean =>
    task === "classification" || !/^(model|模型)\W?\D{2}/i.test(name);
  if (named.some(isOutput)) return named.filter(isOutput);
  // Columns that are named after their models: beside the truth there is nothing else, and they mostly agree.
  const agrees = ({ cells }: Column): boolean =>
    shareOf((row) => String(cells[row]) === String(label.cells[row])) > 0.55;
  const isScore = (one: Column): boolean => isProbability(one) && /score|概率|置信|得分/i.test(one.name);
  const inputs = columns.filter(({ role }) => role !== "text");
  return TRUTH.test(label.name) && inputs.every((one) => agrees(one) || isScore(one)) ? inputs : [];
}

export function askAboutPredictions({ table, choice, said, options }: Evidence): Doubt | undefined {
  const names = findPredictions(table, choice.kept)
    .map(({ name }) => name)
    .filter((name) => !said.trusted.includes(name));
  if (options.holdsPredictions === false || (names.length === 0 && !options.holdsPredictions))
    return undefined;
  const text = `${quoted(names)}是某个模型对“${table.label.name}”的预测吗？`;
  return {
    finding:
      `这个文件看起来是模型的预测结果${names.length > 0 ? `（${quoted(names)}）` : ""}。要知道那个模型好不好，请用“评估结果”（evaluatePredictions）；` +
      "这里会另外训练一个模型，得到的不是你的模型的成绩。",
    questions: options.holdsPredictions
      ? []
      : [ask("holdsPredictions", text, ["是，我要评估那个模型", true], ["不是，是普通的特征", false])],
  };
}
