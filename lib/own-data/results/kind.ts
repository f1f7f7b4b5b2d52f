/** What the models' columns hold. */
import { DataError, quote } from "../../core/question";
import type { Task } from "../../core/types";
import type { Cell } from "../read/frame-columns";
import type { Entry } from "./exam";
import { WHERE } from "./options";
import type { DecidingMetric } from "./result";
import { commonest, count, isNumber, tally } from "./values";

/** A model that hits this share of the true numbers exactly is giving answers, not estimates. */
const EXACT = 0.2;
/** So few whole numbers are the names of classes. */
const FEW = 20;

const isFraction = (value: Cell): boolean => isNumber(value) && !Number.isInteger(value);

export function isMostlyNumbers(values: Cell[]): boolean {
  return count(values, isNumber) > count(values, (value) => value !== null) / 2;
}

/** With two classes, a column of many numbers that are no classes holds scores. */
export function looksLikeScores(predicted: Cell[], classes: readonly Cell[]): boolean {
  const others = predicted.filter((value) => isNumber(value) && !classes.includes(value));
  return isMostlyNumbers(predicted) && (others.some(isFraction) || new Set(others).size > 2);
}

/** To choose a metric is to name the task. */
export function taskOf(metric: DecidingMetric | null | undefined): Task | undefined {
  if (!metric || metric === "mean") return undefined;
  return metric.endsWith("Error") ? "regression" : "classification";
}

/** True if the mistakes mostly lie one step above or below the truth, as with stars or grades. */
function missesNarrowly(truth: Cell[], predicted: Cell[]): boolean {
  const misses = count(truth, (value, i) => value !== predicted[i]);
  const [up, down] = [1, -1].map((step) => count(truth, (value, i) => Number(value) + step === predicted[i]));
  return misses >= 20 && up + down > 0.75 * misses && Math.min(up, down) > 0.2 * misses;
}

/** Whether numbers are to be matched or neared. Where the predictions do not show it, it asks. */
export function findTask(column: string, truth: Cell[], entries: Entry[]): Task {
  const predictions = entries.flatMap(({ predicted }) =>
    predicted && isMostlyNumbers(predicted) ? [predicted] : [],
  );
  if (count(truth, isNumber) < 0.9 * truth.length || predictions.length === 0) return "classification";
  const counts = tally(truth);
  if (counts.size <= 2) return "classification";

  // A quantity may be 0 most of the time, and any model hits those rows.
  const usual = commonest(counts);
  const isWhole = !truth.some(isFraction);
  const signs = predictions.map((predicted) => {
    const hits = count(truth, (value, i) => value !== usual && value === predicted[i]);
    const isExact = hits >= EXACT * (truth.length - counts.get(usual)!);
    const fractions = count(predicted, isFraction) / predicted.length;
    if (isWhole ? fractions > 0.25 : fractions > 0.5 && !isExact) return "regression";
    if (counts.size >= 5 && counts.size <= FEW && missesNarrowly(truth, predicted)) return undefined;
    return isExact || (isWhole && counts.size <= FEW) ? "classification" : undefined;
  });
  const [task, other] = new Set(signs.filter((sign) => sign !== undefined));
  if (task && !other) return task;
  const text = `${quote(column)}列是数字。预测要和它完全相同才算对，还是越接近越好？`;
  throw new DataError(
    WHERE,
    `"${column}" holds numbers, which may be answers or quantities. Pass { task: "classification" } or { task: "regression" }.`,
    text,
    {
      option: "task",
      text,
      choices: [
        { label: "完全相同才算对（类别、题目的答案）", value: "classification" },
        { label: "越接近越好（价格、温度这样的数量）", value: "regression" },
      ],
    },
  );
}
