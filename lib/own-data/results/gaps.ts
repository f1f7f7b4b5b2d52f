/** Rows on which a model has no result: a blank, a word among numbers, or a number that stands for a failure. */
import { DataError, quote } from "../../core/question";
import type { Cell } from "../read/frame-columns";
import { type Entry, type Exam, partOf, rowsWhere } from "./exam";
import { EXAMPLES, type Notes } from "./notes";
import { type EvaluatePredictionsOptions, WHERE } from "./options";
import { isNumber } from "./values";

const SENTINELS = [-1, -2, -9, -99, -100, -999, -9999, 99, 999, 9999, 99999];

const NONE: Cell[] = [];

const numbersOf = ({ kind }: Exam, { predicted, scores }: Entry): Cell[] =>
  scores ?? (kind === "classes" || kind === "answers" ? NONE : predicted!);

/** The usual codes for a failure, where they lie outside all the other numbers: −1 among ratings from 1 to 10. */
function findSentinels(exam: Exam): number[] {
  const seen = new Set<number>();
  let [lowest, highest] = [Infinity, -Infinity];
  const isQuantity = exam.kind === "quantities";
  for (const values of [
    isQuantity ? exam.truth : [],
    ...exam.entries.map((entry) => numbersOf(exam, entry)),
  ]) {
    for (const value of values) {
      if (!isNumber(value)) continue;
      if (values !== exam.truth && SENTINELS.includes(value)) seen.add(value);
      else if (value < lowest || value > highest)
        [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
    }
  }
  const isBelow = (code: number): boolean => code < 0 && (lowest >= 0 || (code <= -99 && code < 5 * lowest));
  const codes = [...seen].filter(
    (code) => lowest <= highest && (isBelow(code) || code > 5 * Math.max(1, highest)),
  );
  return exam.kind === "ratings" && isZeroApart(exam) ? [...codes, 0] : codes;
}

/** Many scripts write 0 where the judge gave no rating. It shows where the other ratings start well above it. */
function isZeroApart({ entries }: Exam): boolean {
  const ratings = entries.map(({ predicted }) => predicted!);
  const some = (holds: (value: number) => boolean): boolean =>
    ratings.some((values) => values.some((value) => isNumber(value) && holds(value)));
  return (
    some((value) => value === 0) &&
    some((value) => value >= 2) &&
    !some((value) => value !== 0 && value < 2 && !SENTINELS.includes(value))
  );
}

/** "“甲”有 3 行，“乙”有 1 行", the models that it names, and a few of the rows. */
function survey(exam: Exam, holds: (entry: Entry, i: number) => boolean) {
  const found = exam.entries
    .map((entry) => ({ ...entry, rows: rowsWhere(exam, (i) => holds(entry, i)) }))
    .filter(({ rows }) => rows.length > 0);
  const examples = found.flatMap((entry) =>
    entry.rows.slice(0, Math.ceil(EXAMPLES / found.length)).map((i) => {
      const value = numbersOf(exam, entry)[i] ?? null;
      return `${exam.sheet.spot(i)}：${quote(entry.name)}${value === null ? "是空的" : `是${quote(value)}`}`;
    }),
  );
  return {
    found,
    examples,
    text: found.map(({ name, rows }) => `${quote(name)}有 ${rows.length} 行`).join("，"),
  };
}

/** Leaves such rows out or counts them as wrong, and asks which unless it was told. */
export function settleGaps(exam: Exam, options: EvaluatePredictionsOptions, notes: Notes): Exam {
  const { kind, entries } = exam;
  const failed = options.failed ?? findSentinels(exam);
  const isFailed = (entry: Entry, i: number): boolean => failed.includes(numbersOf(exam, entry)[i] as number);
  const isBlank = (entry: Entry, i: number): boolean =>
    entry.predicted?.[i] === null ||
    (numbersOf(exam, entry).length > 0 && !isNumber(numbersOf(exam, entry)[i]));

  const [failures, blanks] = [survey(exam, isFailed), survey(exam, isBlank)];
  const codes = failed.join("、");
  if (!options.failed && failures.found.length > 0) {
    const choices = [
      { label: "表示评分或运行失败，不是分数", value: failed },
      { label: "是真实的分数", value: [] },
    ];
    const text = `${failures.text}的值是 ${codes}，在其余数值的范围之外。它表示什么？`;
    notes.ask({ option: "failed", text, choices, examples: failures.examples }, entries);
  }
  if (failures.found.length + blanks.found.length === 0) return exam;

  const canBeWrong = kind !== "quantities" && entries.every(({ scores }) => !scores);
  const asWrong = kind === "ratings" ? "按表中最差的分数计" : "算作答错";
  const choices = [
    ...(canBeWrong ? [{ label: `模型没答出来：${asWrong}`, value: "wrong" }] : []),
    { label: "与模型的好坏无关（没跑到、评分出错）：这些行对所有模型都不计", value: "drop" },
  ];
  const question = {
    option: "blanks",
    text: `${blanks.text}没有可用的结果。这些行怎么算？`,
    choices,
    examples: blanks.examples,
  };
  if (options.blanks === "wrong" && !canBeWrong) {
    const text = "缺少的数值或得分没法算作答错。请补上，或者不计这些行。";
    throw new DataError(
      WHERE,
      'a missing number cannot count as wrong. Pass { blanks: "drop" }.',
      text,
      question,
    );
  }
  if (!options.blanks && blanks.found.length > 0) notes.ask(question, entries);

  const isGap = (entry: Entry, i: number): boolean => isBlank(entry, i) || isFailed(entry, i);
  const fact = `${survey(exam, isGap).text}没有可用的结果${failures.found.length > 0 ? `（${codes} 表示失败）` : ""}`;
  if (options.blanks !== "wrong") {
    const kept = rowsWhere(exam, (i) => !entries.some((entry) => isGap(entry, i)));
    notes.record(`${fact}，涉及的 ${exam.truth.length - kept.length} 行对所有模型都不计。`);
    return partOf(exam, kept);
  }
  notes.record(`${fact}，${asWrong}。`);
  const empty = (entry: Entry): Cell[] =>
    entry.predicted!.map((value, i) => (isGap(entry, i) ? null : value));
  return { ...exam, entries: entries.map((entry) => ({ ...entry, predicted: empty(entry) })) };
}

/** True if the numbers are all 0 or 1, but for failures. */
export function areMarks(exam: Exam, { failed = findSentinels(exam) }: EvaluatePredictionsOptions): boolean {
  const isMark = (value: Cell): boolean =>
    !isNumber(value) || value === 0 || value === 1 || failed.includes(value);
  return exam.entries.every(({ predicted }) => predicted!.every(isMark));
}
