/** From a table to the rows and values that are scored, asking wherever only the user knows. */
import { describe } from "../../core/errors";
import { DataError, quote } from "../../core/question";
import { findPositive, labelsOf, relabel } from "./coding";
import type { Entry, Exam } from "./exam";
import { areMarks, settleGaps } from "./gaps";
import { findTask, isMostlyNumbers, looksLikeScores, taskOf } from "./kind";
import { matchAnswers } from "./matching";
import type { Notes } from "./notes";
import { type EvaluatePredictionsOptions, type Roles, scoredColumns, WHERE } from "./options";
import { settleScales } from "./ratings";
import { firstRows } from "./repeats";
import { choicesOf, type Sheet } from "./sheet";
import { count, idOf, isNumber, itemsOf, mapTexts, markOf, tally } from "./values";

const MOST_CLASSES = 200;

function refuseWords(
  sheet: Sheet,
  column: string,
  i: number,
  problem: string,
  advice: string,
  roles?: Roles,
): never {
  const cell = sheet.cells(column)[i];
  const others = sheet.columns.filter((name) => roles && !scoredColumns(roles).includes(name));
  throw new DataError(
    WHERE,
    `${sheet.place(i)}: ${describe(cell)} in "${column}" ${problem}`,
    `${sheet.spot(i)}，${quote(column)}列的${quote(cell)}${advice}`,
    others.length > 0
      ? { option: "truth", text: "哪一列是真实值（标准答案）？", choices: choicesOf(others) }
      : undefined,
  );
}

function checkNumbers(sheet: Sheet, column: string): void {
  const values = sheet.values(column);
  if (isMostlyNumbers(values)) return;
  const word = values.findIndex((value) => typeof value === "string");
  refuseWords(
    sheet,
    column,
    word,
    "is not a number. Choose a column of numbers.",
    String(values[word]).startsWith("[")
      ? "不是一个数。如果存的是 predict_proba 的整行，请只存正类的那一列。"
      : "不是数字。请选一列数字。",
  );
}

function marked(sheet: Sheet, roles: Roles, options: EvaluatePredictionsOptions, notes: Notes): Exam {
  const entries = roles.models.map(({ name, column, scores }) => {
    if (scores !== undefined) {
      const problem = "is a score, which needs the true classes. Name their column as truth.";
      refuseWords(sheet, scores, 0, problem, "是得分，要有真实的类别才能评估。请选出真实值所在的列。", roles);
    }
    const predicted = mapTexts(sheet.cells(column!), markOf);
    if (isMostlyNumbers(predicted)) {
      if (sheet.cells(column!).some((cell) => (itemsOf(cell)?.length ?? 0) > 1))
        notes.record(`${quote(name)}的一道题有几个对错时，以答对的比例作为这道题的分数。`);
      return { name, predicted };
    }
    const word = predicted.findIndex((value) => typeof value === "string");
    if (itemsOf(predicted[word])) {
      refuseWords(
        sheet,
        column!,
        word,
        "is a list, not one mark or rating. Choose a field with one result for each question, such as acc.",
        "是一组值，不是一道题的对错或评分。mcc、困惑度、BLEU 这类指标要在整个测试集上算，日志里存的只是中间量。请改选 acc、exact_match 这样每题一个数的列。",
      );
    }
    const problem =
      "is neither a mark nor a rating. For predictions, name the column of right answers as truth.";
    return refuseWords(
      sheet,
      column!,
      word,
      problem,
      "既不是对错，也不是分数。如果它是模型的回答，请选出真实值所在的列。",
      roles,
    );
  });
  const areLosses = options.greaterIsBetter === false;
  const exam: Exam = {
    kind: "ratings",
    sheet,
    entries,
    truth: sheet.rows.map(() => 1),
    classes: [],
    areLosses,
  };
  return areMarks(exam, options) && !areLosses && options.metric !== "mean"
    ? { ...exam, kind: "marks" }
    : exam;
}

