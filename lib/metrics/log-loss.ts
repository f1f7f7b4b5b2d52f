import { checkOptions } from "../core/options";
import { checkProbabilities, type ClassOptions, type Scores, scoresByClass } from "./class-scores";

const WHERE = "logLoss";

/**
 * The cross-entropy: the mean of −ln(the probability given to the true class). Smaller is better, and always
 * saying 0.5 gives 0.693. A sure mistake would cost infinity, so probabilities are kept 2.2e-16 away from 0 and
 * 1, and it costs 36. It takes `predictProba`'s rows or, for two classes, the probability of the positive one.
 *
 * @example
 * logLoss([0, 1], [0.5, 0.5]); // about 0.693
 * logLoss(["ham", "spam"], [[0.9, 0.1], [0.2, 0.8]]); // about 0.164
 */
export function logLoss<Label>(
  yTrue: readonly Label[],
  yProba: Scores,
  options: ClassOptions<Label> = {},
): number {
  checkOptions(WHERE, options, ["posLabel", "labels"]);
  const columns = scoresByClass(WHERE, yTrue, yProba, options, "yProba");
  checkProbabilities(WHERE, columns);

  const scoresOf = new Map(columns.map(({ label, scores }) => [label, scores]));
  let total = 0;
  for (let i = 0; i < yTrue.length; i++) {
    // Of two classes, the one without a column has what the other leaves.
    const p = scoresOf.get(yTrue[i])?.[i] ?? 1 - columns[0].scores[i];
    total -= Math.log(Math.min(Math.max(p, Number.EPSILON), 1 - Number.EPSILON));
  }
  return total / yTrue.length;
}
logLoss.greaterIsBetter = false;
logLoss.needs = "probabilities" as const;
Object.assign(logLoss, { isSymmetric: true });
