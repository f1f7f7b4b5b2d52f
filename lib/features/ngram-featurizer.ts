import { checkpoint } from "../core/cancellation";
import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { compareLabels } from "../core/labels";
import { checkInteger, checkOptions } from "../core/options";
import { encoders } from "../core/shortcuts";
import type { Dataset, Transformer } from "../core/types";
import { type Corpus, currentLexicon } from "./lexicon";
import { transformInBlocks } from "./transform-in-blocks";
import {
  checkTexts,
  type FittedNgramFeaturizer,
  type PresenceRow,
  WHERE,
  withVocabulary,
} from "./vocabulary";

export interface NgramFeaturizerOptions {
  /** The longest run of words that counts as a term: 1 for words alone, 2 (the default) adds word pairs. */
  maxN?: number;
  /** A term must occur in at least this many training texts. Default 1. */
  minDf?: number;
}

/**
 * Turns a text into a sparse row that says which words and word pairs it contains. The vocabulary comes from
 * the training texts alone, and any other term is ignored. Case, punctuation and full-width forms make no
 * difference. Chinese needs no spaces: each character counts as a word, so 不好 gives 不, 好 and 不好.
 *
 * @example
 * const featurizer = await ngramFeaturizer({ maxN: 2 }).fit({ X: ["not good", "good"], y: [0, 1] });
 * featurizer.vocabulary; // ["good", "not", "not good"]
 * featurizer.transform(["Not bad!"]); // [{ indices: [1], size: 3 }]
 */
export function ngramFeaturizer(
  options: NgramFeaturizerOptions = {},
): Transformer<string, PresenceRow, FittedNgramFeaturizer> {
  checkOptions(WHERE, options, ["maxN", "minDf"]);
  const { maxN = 2, minDf = 1 } = options;
  checkInteger(WHERE, "maxN", maxN, 1, 10);
  checkInteger(WHERE, "minDf", minDf, 1);

  async function fit(data: Dataset<string>): Promise<FittedNgramFeaturizer> {
    checkDataset(WHERE, data);
    checkTexts(data.X);
    const lexicon = currentLexicon(maxN);
    const corpus = lexicon.recall(data.X) ?? (await lexicon.corpusOf(data.X));
    if (!censuses.has(corpus)) censuses.set(corpus, await takeCensus(corpus, lexicon.terms));
    const { present, counts } = censuses.get(corpus)!;
    const ids = present.filter((_, place) => counts[place] >= minDf);
    if (ids.length === 0) {
      const problem =
        present.length === 0
          ? `no training text has a word in it (row 0 is ${describe(data.X[0])}). Check that X holds the texts.`
          : `minDf is ${minDf}, but no term occurs in that many training texts. Use a smaller minDf.`;
      throw new InputError(WHERE, problem);
    }
    return withVocabulary(maxN, lexicon, ids);
  }

  // With a minimum count, a held-out text could tip a term into the vocabulary.
  if (minDf === 1) {
    encoders.set(fit, async (data) =>
      transformInBlocks(await fit(data as Dataset<string>), data.X as string[]),
    );
  }
  return { fit };
}

/** The terms that occur in a corpus, alphabetically, and how many texts each occurs in. */
interface Census {
  present: number[];
  counts: number[];
}

/** Kept for the experiments that fit many featurizers on the same texts. */
const censuses = new WeakMap<Corpus, Census>();

async function takeCensus({ ids }: Corpus, terms: string[]): Promise<Census> {
  const counts = new Int32Array(terms.length);
  const present: number[] = [];
  for (let t = 0; t < ids.length; t++) if (counts[ids[t]]++ === 0) present.push(ids[t]);
  await sortTerms(present, terms);
  return { present, counts: present.map((id) => counts[id]) };
}

/** Sorts terms alphabetically, by merging, so that a vocabulary of millions can be interrupted. */
async function sortTerms(ids: number[], terms: string[]): Promise<number[]> {
  const order = (a: number, b: number): number => compareLabels(terms[a], terms[b]);
  if (ids.length <= 50_000) return ids.sort(order);
  const left = await sortTerms(ids.slice(0, ids.length >> 1), terms);
  await checkpoint();
  const right = await sortTerms(ids.slice(ids.length >> 1), terms);
  for (let place = 0, a = 0, b = 0; place < ids.length; place++) {
    if (place % 50_000 === 0) await checkpoint();
    ids[place] =
      b === right.length || (a < left.length && order(left[a], right[b]) < 0) ? left[a++] : right[b++];
  }
  return ids;
}
