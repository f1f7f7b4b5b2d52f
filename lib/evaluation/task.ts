/** The default folds and metric depend on whether the labels are classes or quantities. That is never guessed. */
import { describe, InputError } from "../core/errors";
import type { AnyLearner, AnySplitter, OneOf } from "../core/loose-types";
import { checkChoice } from "../core/options";
import type { Task } from "../core/types";
import { accuracy } from "../metrics/accuracy";
import type { Scoring } from "../metrics/metric";
import { r2 } from "../metrics/regression";
import { kFold, stratifiedKFold } from "../splitters/index";
import { checkCv, checkMetric } from "./arguments";
import { checkWrapped } from "./wrapped-metric";

export interface TaskOption {
  /** Whether the labels are classes or quantities, for a learner of your own that has no `task`. */
  task?: OneOf<Task>;
}

/** The task that the call or the learners state. They must agree. */
export function statedTask(where: string, option: unknown, learners: AnyLearner[]): Task | undefined {
  const stated = new Set([option, ...learners.map(({ task }) => task)].filter((task) => task !== undefined));
  for (const task of stated) checkChoice(where, "task", task, ["classification", "regression"]);
  if (stated.size <= 1) return [...stated][0] as Task | undefined;
  throw new InputError(
    where,
    option === undefined
      ? "one learner is for classification and another for regression. Compare like with like."
      : `task is ${describe(option)}, but a learner states the other. Leave task out, or change the learner.`,
  );
}

/** The stated task, if any. Labels that are words can only be classes. */
export function taskOf(
  where: string,
  option: unknown,
  learners: AnyLearner[],
  y: unknown[],
): Task | undefined {
  let task = statedTask(where, option, learners);
  if (y.some((label) => typeof label === "string")) task ??= "classification";
  if (task !== "classification" || y.some((label) => label !== y[0])) return task;
  throw new InputError(
    where,
    `every row has the label ${describe(y[0])}, so any classifier would look perfect. It needs at least 2 classes.`,
  );
}

/** For a choice that depends on the task. Asks for it if it is unknown. */
export function isRegression(where: string, task: Task | undefined, choice: string): boolean {
  if (task) return task === "regression";
  throw new InputError(
    where,
    `the ${choice} depends on whether the labels are classes or quantities, and the learner does not say. ` +
      'Add task: "classification" or task: "regression" to the learner, or to these options.',
  );
}

/** The `cv` option as a splitter. A number means that many folds, stratified unless it is a regression. */
export function splitterFor(
  where: string,
  task: Task | undefined,
  cv: AnySplitter | number = 5,
): AnySplitter {
  checkCv(where, cv);
  if (typeof cv !== "number") return cv;
  return (isRegression(where, task, "kind of folds") ? kFold : stratifiedKFold)({ nSplits: cv });
}

/** The `scoring` option as a metric: by default r2 for a regression, otherwise accuracy. */
export async function metricFor(
  where: string,
  task: Task | undefined,
  scoring: unknown,
  y: unknown[],
): Promise<Scoring<unknown>> {
  if (scoring === undefined) scoring = isRegression(where, task, "default metric") ? r2 : accuracy;
  checkMetric(where, scoring);
  const metric = scoring as Scoring<unknown>;
  if (task !== "regression") await checkWrapped(where, metric, y);
  return metric;
}
