import { describe } from "../core/errors";
import { checkOptions } from "../core/options";
import { mean } from "../core/statistics";
import { type ClassOptions, positiveScores, type Scores, scoresByClass } from "./class-scores";
import { undefinedBecause } from "./metric";
import { countAtThresholds, type ThresholdCounts } from "./threshold-counts";

const WHERE = "averagePrecision";

/** The precision at each threshold, times the recall that was gained there. */
function areaOfSteps({ truePositives: tp, falsePositives: fp, positives }: ThresholdCounts): number {
  let area = 0;
  for (let i = 0; i < tp.length; i++) area += (tp[i] / (tp[i] + fp[i])) * (tp[i] - (tp[i - 1] ?? 0));
  return area / positives;
}

/**
 * The area under the P-R curve, taken in steps: the mean of the precision at each positive row's score. 1 is
 * perfect, and guessing gives about the share of positive rows. It takes one score a row, or `predictProba`'s
 * rows. With more than two classes it is the mean of each against the rest. Undefined with no positive row.
 *
 * @example
 * averagePrecision([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]); // about 0.833
 */
export function averagePrecision<Label>(
  yTrue: readonly Label[],
  yScore: Scores,
  options: ClassOptions<Label> = {},
): number | undefined {
  checkOptions(WHERE, options, ["posLabel", "labels"]);
  const manyClasses = Array.isArray(yScore?.[0]) && yScore[0].length > 2;
  const columns = manyClasses
    ? scoresByClass(WHERE, yTrue, yScore, options)
    : [positiveScores(WHERE, yTrue, yScore, options)];
  const asked = columns.filter(({ label }) => label === (options.posLabel ?? label));
  const absent = asked.find(({ label }) => !yTrue.includes(label))?.label;
  if (absent !== undefined) {
    return undefinedBecause(WHERE, `no row is of class ${describe(absent)}`);
  }
  return mean(asked.map((column) => areaOfSteps(countAtThresholds(yTrue, column))));
}
averagePrecision.greaterIsBetter = true;
averagePrecision.needs = "probabilities" as const;
