/** Whether a model means by a class, or by a high score, what the truth does. */
import { describe } from "../../core/errors";
import { compareLabels } from "../../core/labels";
import { DataError, type Question, quote } from "../../core/question";
import { mcNemarTest } from "../../inference/mcnemar-test";
import type { Cell } from "../read/frame-columns";
import { type Entry, type Exam, rowsWhere } from "./exam";
import { intervalOf, unitsOf } from "./judge";
import { totalOf } from "./measured";
import { EXAMPLES, type Notes } from "./notes";
import { type EvaluatePredictionsOptions, WHERE } from "./options";
import { areProbabilities, rocAucOf } from "./ranking";
import { listed } from "./sheet";
import { count, tally, valueOf } from "./values";

type Label = string | number;

/** The distinct values: numbers in order, then words. */
export function labelsOf(values: Cell[]): Label[] {
  return [...tally(values).keys()].sort((a, b) =>
    typeof a === typeof b ? compareLabels(a, b) : typeof a === "number" ? -1 : 1,
  );
}

function reading(from: Label[], to: Label[]): Question["choices"][number] {
  return {
    label:
      from
        .map((label, k) => `${quote(label)}指${quote(to[k])}`)
        .slice(0, 4)
        .join("，") + (from.length > 4 ? "，依此类推" : ""),
    value: Object.fromEntries(from.map((label, k) => [label, to[k]])),
  };
}

/** A question, if the predictions use other names than the truth does, or its two names the wrong way round. */
function doubtLabels(
  { truth, classes }: Exam,
  name: string,
  predicted: Cell[],
  isAsWritten: boolean,
): Omit<Question, "option"> | undefined {
  const used = labelsOf(predicted);
  const asItIs = { label: "没有弄错，就按原样计分", value: {} };
  const swapped = [...classes].reverse();
  const strangers = used.filter((label) => !classes.includes(label));
  if (!isAsWritten && strangers.length > 0 && used.length <= classes.length) {
    // One odd word, such as 无法确定, from a model that never names some class is only a wrong answer.
    if (strangers.length < used.length && strangers.some((label) => typeof label === "string"))
      return undefined;
    const orders = used.length < classes.length ? [] : classes.length === 2 ? [classes, swapped] : [classes];
    return {
      text: `${quote(name)}预测的类别和真实值写法不同。两边怎样对应？如果都不对，请在文件里改成相同的写法。`,
      examples: [`${quote(name)}预测的是${listed(used)}，真实值却是${listed(classes)}。`],
      choices: [...orders.map((order) => reading(used, order)), asItIs],
    };
  }
  if (classes.length !== 2) return undefined;
  const right = count(truth, (label, i) => predicted[i] === label);
  const opposite = count(truth, (label, i) => predicted[i] !== label && classes.includes(predicted[i]!));
  // A model that calls everything the rare class is often wrong too, but is right on that class.
  const recalls = classes.map(
    (one) =>
      count(truth, (label, i) => label === one && predicted[i] === one) /
      count(truth, (label) => label === one),
  );
  if (right >= opposite || recalls[0] + recalls[1] > 0.8 || mcNemarTest(right, opposite).pValue > 0.01)
    return undefined;
  const share = (rows: number): string => `${((100 * rows) / truth.length).toFixed(1)}%`;
  return {
    text: `${quote(name)}只对了 ${share(right)}，比乱猜还差得多；把两个类别对调，就是 ${share(opposite)}。类别是不是标反了？请先核对生成文件的代码。`,
    choices: [{ ...reading(classes, swapped), label: "标反了，对调之后再计分" }, asItIs],
  };
}

/** Tells of predictions that are no class at all, and asks where a model has hardly any others. */
function doubtStrays(
  exam: Exam,
  name: string,
  predicted: Cell[],
  { match }: EvaluatePredictionsOptions,
  notes: Notes,
): void {
  const { kind, truth, classes, sheet } = exam;
  if (kind !== "classes" && kind !== "answers") return;
  const known = new Set<Cell>([null, ...classes]);
  const strays = rowsWhere(exam, (i) =>
    kind === "classes" ? !known.has(predicted[i]) : predicted[i] !== truth[i],
  );
  const fact =
    kind === "classes"
      ? `${quote(name)}有 ${strays.length} 个预测不是真实值里的任何一类`
      : `${quote(name)}一题也没有答对`;
  if (!match && strays.length > (kind === "classes" ? truth.length / 2 : Math.max(10, truth.length - 1))) {
    const examples = strays
      .slice(0, EXAMPLES)
      .map((i) => `${sheet.spot(i)}：真实值是${quote(truth[i])}，${quote(name)}答${quote(predicted[i])}`);
    const text = `${fact}。是不是选错了列，或者两边写法不同？如果是，请另选一列，或者在文件里改成相同的写法。`;
    notes.ask(
      { option: "match", text, choices: [{ label: "都不是，确实答错了", value: "exact" }], examples },
      [{ name }],
    );
  } else if (kind === "classes" && strays.length > 0) {
    notes.record(`${fact}，算作答错。`);
  }
}

