import { encodeLabels } from "../core/labels";
import { checkChoice, checkOptions } from "../core/options";
import { mean } from "../core/statistics";
import { checkClassPair, undefinedBecause } from "./metric";

const WHERE = "balancedAccuracy";

/**
 * The mean of the classes' recalls, so a rare class counts as much as a common one. Always predicting the
 * majority scores 0.5 with two classes, however large that majority. Only classes that occur in `yTrue` count.
 *
 * @example
 * balancedAccuracy([0, 0, 0, 1], [0, 0, 0, 0]); // 0.5
 */
export function balancedAccuracy<Label>(
  yTrue: readonly Label[],
  yPred: readonly Label[],
  options: {
    /** Rescales it so that guessing scores 0. Default false. */
    adjusted?: boolean;
  } = {},
): number | undefined {
  checkClassPair(WHERE, yTrue, yPred);
  checkOptions(WHERE, options, ["adjusted"]);
  const { adjusted = false } = options;
  checkChoice(WHERE, "adjusted", adjusted, [true, false]);

  const { classes, codes } = encodeLabels(WHERE, yTrue);
  const counts = classes.map(() => ({ rows: 0, found: 0 }));
  codes.forEach((code, i) => {
    counts[code].rows++;
    counts[code].found += +(yTrue[i] === yPred[i]);
  });
  const score = mean(counts.map(({ rows, found }) => found / rows));
  if (!adjusted) return score;
  if (classes.length === 1) return undefinedBecause(WHERE, "the rows are all of one class");
  const chance = 1 / classes.length;
  return (score - chance) / (1 - chance);
}
balancedAccuracy.greaterIsBetter = true;
balancedAccuracy.needs = "labels" as const;