function predictedExam(sheet: Sheet, roles: Roles, options: EvaluatePredictionsOptions, notes: Notes): Exam {
  const truth = sheet.values(roles.truth!);
  const values = [...new Set(truth)];
  const task = options.task ?? taskOf(options.metric);
  const entries = roles.models.map(({ name, column, scores }): Entry => {
    const predicted = column === undefined ? undefined : sheet.values(column);
    if (
      predicted &&
      !scores &&
      values.length === 2 &&
      task !== "regression" &&
      looksLikeScores(predicted, values)
    ) {
      notes.tell(`${quote(name)}列不是类别，按得分评估。`);
      return { name, scores: predicted, scoreColumn: name };
    }
    if (scores) checkNumbers(sheet, scores);
    return { name, predicted, scores: scores ? sheet.values(scores) : undefined, scoreColumn: scores };
  });
  const exam: Exam = { kind: "answers", sheet, truth, entries, classes: [] };

  if ((task ?? findTask(roles.truth!, truth, entries)) === "regression") {
    const word = truth.findIndex((value) => !isNumber(value));
    if (word >= 0)
      refuseWords(
        sheet,
        roles.truth!,
        word,
        "is not a number. Correct it, or empty the cell.",
        "不是数字。请改正，或者清空这一格。",
      );
    for (const { column } of roles.models) if (column) checkNumbers(sheet, column);
    return { ...exam, kind: "quantities" };
  }
  if (!task && values.length > 2 && values.every(isNumber)) {
    notes.tell(
      `${quote(roles.truth)}列的数字当作类别或答案，完全相同才算对。如果它是数量，越接近越好，请改按平均绝对误差下结论。`,
    );
  }
  const matched = matchAnswers(exam, options.match, notes);
  const kinds = tally(matched.truth).size;
  const areClasses = kinds === 2 || (kinds > 2 && kinds <= Math.min(MOST_CLASSES, truth.length / 4));
  return areClasses ? { ...matched, kind: "classes", classes: labelsOf(matched.truth) } : matched;
}

/** Scores say which of two classes is likelier. Elsewhere they are left aside. */
function withoutScores(exam: Exam, column: string, notes: Notes): Exam {
  if (exam.classes.length === 2 || exam.entries.every(({ scores }) => !scores)) return exam;
  const fact = `得分只适用于两个类别，而${quote(column)}列有 ${tally(exam.truth).size} 种值`;
  if (exam.entries.some(({ predicted }) => !predicted)) {
    throw new DataError(
      WHERE,
      `scores need two classes, which "${column}" does not have. Give the predictions as models.`,
      `${fact}。请改选模型的预测所在的列。`,
    );
  }
  notes.tell(`${fact}，所以没有使用得分。`);
  return { ...exam, entries: exam.entries.map(({ name, predicted }) => ({ name, predicted })) };
}

function checkEnough(rows: number): void {
  if (rows >= 2) return;
  throw new DataError(
    WHERE,
    `only ${rows} of the rows can be scored. It needs at least 2 with a result for every model.`,
    `能计分的只有 ${rows} 行。至少要有 2 行，真实值和每个模型的结果都齐全；请检查是不是选错了列。`,
  );
}

export function prepare(all: Sheet, roles: Roles, options: EvaluatePredictionsOptions, notes: Notes): Exam {
  const truth = roles.truth === undefined ? undefined : all.values(roles.truth);
  const sheet = truth ? all.keep((i) => truth[i] !== null) : all;
  const unknown = all.rows.length - sheet.rows.length;
  if (unknown > 0) notes.record(`${quote(roles.truth)}列有 ${unknown} 行是空的，没有真实值，不计。`);
  checkEnough(sheet.rows.length);
  const empty = scoredColumns(roles).find((column) => sheet.cells(column).every((cell) => cell === null));
  if (empty)
    throw new DataError(
      WHERE,
      `"${empty}" is empty. Choose another column.`,
      `${quote(empty)}列是空的。请另选一列。`,
    );

  let exam = truth
    ? withoutScores(predictedExam(sheet, roles, options, notes), roles.truth!, notes)
    : marked(sheet, roles, options, notes);
  if (roles.group !== undefined) {
    const groups = mapTexts(sheet.cells(roles.group), idOf);
    const alone = count(groups, (group) => group === null);
    if (alone > 0) notes.record(`${quote(roles.group)}列有 ${alone} 行是空的，各自算一组。`);
    exam.groups = firstRows(groups);
  }
  exam = settleGaps(exam, options, notes);
  checkEnough(exam.truth.length);
  if (exam.kind === "ratings") return settleScales(exam, options, notes);
  // A line that was left out, such as a remark under the table, brings no class.
  if (exam.kind === "classes" && exam.classes.length > 2) exam = { ...exam, classes: labelsOf(exam.truth) };
  return { ...relabel(exam, options, notes), positive: findPositive(exam, options) };
}
