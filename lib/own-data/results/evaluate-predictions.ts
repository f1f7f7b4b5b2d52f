import { checkpoint } from "../../core/cancellation";
import { describe } from "../../core/errors";
import { withProgress } from "../../core/progress";
import { DataError, quote } from "../../core/question";
import { tellCautions, tellOfHugeErrors } from "./cautions";
import { chooseRows } from "./choose-rows";
import { askPositive, orientScores } from "./coding";
import { evidenceOf } from "./evidence";
import type { Entry, Exam } from "./exam";
import { compare, type Contender, decide, intervalOf, type Units, unitsOf } from "./judge";
import { baselineOf, LOSSES, MEASURES, metricsFor, OF_SCORES } from "./measures";
import { Notes } from "./notes";
import { type EvaluatePredictionsOptions, findRoles, WHERE } from "./options";
import { prepare } from "./prepare";
import {
  DECIDING,
  type DecidingMetric,
  isMean,
  METRIC_NAMES,
  type ModelResult,
  type PredictionsEvaluation,
} from "./result";
import { comparePairs, sliceResults } from "./slices";

/** The metric that the verdicts go by: one that every model has. */
function chooseMetric(exam: Exam, wanted: DecidingMetric | undefined, notes: Notes): DecidingMetric {
  const hasScores = exam.entries.some(({ scores }) => scores);
  const metric =
    wanted ??
    (exam.entries.every(({ predicted }) => predicted) ? (metricsFor(exam)[0] as DecidingMetric) : "rocAuc");
  if (exam.classes.length === 2 && exam.positive === undefined) {
    const question = askPositive(exam.classes, hasScores);
    if (metric === "f1" || (hasScores && OF_SCORES.includes(metric))) {
      const problem = `the classes are ${describe(exam.classes)}. Say which is the positive one, as posLabel.`;
      throw new DataError(WHERE, problem, question.text, question);
    }
    if (hasScores) notes.ask(question, []);
  }
  const isShared = (one: DecidingMetric): boolean =>
    metricsFor(exam).includes(one) && exam.entries.every((entry) => MEASURES[one](exam, entry));
  if (isShared(metric)) return metric;
  const shared = DECIDING.filter(isShared);
  const choices = shared.map((value) => ({ label: METRIC_NAMES[value], value }));
  const fact =
    metric === "meanAbsolutePercentageError" && exam.kind === "quantities"
      ? "真实值里有 0，算不出百分比误差"
      : `不是每个模型都能算出${quote(METRIC_NAMES[metric])}`;
  throw new DataError(
    WHERE,
    `${metric} cannot be had for every model. ${shared.length > 0 ? `Use ${shared.join(" or ")} as metric.` : "Give predictions for all, or scores for all."}`,
    `${fact}。${shared.length > 0 ? "请换一个指标。" : "请给每个模型都选预测的类别，或者都选得分。"}`,
    shared.length > 0 ? { option: "metric", text: "按哪个指标下结论？", choices } : undefined,
  );
}

async function describeModel(
  exam: Exam,
  entry: Entry,
  metric: DecidingMetric,
  units: Units,
): Promise<ModelResult> {
  const [metrics, intervals]: [ModelResult["metrics"], ModelResult["intervals"]] = [{}, {}];
  for (const one of metricsFor(exam)) {
    const measured = MEASURES[one](exam, entry);
    if (measured) [metrics[one], intervals[one]] = [measured.estimate, intervalOf(one, measured, units)];
    await checkpoint();
  }
  return {
    name: entry.name,
    estimate: metrics[metric]!,
    ...intervals[metric]!,
    metrics,
    intervals,
    ...evidenceOf(exam, entry),
  };
}

function testOf(metric: DecidingMetric, isGrouped: boolean): PredictionsEvaluation["test"] {
  if (isGrouped) return "signFlip";
  if (metric === "accuracy") return "mcnemar";
  if (metric === "rocAuc") return "delong";
  return isMean(metric) ? "pairedT" : "delta";
}

/**
 * Is this model good, and is it really better than that one? It takes predictions, scores, marks or ratings that
 * were made elsewhere, and fits nothing. It gives each model's metrics with 95% intervals beside a baseline, and
 * compares each pair row by row, with Holm's correction. Where only you can know, as with repeated ids or answers
 * that nearly match, it withholds the verdict and asks: see the result's `questions`.
 *
 * @example
 * const data = new DataFrame({ 答案: [..."ABCDABCDABCD"], 甲: [..."ABCDABCDABCA"], 乙: [..."ABCDABAAAAAD"] });
 * const result = await evaluatePredictions({ data, truth: "答案", models: ["甲", "乙"] });
 * result.comparisons[0].verdict; // "undecided"
 */
export async function evaluatePredictions(
  options: EvaluatePredictionsOptions,
): Promise<PredictionsEvaluation> {
  const { sheet: all, roles } = findRoles(options);
  const [notes, seed] = [new Notes(), options.randomState ?? 0];
  const { sheet, group } = chooseRows(all, roles, options, notes);
  await checkpoint();
  let exam = prepare(sheet, { ...roles, group }, options, notes);
  await checkpoint();
  const metric = chooseMetric(exam, options.metric ?? undefined, notes);
  if (exam.positive !== undefined) exam = orientScores(exam, options, notes, OF_SCORES.includes(metric));
  const greaterIsBetter = metric === "mean" ? (options.greaterIsBetter ?? true) : !LOSSES.includes(metric);
  const units = unitsOf(exam);

  const baseline = baselineOf(exam, metric);
  const models: ModelResult[] = [];
  const contenders: Contender[] = [];
  await withProgress("评估各个模型", exam.entries.length, async (step) => {
    for (const entry of exam.entries) {
      const contender = { name: entry.name, ...MEASURES[metric](exam, entry)! };
      const againstBaseline =
        baseline && compare(metric, contender, { ...baseline, name: "基线" }, units, seed);
      models.push({ ...(await describeModel(exam, entry, metric, units)), againstBaseline });
      contenders.push(contender);
      await step();
    }
  });
  tellOfHugeErrors(exam, [...contenders, ...(baseline ? [{ ...baseline, name: "基线" }] : [])], notes);
  const comparisons = await comparePairs(metric, contenders, units, seed);
  const slices = await sliceResults(exam, roles.slices, metric, seed);
  const families = [
    comparisons,
    models.flatMap((model) => model.againstBaseline ?? []),
    slices.flatMap((slice) => slice.comparisons),
  ];
  for (const family of families) decide(family, greaterIsBetter, notes.waiting);

  const baselines = metricsFor(exam)
    .filter((one) => models.some(({ metrics }) => one in metrics))
    .flatMap((one) => [baselineOf(exam, one)].flatMap((guess) => (guess ? [[one, guess.estimate]] : [])));
  const result: PredictionsEvaluation = {
    kind: "evaluation",
    input: exam.kind,
    metric,
    greaterIsBetter,
    baseline: baseline?.estimate,
    baselineName: baseline?.name,
    baselines: Object.fromEntries(baselines),
    models,
    comparisons,
    slices,
    test: testOf(metric, units.of !== undefined),
    rows: exam.truth.length,
    units: units.sizes.length,
    group,
    classes: exam.kind === "classes" ? exam.classes.map(String) : undefined,
    posLabel: exam.positive?.toString(),
    handling: notes.handling,
    conditions: [],
    questions: notes.questions,
  };
  tellCautions(exam, result, notes);
  return {
    ...result,
    conditions: [...notes.questions.map(({ text }) => text), ...notes.handling, ...notes.conditions],
  };
}
