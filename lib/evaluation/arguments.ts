/** The checks of what an evaluation is given. */
import { describe, InputError, warn } from "../core/errors";
import { checkInteger, checkOptions } from "../core/options";
import { checkTraits } from "../metrics/define-metric";

/** True for an object with a method of that name. */
export function hasMethod(value: unknown, name: string): boolean {
  return typeof value === "object" && value !== null && typeof Reflect.get(value, name) === "function";
}

/** Refuses what cannot be fitted, and says which of the usual slips it looks like. */
export function checkLearner(where: string, learner: unknown, name = "the learner"): void {
  if (hasMethod(learner, "fit")) {
    if ((learner as { fit: () => unknown }).fit.length < 2) return;
    return warn(
      where,
      `the fit of ${name} is given one argument, not two. For X and y, write fit({ X, y }).`,
    );
  }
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

/** Refuses a `cv` that is neither a number of folds nor a splitter. */
export function checkCv(where: string, cv: unknown = 5): void {
  if (typeof cv === "number") return checkInteger(where, "cv", cv, 2);
  if (hasMethod(cv, "split")) return;
  throw new InputError(
    where,
    typeof cv === "function"
      ? `cv is a function. Call it: ${cv.name || "kFold"}().`
      : `cv is ${describe(cv)}. Use a number of folds or a splitter, such as kFold({ nSplits: 10 }).`,
  );
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]";

/** Refuses anything but one metric. */
export function checkMetric(where: string, metric: unknown, name = "scoring"): void {
  if (typeof metric === "function") return checkTraits(where, metric as object);
  throw new InputError(
    where,
    isRecord(metric)
      ? `it takes one metric as ${name}. Only crossValidate() takes several.`
      : `${name} is ${describe(metric)}. Use a function of (yTrue, yPred), such as accuracy, without quotes.`,
  );
}

/** The `scoring` option if it is several metrics by name, checked. Undefined if it is anything else. */
export function namedMetrics(where: string, scoring: unknown): Record<string, unknown> | undefined {
  const advice = "Give each metric a name, as in { accuracy, auc: rocAuc }.";
  if (Array.isArray(scoring)) throw new InputError(where, `scoring is an array. ${advice}`);
  if (!isRecord(scoring)) return undefined;
  if (Object.keys(scoring).length === 0) throw new InputError(where, `scoring is empty. ${advice}`);
  for (const [name, metric] of Object.entries(scoring)) checkMetric(where, metric, `scoring.${name}`);
  return scoring;
}
