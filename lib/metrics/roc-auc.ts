import { describe } from "../core/errors";
import { checkOptions } from "../core/options";
import { mean } from "../core/statistics";
import { classesOf, type ClassOptions, type ClassScores, type Scores, scoresByClass } from "./class-scores";
import { undefinedBecause } from "./metric";

const WHERE = "rocAuc";

/** The share of (positive, negative) pairs in which the positive row scores higher; a tie counts half. */
function shareOfPairsInOrder<Label>(yTrue: readonly Label[], { label, scores }: ClassScores<Label>): number {
  const positives = Float64Array.from(scores.filter((_, i) => yTrue[i] === label)).sort();
  const negatives = Float64Array.from(scores.filter((_, i) => yTrue[i] !== label)).sort();
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positives) {
    while (below < negatives.length && negatives[below] < score) below++;
    while (notAbove < negatives.length && negatives[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (positives.length * negatives.length);
}

/**
 * The area under the ROC curve: the chance that a positive row is scored above a negative one. 0.5 is
 * guessing, 1 is perfect. It takes one score a row, for the class `posLabel`, or `predictProba`'s rows. With
 * more than two classes it is the mean of each against the rest. It is undefined where a class has no row.
 *
 * @example
 * rocAuc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]); // 0.75
 * rocAuc(["良性", "良性", "恶性", "恶性"], [0.1, 0.4, 0.35, 0.8], { posLabel: "恶性" }); // 0.75
 */
export function rocAuc<Label>(
  yTrue: readonly Label[],
  yScore: Scores,
  options: ClassOptions<Label> = {},
): number | undefined {
  checkOptions(WHERE, options, ["posLabel", "labels"]);
  const present = classesOf(WHERE, yTrue, yScore, options);
  if (present.length === 1) return undefinedBecause(WHERE, "the rows are all of one class");
  const absent = options.labels?.find((label) => !present.includes(label));
  if (absent !== undefined) return undefinedBecause(WHERE, `no row is of class ${describe(absent)}`);
  const width = Array.isArray(yScore[0]) ? yScore[0].length : 1;
  if (!options.labels && width > present.length) {
    return undefinedBecause(
      WHERE,
      `there are scores for ${width} classes, but rows of only ${present.length}`,
    );
  }

  const columns = scoresByClass(WHERE, yTrue, yScore, options, "yScore", present);
  // Two columns of probabilities put the rows in the same order, so either will do.
  const positive = options.posLabel ?? (width === 2 ? columns[1].label : undefined);
  const asked = columns.filter(({ label }) => label === (positive ?? label));
  return mean(asked.map((column) => shareOfPairsInOrder(yTrue, column)));
}
rocAuc.greaterIsBetter = true;
rocAuc.needs = "probabilities" as const;
Object.assign(rocAuc, { isSymmetric: true });
