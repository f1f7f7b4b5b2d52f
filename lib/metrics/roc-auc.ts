import { describe, InputError } from "../core/errors";
import { checkOptions } from "../core/options";
import { mean } from "../core/statistics";
import { undefinedBecause, wantsScores } from "./call-metric";
import { classesOf, toColumns } from "./class-scores";
import { checkPair } from "./metric";

const WHERE = "rocAuc";

/** The share of (positive, negative) pairs in which the positive row scores higher; a tie counts half. */
function shareOfPairsInOrder(isPositive: boolean[], scores: readonly number[]): number {
  const positives = Float64Array.from(scores.filter((_, i) => isPositive[i])).sort();
  const negatives = Float64Array.from(scores.filter((_, i) => !isPositive[i])).sort();
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positives) {
    while (below < negatives.length && negatives[below] < score) below++;
    while (notAbove < negatives.length && negatives[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (positives.length * negatives.length);
}

/**
 * The area under the ROC curve: the chance that a positive row (the larger label) is scored above a
 * negative one. 0.5 is guessing, 1 is perfect. It takes one score a row, or `predictProba`'s rows, whose
 * columns stand for `labels` (by default the classes of `yTrue`, ascending). With more than two classes
 * it is the mean of each against the rest. It is undefined where a class has no row.
 *
 * @example
 * rocAuc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]); // 0.75
 */
export function rocAuc<Label>(
  yTrue: readonly Label[],
  yScore: readonly number[] | readonly number[][],
  options: {
    /** The classes that the columns stand for. Of two, the second is the positive one. */
    labels?: readonly Label[];
  } = {},
): number | undefined {
  checkPair(WHERE, yTrue, yScore, "yScore");
  wantsScores(WHERE, [yTrue, yScore]);
  checkOptions(WHERE, options, ["labels"]);
  const present = classesOf(WHERE, yTrue, options.labels);
  const columns = toColumns(WHERE, yScore);
  const { labels = present } = options;

  if (present.length === 1) return undefinedBecause(WHERE, [yTrue, yScore], "the rows are all of one class");
  const absent = labels.find((label) => !present.includes(label));
  if (absent !== undefined)
    return undefinedBecause(WHERE, [yTrue, yScore], `no row is of class ${describe(absent)}`);
  if (options.labels === undefined && columns.length > labels.length) {
    return undefinedBecause(
      WHERE,
      [yTrue, yScore],
      `there are scores for ${columns.length} classes, but rows of only ${labels.length}`,
    );
  }
  if (columns.length !== labels.length && !(labels.length === 2 && columns.length === 1)) {
    throw new InputError(
      WHERE,
      `there are ${labels.length} classes, but yScore has ${columns.length} for each row. Give it the rows of predictProba.`,
    );
  }

  const area = (label: Label, scores: number[]): number =>
    shareOfPairsInOrder(
      Array.from(yTrue, (truth) => truth === label),
      scores,
    );
  if (labels.length === 2) return area(labels[1], columns[columns.length - 1]);
  return mean(labels.map((label, j) => area(label, columns[j])));
}
rocAuc.greaterIsBetter = true;
rocAuc.needs = "probabilities" as const;
