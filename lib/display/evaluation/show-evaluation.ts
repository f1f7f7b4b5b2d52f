import { describe, InputError } from "../../core/errors";
import type { MimeBundle } from "../../core/host";
import { checkChoice } from "../../core/options";
import { howToAnswer } from "../../core/question";
import { MIN_UNITS } from "../../own-data/verdict/units";
import type { PredictionsEvaluation } from "../../own-data/results/result";
import { prose } from "../audit";
import { show } from "../output";
import { list } from "../verdict";
import { curveCharts, estimateCharts } from "./charts";
import { comparisonTables, confusionTables, metricTables, sliceTables, thesisTable } from "./tables";
import { findings, headline, paragraph, scoresInWords } from "./words";

type Result = PredictionsEvaluation;

export function isEvaluation(value: unknown): value is Result {
  const { kind, models } = (value ?? {}) as Partial<Result>;
  return kind === "evaluation" && Array.isArray(models);
}

function verdict(result: Result): MimeBundle[] {
  const open = result.questions.map((question) => question.text);
  const wayOut =
    result.group === undefined
      ? "每一行应当是一个测试样本。如果表里是各模型的总成绩，请换成逐个样本的结果。"
      : `如果只关心这几组本身，请把“${result.group}”从分组改为分项。`;
  return [
    prose((text) => [
      `**结论：${text(headline(result))}**`,
      ...(open.length > 0
        ? [
            open.map((question) => `- 待回答：${text(question)}`).join("\n"),
            "回答之前，本页的数字只供核对，不能当作成绩。",
          ]
        : []),
      text(scoresInWords(result) + findings(result).join("")),
      ...(result.units < MIN_UNITS ? [text(wayOut)] : []),
    ]),
  ];
}

function thesis(result: Result): MimeBundle[] {
  const title = "**可以写进论文的表和话**";
  if (result.questions.length > 0) return [prose(() => [title, "回答了上面的问题，这里才会给出。"])];
  return [prose(() => [title]), thesisTable(result), prose((text) => [text(paragraph(result))])];
}

const PARTS = {
  verdict,
  questions: ({ questions }: Result) =>
    questions.flatMap((question) =>
      list(question.text, [
        ...(question.examples ?? []),
        howToAnswer({
          ...question,
          text: `在 ${question.option === "skipLines" ? "readTable" : "evaluatePredictions"} 的选项里回答。`,
        }),
      ]),
    ),
  metrics: (result: Result) => [...estimateCharts(result), ...metricTables(result)],
  comparisons: comparisonTables,
  slices: sliceTables,
  confusion: confusionTables,
  curves: curveCharts,
  conditions: ({ conditions, questions }: Result) =>
    list("前提和对数据的处理", conditions.slice(questions.length)),
  thesis,
};

/** A result as outputs: the conclusion first, then the evidence. */
export function evaluationBundles(result: Result, leftOut?: string): MimeBundle[] {
  return Object.entries(PARTS).flatMap(([name, bundlesOf]) => (name === leftOut ? [] : bundlesOf(result)));
}

/**
 * Shows what `evaluatePredictions` gave, in Chinese: all of it, or one part. Only "questions" quotes rows of the
 * table, and "report" is all but that. A result that is a cell's last value is shown whole.
 *
 * @example
 * const data = new DataFrame({ 甲: [9, 8, 8, 7, 9, 10, 8, 9], 乙: [6, 7, 5, 6, 8, 7, 4, 6] });
 * showEvaluation(await evaluatePredictions({ data, models: ["甲", "乙"] }), "thesis");
 */
export function showEvaluation(result: PredictionsEvaluation, part?: keyof typeof PARTS | "report"): void {
  if (!isEvaluation(result)) {
    throw new InputError(
      "showEvaluation",
      `the result is ${describe(result)}. Use what evaluatePredictions() gives.`,
    );
  }
  if (part === undefined || part === "report")
    return evaluationBundles(result, part && "questions").forEach(show);
  checkChoice("showEvaluation", "the part", part, [...Object.keys(PARTS), "report"]);
  PARTS[part](result).forEach(show);
}
