import { mean } from "../core/statistics";
import { type References, textPairs } from "./text-pairs";

/** The most tokens that `a` and `b` have in the same order, gaps allowed. It costs their lengths' product. */
function longestCommonSubsequence(a: string[], b: string[]): number {
  // best[j] is the answer for the tokens of a so far, and the first j of b.
  let best = new Array<number>(b.length + 1).fill(0);
  for (const token of a) {
    const next = [0];
    b.forEach((other, j) => next.push(token === other ? best[j] + 1 : Math.max(best[j + 1], next[j])));
    best = next;
  }
  return best[b.length];
}

/**
 * ROUGE-L (Lin 2004), from 0 to 1. The longest common subsequence is a share of the candidate (precision) and of
 * the reference (recall), and this is their F1. Chinese is read by character. Of several references the best
 * counts, and of many texts the mean. On the same tokens it is rouge-score's `rougeL` F-measure.
 *
 * @example
 * rougeL("床前明月光", "窗前明月光"); // 0.8
 */
export function rougeL(
  references: References | readonly References[],
  candidates: string | readonly string[],
): number {
  const f1 = (a: string[], b: string[]): number =>
    (2 * longestCommonSubsequence(a, b)) / (a.length + b.length || 1);
  return mean(
    textPairs("rougeL", references, candidates).map(({ references, candidate }) =>
      Math.max(...references.map((reference) => f1(reference, candidate))),
    ),
  );
}
rougeL.greaterIsBetter = true;
rougeL.needs = "labels" as const;
