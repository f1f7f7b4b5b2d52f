import { checkChoice, checkOptions } from "../core/options";
import { sum } from "../core/statistics";
import { countPairs } from "./confusion-matrix";
import { undefinedBecause } from "./metric";

const WHERE = "cohenKappa";

/**
 * Cohen's κ: how well two raters agree, beyond what chance would give two raters with their habits.
 * κ = (agreement − chance) / (1 − chance), so 1 is full agreement and 0 is none beyond chance. The order of the
 * two does not matter. It is undefined if both give one and the same label to every row.
 *
 * @example
 * cohenKappa([1, 1, 0, 0], [1, 1, 1, 0]); // 0.5
 * cohenKappa([1, 1, 1, 0], [1, 1, 1, 1]); // 0, though they agree on three rows of four
 */
export function cohenKappa<Label>(
  y1: readonly Label[],
  y2: readonly Label[],
  options: {
    /** The classes to count, in order. By default all, ascending. */
    labels?: readonly Label[];
    /** For ordered grades: a disagreement costs the number of steps between the two, or its square. */
    weights?: "linear" | "quadratic";
  } = {},
): number | undefined {
  checkOptions(WHERE, options, ["labels", "weights"]);
  const { labels, weights } = options;
  if (weights !== undefined) checkChoice(WHERE, "weights", weights, ["linear", "quadratic"]);
  const { matrix } = countPairs(WHERE, y1, y2, labels);
  const byFirst = matrix.map((row) => sum(row));
  const bySecond = matrix.map((_, j) => sum(matrix.map((row) => row[j])));
  const rows = sum(byFirst);
  if (rows === 0) return undefinedBecause(WHERE, "no row has one of labels from both raters");

  const power = weights === "quadratic" ? 2 : weights === "linear" ? 1 : 0;
  let [disagreement, byChance] = [0, 0];
  for (let i = 0; i < matrix.length; i++) {
    for (let j = 0; j < matrix.length; j++) {
      const cost = i === j ? 0 : Math.abs(i - j) ** power;
      disagreement += cost * matrix[i][j];
      byChance += (cost * byFirst[i] * bySecond[j]) / rows;
    }
  }
  if (byChance > 0) return 1 - disagreement / byChance;
  return undefinedBecause(WHERE, "both give every row the same label, so chance explains it all");
}
cohenKappa.greaterIsBetter = true;
cohenKappa.needs = "labels" as const;
