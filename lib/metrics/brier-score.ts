import { checkOptions } from "../core/options";
import { checkProbabilities, type ClassOptions, type Scores, scoresByClass } from "./class-scores";

const WHERE = "brierScore";

/**
 * The mean squared error of probabilities, against 1 where the class is true and 0 where it is not. Smaller is
 * better: with two classes it runs from 0 to 1, and always saying 0.5 gives 0.25. With more, it adds up over
 * the classes and runs to 2. It takes the probability of the positive class, or `predictProba`'s rows.
 *
 * @example
 * brierScore([0, 1, 1, 0], [0.1, 0.9, 0.8, 0.3]); // about 0.0375
 */
export function brierScore<Label>(
  yTrue: readonly Label[],
  yProba: Scores,
  options: ClassOptions<Label> = {},
): number {
  checkOptions(WHERE, options, ["posLabel", "labels"]);
  const columns = scoresByClass(WHERE, yTrue, yProba, options, "yProba");
  checkProbabilities(WHERE, columns);

  let total = 0;
  for (const { label, scores } of columns) {
    for (let i = 0; i < yTrue.length; i++) total += (scores[i] - +(yTrue[i] === label)) ** 2;
  }
  // Two columns say the same thing twice.
  return total / yTrue.length / (columns.length === 2 ? 2 : 1);
}
brierScore.greaterIsBetter = false;
brierScore.needs = "probabilities" as const;
Object.assign(brierScore, { isSymmetric: true });
