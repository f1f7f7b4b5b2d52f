import { describe, InputError } from "../core/errors";
import { checkInteger, checkOptions } from "../core/options";
import type { AnySplitter } from "../core/loose-types";
import { kFold, stratifiedKFold } from "../splitters/index";
import { accuracy } from "../metrics/accuracy";
import { checkTraits } from "../metrics/define-metric";
import type { Scoring } from "../metrics/metric";
import { r2 } from "../metrics/regression";
import type { TaskName } from "./task";

/** True for an object with a method of that name. */
export function hasMethod(value: unknown, name: string): boolean {
  return typeof value === "object" && value !== null && typeof Reflect.get(value, name) === "function";
}

/** Refuses what cannot be fitted, and says which of the usual slips it looks like. */
export function checkLearner(where: string, learner: unknown, name = "the learner"): void {
  if (hasMethod(learner, "fit")) return;
  let problem = `is ${describe(learner)}. Use a learner, such as decisionTree().`;
  if (typeof learner === "function") problem = `is a function. Call it: ${learner.name || "decisionTree"}().`;
  if (hasMethod(learner, "predict")) {
    problem = "is a fitted model. Give the learner itself, before fit(): it is fitted anew on each split.";
  }
  throw new InputError(where, `${name} ${problem}`);
}

/** As `checkOptions`, and catches a splitter given in place of the options. */
export function checkCvOptions<T extends object>(
  where: string,
  options: T,
  known: (keyof T & string)[],
): void {
  if (hasMethod(options, "split")) {
    throw new InputError(where, "the splitter goes inside the options. Write { cv: splitter }.");
  }
  checkOptions(where, options, known);
}

/** The `cv` option as a splitter. A number means that many folds, stratified unless it is a regression. */
export function resolveSplitter(
  where: string,
  cv: AnySplitter | number | undefined,
  task?: TaskName,
): AnySplitter {
  if (cv === undefined || typeof cv === "number") {
    const nSplits = cv ?? 5;
    checkInteger(where, "cv", nSplits, 2);
    return task === "regression" ? kFold({ nSplits }) : stratifiedKFold({ nSplits });
  }
  if (typeof cv === "object" && hasMethod(cv, "split")) return cv;
  const given: unknown = cv;
  throw new InputError(
    where,
    typeof given === "function"
      ? `cv is a function. Call it: ${given.name || "kFold"}().`
      : `cv is ${describe(cv)}. Use a number of folds or a splitter, such as kFold({ nSplits: 10 }).`,
  );
}

/** The `scoring` option as a metric: by default r2 for a regression, otherwise accuracy. */
export function resolveScoring<Label>(where: string, scoring: unknown, task?: TaskName): Scoring<Label> {
  if (scoring === undefined) return (task === "regression" ? r2 : accuracy) as Scoring<Label>;
  if (typeof scoring === "function") {
    checkTraits(where, scoring as Scoring<Label>);
    return scoring as Scoring<Label>;
  }
  if (isRecord(scoring)) {
    throw new InputError(where, "it takes one metric as scoring. Only crossValidate() takes several.");
  }
  throw new InputError(
    where,
    `scoring is ${describe(scoring)}. Use a function of (yTrue, yPred), such as accuracy, without quotes.`,
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The `scoring` option if it is several metrics by name, checked. Undefined if it is anything else. */
export function namedMetrics(where: string, scoring: unknown): Record<string, unknown> | undefined {
  const advice = "Give each metric a name, as in { accuracy, auc: rocAuc }.";
  if (Array.isArray(scoring)) throw new InputError(where, `scoring is an array. ${advice}`);
  if (!isRecord(scoring)) return undefined;
  if (Object.keys(scoring).length === 0) throw new InputError(where, `scoring is empty. ${advice}`);
  for (const [name, metric] of Object.entries(scoring)) {
    if (typeof metric === "function") continue;
    throw new InputError(
      where,
      `scoring.${name} is ${describe(metric)}. Use a function of (yTrue, yPred), such as accuracy, without quotes.`,
    );
  }
  return scoring;
}
