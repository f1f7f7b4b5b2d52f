import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { mean, range, sum } from "../core/statistics";
import { type References, type TextPair, textPairs } from "./text-pairs";

const WHERE = "bleu";

export interface BleuOptions {
  /** The longest run of tokens that is compared. Default 4. */
  maxN?: number;
  /** With "exp", the default, a length with no match counts as half a match, the next as a quarter, and so on. */
  smoothMethod?: "exp" | "none";
}

/** How often each run of `n` tokens occurs. */
function countNgrams(tokens: string[], n: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let start = 0; start + n <= tokens.length; start++) {
    const ngram = tokens.slice(start, start + n).join(" ");
    counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  }
  return counts;
}

/** The candidate's n-grams that a reference has too. None counts more often than a reference has it. */
function matchesOf({ references, candidate }: TextPair, n: number): number {
  const allowed = references.map((reference) => countNgrams(reference, n));
  const most = (ngram: string): number => Math.max(...allowed.map((counts) => counts.get(ngram) ?? 0));
  return sum([...countNgrams(candidate, n)].map(([ngram, count]) => Math.min(count, most(ngram))));
}

/** The length of the reference that is nearest to the candidate's; of two, the shorter. */
function nearestLength({ references, candidate }: TextPair): number {
  const gap = (length: number): number => Math.abs(length - candidate.length);
  return references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b)[0];
}

/**
 * BLEU (Papineni et al. 2002), from 0 to 1: the geometric mean of the shares of the candidate's 1- to 4-grams
 * that are in the reference, with a penalty for being short. Chinese is read by character. It compares wording,
 * not meaning. Given arrays, it pools the counts of all the texts, which is not the mean of their scores. On the
 * same tokens it is sacreBLEU's `sentence_bleu` or `corpus_bleu`, divided by 100.
 *
 * @example
 * bleu("这家店的菜很好吃", "这家店的菜很好吃"); // 1
 * bleu("这家店的菜很好吃", "这家店的菜很不好吃"); // about 0.661
 */
export function bleu(
  references: References | readonly References[],
  candidates: string | readonly string[],
  options: BleuOptions = {},
): number {
  const pairs = textPairs(WHERE, references, candidates);
  checkOptions(WHERE, options, ["maxN", "smoothMethod"]);
  const { maxN = 4, smoothMethod = "exp" } = options;
  checkInteger(WHERE, "maxN", maxN, 1, 20);
  checkChoice(WHERE, "smoothMethod", smoothMethod, ["exp", "none"]);

  const length = sum(pairs.map(({ candidate }) => candidate.length));
  // One text that is too short for a 4-gram is judged on the n-grams that it has.
  const longest = typeof candidates === "string" ? Math.min(maxN, length) : maxN;
  const precisions: number[] = [];
  let allowance = smoothMethod === "exp" ? 1 : 0;
  for (const n of range(1, longest + 1)) {
    const total = sum(pairs.map(({ candidate }) => Math.max(0, candidate.length - n + 1)));
    const matches = sum(pairs.map((pair) => matchesOf(pair, n)));
    if (total === 0 || (n === 1 && matches === 0)) return 0;
    if (matches === 0) allowance /= 2;
    precisions.push((matches || allowance) / total);
  }
  if (length === 0) return 0;
  const brevityPenalty = Math.min(1, Math.exp(1 - sum(pairs.map(nearestLength)) / length));
  return brevityPenalty * Math.exp(mean(precisions.map(Math.log)));
}
bleu.greaterIsBetter = true;
bleu.needs = "labels" as const;