/** Applies `relabel`, and asks about each model that seems to need it. */
export function relabel(exam: Exam, options: EvaluatePredictionsOptions, notes: Notes): Exam {
  const { relabel: given = {} } = options;
  const entries = exam.entries.map((entry): Entry => {
    const { name, predicted } = entry;
    if (!predicted) return entry;
    if (!Object.hasOwn(given, name)) {
      const isSettled =
        exam.kind !== "classes" ||
        (notes.waiting.has(name) && notes.questions.some(({ option }) => option === "match"));
      const doubt = isSettled ? undefined : doubtLabels(exam, name, predicted, options.match === "exact");
      if (doubt) notes.ask({ option: "relabel", about: name, ...doubt }, [entry]);
      else if (!notes.waiting.has(name)) doubtStrays(exam, name, predicted, options, notes);
      return entry;
    }
    const pairs = Object.entries(given[name]).map(([from, to]) => [valueOf(from), valueOf(to)] as const);
    const how = pairs.map(([from, to]) => `${quote(from)}当作${quote(to)}`).join("，");
    if (pairs.length > 0) notes.record(`计分前，把${quote(name)}预测的${how}。`);
    const meanings = new Map(pairs);
    return { ...entry, predicted: predicted.map((value) => meanings.get(value) ?? value) };
  });
  return { ...exam, entries };
}

export function askPositive(classes: Label[], hasScores: boolean): Question {
  return {
    option: "posLabel",
    text: `${hasScores ? "得分越高，表示越可能是哪一类" : "要找出来的是哪一类（正类）"}：${classes.map(quote).join("还是")}？`,
    choices: classes.map((value) => ({ label: String(value), value })),
  };
}

/** `posLabel`, or 1 beside 0 or −1. It is never guessed from the scores. */
export function findPositive({ classes }: Exam, { posLabel }: EvaluatePredictionsOptions): Label | undefined {
  if (classes.length !== 2) return undefined;
  if (posLabel === undefined || posLabel === null) {
    return classes[1] === 1 && (classes[0] === 0 || classes[0] === -1) ? 1 : undefined;
  }
  const wanted = String(valueOf(String(posLabel)));
  const found =
    classes.find((label) => String(label) === wanted) ??
    classes.find((label) => String(label) === wanted.toLowerCase());
  if (found !== undefined) return found;
  throw new DataError(
    WHERE,
    `posLabel is ${describe(posLabel)}, but the classes are ${describe(classes)}. Use one of them.`,
    `真实值里没有${quote(posLabel)}，只有${listed(classes)}。请从中选一个作为正类。`,
    askPositive(classes, false),
  );
}

/** Applies `reversed`, and asks about scores that are surely higher for the other class. */
export function orientScores(
  exam: Exam,
  { reversed = {} }: EvaluatePredictionsOptions,
  notes: Notes,
  isDeciding: boolean,
): Exam {
  const isPositive = exam.truth.map((label) => label === exam.positive);
  const other = exam.classes.find((label) => label !== exam.positive);
  const entries = exam.entries.map((entry): Entry => {
    const { scoreColumn: column } = entry;
    const scores = entry.scores as number[] | undefined;
    if (!scores || !column) return entry;
    if (Object.hasOwn(reversed, column)) {
      if (reversed[column]) notes.record(`${quote(column)}是${quote(other)}的得分，计分前已反向。`);
      const top = areProbabilities(scores) ? 1 : 0;
      return reversed[column] ? { ...entry, scores: scores.map((score) => top - score) } : entry;
    }
    // Scores that are higher for the positive class on average need no sort.
    const [positives, rows] = [count(isPositive, Boolean), scores.length];
    if (totalOf(rows, (i) => scores[i] * (Number(isPositive[i]) - positives / rows)) > 0) return entry;
    const auc = rocAucOf(isPositive, scores);
    if (
      !auc ||
      auc.estimate > 0.4 ||
      intervalOf("rocAuc", auc, unitsOf({ ...exam, groups: undefined })).high > 0.5
    )
      return entry;
    const choices = [
      { label: `标反了：得分越高越可能是${quote(other)}`, value: true },
      { label: "没有弄错，就按原样计分", value: false },
    ];
    const text = `把${quote(column)}当作${quote(exam.positive)}的得分，AUC 只有 ${auc.estimate.toFixed(3)}，比乱猜还差得多。它是不是另一类的得分？`;
    notes.ask({ option: "reversed", about: column, text, choices }, isDeciding ? [entry] : []);
    return entry;
  });
  return { ...exam, entries };
}
